package problem

import "github.com/reclaim-figures/reclaim/internal/kernel"

// Curvature returns vᵀ∇²f(x)v.
func (f Saddle) Curvature(x, v []float64) float64 {
	w := make([]float64, len(x))
	f.Curvatures(w, x)
	kernel.Hadamard(w, w, v)
	return kernel.Dot(w, v)
}
