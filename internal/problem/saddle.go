package problem

import (
	"math"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/kernel"
)

// A Saddle is a function whose smoothness constants are known exactly. With w = L3/L2 and
// c = L2²/L3,
//
//	f(x) = Σ (λ_i + c) x_i²/2 - (2c/w²) sin²(w x_i/2).
//
// The origin is stationary, with Hessian diag(λ). The methods here are exact; Problem adds noise.
type Saddle struct {
	Lambda []float64
	L2, L3 float64 // the Lipschitz constants of the second and third derivatives; positive
}

func (f Saddle) shape() (w, c float64) { return f.L3 / f.L2, f.L2 * f.L2 / f.L3 }

// L1 returns the Lipschitz constant of the gradient. A sample's is larger by 1.
func (f Saddle) L1() float64 {
	_, c := f.shape()
	bound := 0.0
	for _, lambda := range f.Lambda {
		bound = max(bound, math.Abs(lambda), math.Abs(math.FMA(2, c, lambda)))
	}
	return bound
}

// Value returns f(x).
func (f Saddle) Value(x []float64) float64 { return f.expansion().at(x).value }

// Gradient sets g to the gradient at x.
func (f Saddle) Gradient(g, x []float64) { copy(g, f.expansion().at(x).gradient) }

// Curvatures sets diagonal to that of the Hessian at x, which has no other entries.
func (f Saddle) Curvatures(diagonal, x []float64) { copy(diagonal, f.expansion().at(x).curvatures) }

// An expansion is f to second order at a point. It remembers the point, because optimisers return
// to one anchor for thousands of steps.
type expansion struct {
	lambda                      []float64
	w, c                        float64
	point, gradient, curvatures []float64
	value                       float64
}

func (f Saddle) expansion() *expansion {
	d := len(f.Lambda)
	e := &expansion{lambda: f.Lambda, point: make([]float64, d), gradient: make([]float64, d), curvatures: slices.Clone(f.Lambda)}
	e.w, e.c = f.shape()
	return e // at the origin
}

// at moves the expansion to x. Half angles spare 1 - cos its cancellation near the origin.
func (e *expansion) at(x []float64) *expansion {
	if slices.Equal(x, e.point) {
		return e
	}
	copy(e.point, x)
	halfW, twoC := float64(e.w/2), float64(2*e.c)
	slopeScale := twoC / e.w
	valueScale := slopeScale / e.w
	value := 0.0
	for i, lambda := range e.lambda {
		sin, cos := kernel.Sincos(float64(halfW * x[i]))
		linear, square := float64((lambda+e.c)*x[i]), float64(sin*sin)
		value += math.FMA(linear, x[i]/2, -valueScale*square)
		e.gradient[i] = math.FMA(-slopeScale, sin*cos, linear)
		e.curvatures[i] = math.FMA(twoC, square, lambda)
	}
	e.value = value
	return e
}
