package problem

import "github.com/reclaim-figures/reclaim/internal/kernel"

// Problem returns the objective, for one run. Its Loss is the mean over all samples, and it is
// Grouped.
func (p *sensing[S]) Problem() Problem[float64] { return p.run() }

// With S_i = A_i + A_iᵀ, a sample's gradient is e_i S_i U, and its Hessian takes V to
// ⟨S_i U, V⟩ S_i U + e_i S_i V. A batch sums the weighted S_i first and multiplies once.
type sensingRun[S Float] struct {
	*sensing[S]
	finite
	firstOrder[float64]

	sensor         kernel.Sensor[S]
	moving, anchor *factor
	sum, otherSum  []float64 // packed sums of weighted measurements
	product        []float64 // room for kernel.MulSymmetric
	errors         []float64

	// For HessianVector: U, V and U again, padded, so that side by side they are [U V] and [V U];
	// and UVᵀ + VUᵀ, packed.
	uvu, cross []float64

	monitor sensingMonitor[S]
}

func (p *sensing[S]) run() *sensingRun[S] {
	size, triangle := kernel.Padded(p.d)*p.rank, kernel.TriangleSize(p.d)
	run := &sensingRun[S]{
		sensing:  p,
		finite:   finite(len(p.b)),
		sensor:   kernel.Sensor[S]{A: p.a},
		moving:   newFactor(p.d, p.rank),
		anchor:   newFactor(p.d, p.rank),
		sum:      make([]float64, triangle),
		otherSum: make([]float64, triangle),
		product:  make([]float64, 2*size),
		errors:   make([]float64, len(p.b)),
		uvu:      make([]float64, 3*size),
		cross:    make([]float64, triangle),
	}
	run.add = run.addGradient
	return run
}

func (p *sensingRun[S]) Dim() int { return p.d * p.rank }

func (p *sensingRun[S]) Value(x []float64, s *Batch) float64 {
	errors := p.errors[:s.size]
	p.sensor.Measure(errors, p.moving.at(x).square(), s.indices)
	for k, i := range s.indices {
		errors[k] -= p.b[i]
	}
	return kernel.Dot(errors, errors) / float64(2*s.size)
}

// projection is the errors at a factor, whose weighted measurements go into sum.
func (p *sensingRun[S]) projection(f *factor, sum []float64) kernel.Projection {
	return kernel.Projection{X: f.square(), B: p.b, Sum: entries(sum)}
}

func (p *sensingRun[S]) addGradient(dst []float64, scale float64, x []float64, s *Batch) float64 {
	atX := p.projection(p.moving.at(x), p.sum)
	p.sensor.Backproject(&atX, s.indices)
	p.addProduct(dst, scale/float64(s.size), p.sum, p.moving.padded)
	return atX.Squares / float64(2*s.size)
}

// backprojectBoth leaves the sum at x in sum and that at y in otherSum, and returns F_S at each.
func (p *sensingRun[S]) backprojectBoth(x, y []float64, s *Batch) (valueX, valueY float64) {
	atX, atY := p.projection(p.moving.at(x), p.sum), p.projection(p.anchor.at(y), p.otherSum)
	p.sensor.BackprojectBoth(&atX, &atY, s.indices)
	return atX.Squares / float64(2*s.size), atY.Squares / float64(2*s.size)
}

func (p *sensingRun[S]) Difference(g, x, y []float64, s *Batch) {
	p.backprojectBoth(x, y, s)
	clear(g)
	p.addProduct(g, 1/float64(s.size), p.sum, p.moving.padded)
	p.addProduct(g, -1/float64(s.size), p.otherSum, p.anchor.padded)
}

func (p *sensingRun[S]) Remainder(g, x, y []float64, s *Batch) float64 {
	valueX, valueY := p.backprojectBoth(x, y, s)
	clear(g)
	p.addProduct(g, -1/float64(s.size), p.otherSum, p.anchor.padded)
	linear := -p.along(g, x, y)
	p.addProduct(g, 1/float64(s.size), p.sum, p.moving.padded)
	return valueX - valueY - linear
}

func (p *sensingRun[S]) HessianVector(w, x, v []float64, s *Batch) {
	u := p.anchor.at(x).padded
	size := len(u)
	uv, vu := p.uvu[:2*size], p.uvu[size:]
	copy(uv, u)
	pad(vu, v, p.d)
	copy(vu[size:], u)
	kernel.LowerProduct(p.cross, uv, vu, p.d)

	// ⟨S_i U, V⟩ is the measurement of UVᵀ + VUᵀ.
	errors := p.projection(p.anchor, p.sum)
	slopes := kernel.Projection{X: entries(p.cross), Sum: entries(p.otherSum)}
	p.sensor.BackprojectBoth(&errors, &slopes, s.indices)
	clear(w)
	p.addProduct(w, 1/float64(s.size), p.sum, vu[:size])
	p.addProduct(w, 1/float64(s.size), p.otherSum, u)
}

// addProduct adds to dst scale times a sum of measurements times a padded factor.
func (p *sensingRun[S]) addProduct(dst []float64, scale float64, sum, factor []float64) {
	product := kernel.MulSymmetric(p.product, sum, factor, p.d)
	for c := range p.rank {
		kernel.Axpy(dst[c*p.d:][:p.d], scale, paddedColumn(product, c, p.d))
	}
}
