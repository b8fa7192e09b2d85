package experiments

import _ "embed"

// Pins is claims.sum: the verdicts and digests that `figures run --check` expects.
//
//go:embed claims.sum
var Pins string
