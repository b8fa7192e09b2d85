// Package experiments lists every experiment, and pins their results.
package experiments

import (
	"github.com/reclaim-figures/reclaim/experiments/flash"
	"github.com/reclaim-figures/reclaim/experiments/localconv"
	"github.com/reclaim-figures/reclaim/internal/claim"
)

// All is the table of experiments, in the order of the report.
var All = claim.Catalogue{
	// Ko and Li
	localconv.Landscapes,
	localconv.Table1Rates,
	localconv.Projection,
	localconv.FlatBasin,
	localconv.ConditionLattice,
	localconv.Stability,
	localconv.Convergence,
	localconv.LRDecreasing,
	localconv.LRConstant,
	localconv.Concentration,
	localconv.FlatSlowdown,
	localconv.ChungLemma,
	localconv.QuasarLemma,

	// FLASH
	flash.NCDecrease,
	flash.NCExpectation,
	flash.NCFinder,
	flash.FlashCertificate,
	flash.FlashComplexity,
	flash.MatrixSensing,
	flash.NCStepSize,
	flash.Autoencoder,
}
