package optim

import (
	"github.com/reclaim-figures/reclaim/internal/curvature"
	"github.com/reclaim-figures/reclaim/internal/oracle"
)

// neon2 escapes from saddles along a displacement that has grown.
func neon2[F oracle.Float]() Method[F] {
	return escaping("neon2", "Neon2", curvature.Neon2[F], finderStart, radius)
}
