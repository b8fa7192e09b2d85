// Package experiments lists every experiment, and pins their results.
package experiments

import (
	"github.com/reclaim-figures/reclaim/internal/claim"
)

// All is the table of experiments, in the order of the report.
var All = claim.Catalogue{
	// Ko and Li

	// FLASH
}
