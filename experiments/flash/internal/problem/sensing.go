package problem

import (
	"fmt"
	"math"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/kernel"
	"github.com/reclaim-figures/reclaim/num/rng"
)

// Limits on matrix sensing. With 20d measurements they allow d = 200, which takes 320 MB.
const (
	MaxSensingUnknowns = 2000        // d times the rank
	MaxMeasurements    = 1_000_000   // m
	MaxSensingEntries  = 100_000_000 // m d(d+1)/2
)

// Sensing is the recovery of a d×d matrix of low rank from m measurements b_i = ⟨A_i, U* U*ᵀ⟩.
// Sample i loses e_i²/2, where e_i = ⟨A_i, UUᵀ⟩ - b_i. A point holds U column by column.
type Sensing = sensing[float32]

// sensing stores its measurements in precision S. Its derivatives are always float64.
type sensing[S Float] struct {
	d, rank int
	// Only the symmetric part of A_i matters, so row i packs the lower triangle of A_i + A_iᵀ,
	// with the diagonal halved.
	a   kernel.Matrix[S]
	b   []float64
	all []int // every sample's index

	hidden []float64 // U* U*ᵀ, packed
}

// CheckSensing says why NewSensing would refuse these sizes, if it would.
func CheckSensing(d, rank, m int) error {
	switch {
	case d < 1 || rank < 1 || m < 1:
		return fmt.Errorf("the size (%d), the rank (%d) and the number of measurements (%d) must be positive",
			d, rank, m)
	case rank > d:
		return fmt.Errorf("a matrix of size %d cannot have rank %d", d, rank)
	case d > MaxSensingUnknowns/rank:
		return fmt.Errorf("size %d times rank %d is more than the limit of %d unknowns",
			d, rank, MaxSensingUnknowns)
	case m > MaxMeasurements:
		return fmt.Errorf("%d measurements are more than the limit of %d", m, MaxMeasurements)
	case m > MaxSensingEntries/(d*(d+1)/2):
		return fmt.Errorf("%d measurements of size %d hold more than the limit of %d numbers",
			m, d, MaxSensingEntries)
	}
	return nil
}

// NewSensing draws an instance: U* has N(0, 1/d) entries, and each A_i has N(0, 1) entries.
// The packed entries are rounded to float32 before anything is measured, so U* loses exactly 0.
func NewSensing(d, rank, m int, r *rng.Stream) (*Sensing, error) {
	if err := CheckSensing(d, rank, m); err != nil {
		return nil, err
	}
	truth := make([]float64, d*rank)
	r.Normals(truth)
	kernel.Rescale(truth, 1/math.Sqrt(float64(d)))

	var deviations []float32 // an entry off the diagonal is the sum of two normals
	for j := range d {
		deviations = append(deviations, slices.Repeat([]float32{math.Sqrt2}, j)...)
		deviations = append(deviations, 1)
	}
	p := emptySensing[float32](d, rank, m)
	for i := range m {
		row := p.a.Data[i*p.a.RowStride:][:len(deviations)]
		rng.FillNormal(r, row)
		kernel.Hadamard(row, row, deviations)
	}
	p.hidden = newFactor(d, rank).at(truth).square()
	sensor := kernel.Sensor[float32]{A: p.a}
	sensor.Measure(p.b, p.hidden, p.all)
	return p, nil
}

func emptySensing[S Float](d, rank, m int) *sensing[S] {
	width := kernel.Padded(d * (d + 1) / 2)
	a := kernel.RowMajor(make([]S, m*width), m, width, width)
	return &sensing[S]{d: d, rank: rank, a: a, b: make([]float64, m), all: sequence(m)}
}

// Start returns a point whose first column has the given norm and a random direction. Its other
// entries are normal, with the deviation perturbation. If that is 0 they are exactly 0, and so are
// their gradients for ever. The first column does not depend on the perturbation.
func (p *sensing[S]) Start(r *rng.Stream, norm, perturbation float64) []float64 {
	x := make([]float64, p.d*p.rank)
	first, others := x[:p.d], x[p.d:]
	r.Normals(first)
	kernel.Rescale(first, norm/kernel.Norm(first))
	if perturbation != 0 {
		r.Normals(others)
		kernel.Rescale(others, perturbation)
	}
	return x
}

// RankOne reports whether every column of x but the first is exactly zero.
func (p *sensing[S]) RankOne(x []float64) bool {
	return !slices.ContainsFunc(x[p.d:], func(entry float64) bool { return entry != 0 })
}
