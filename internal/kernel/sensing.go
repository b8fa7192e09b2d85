package kernel

// Octet is the number of partial sums in a measurement, on every processor. The rows of a matrix
// of measurements, and the vectors that they measure, are padded with zeros to a multiple of it.
const Octet = 8

// Padded rounds n up to a multiple of Octet.
func Padded(n int) int { return RoundUp(n, Octet) }

const (
	// quad rows are measured together at one point, and a triple at two: their sums fill AVX2's registers.
	quad   = 4
	triple = 3
	// heldRows are measured before they are summed, and stay in a near cache meanwhile.
	heldRows = 2 * quad * triple
	// cached is how many numbers we expect the last level of cache to hold.
	cached = 4 << 20
)

// A Sensor applies chosen rows of A to vectors, in float64. It holds scratch space, so each goroutine
// needs its own.
type Sensor[S Float] struct {
	A    Matrix[S]
	rows rows[S]
}

// choose returns the rows with these indices. The last is repeated, to fill a quad and the one that is
// prefetched after it. The caller's vectors must fit the rows.
func (s *Sensor[S]) choose(indices []int, vectors ...[]float64) rows[S] {
	a := &s.A
	for _, v := range vectors {
		if len(v) != a.Columns || a.Columns%Octet != 0 || a.ColumnStride != 1 {
			panic("kernel: the vectors do not fit the measurements")
		}
	}
	count := len(indices) + 2*quad
	if len(s.rows) < count {
		s.rows = make(rows[S], count)
	}
	for k := range count {
		start := indices[min(k, len(indices)-1)] * a.RowStride
		row := a.Data[start : start+a.Columns : len(a.Data)]
		s.rows[k] = &row[0]
	}
	return s.rows
}

// Measure sets dst[k] to the inner product of x and row indices[k].
func (s *Sensor[S]) Measure(dst, x []float64, indices []int) {
	rows := s.choose(indices, x)
	for k := 0; k < len(indices); k += quad {
		var dots [quad]float64
		rows[k:].measure(dots[:], x)
		copy(dst[k:len(indices)], dots[:])
	}
}

// Widen sets dst to row i.
func (s *Sensor[S]) Widen(dst []float64, i int) {
	clear(dst)
	s.choose([]int{i}, dst).add(dst, []float64{1})
}

// A Projection is the errors e_i = a_i·X - B[i] of some rows a_i, summed in their order.
type Projection struct {
	X, B []float64 // a nil B is zero

	Sum     []float64 // receives Σ e_i a_i
	Squares float64   // receives Σ e_i²

	dots [heldRows]float64
}

func (p *Projection) reset() {
	clear(p.Sum)
	p.Squares = 0
}

// errors turns the dots of these rows into their errors, and counts them.
func (p *Projection) errors(indices []int) []float64 {
	errors := p.dots[:len(indices)]
	for k, i := range indices {
		if p.B != nil {
			errors[k] -= p.B[i]
		}
		p.Squares += float64(errors[k] * errors[k])
	}
	return errors
}

// Backproject computes a projection over the rows with these indices.
func (s *Sensor[S]) Backproject(p *Projection, indices []int) {
	rows := s.choose(indices, p.X, p.Sum)
	p.reset()
	if rows.fast() && len(s.A.Data) > cached {
		rows.backprojectFar(p, indices)
		return
	}
	for first := 0; first < len(indices); first += heldRows {
		held := indices[first:min(first+heldRows, len(indices))]
		for k := 0; k < len(held); k += quad {
			rows[first+k:].measure(p.dots[k:], p.X)
		}
		rows[first:].add(p.Sum, p.errors(held))
	}
}

// backprojectFar never leaves main memory idle: the loop that measures a quad adds the one before to the sum.
func (r rows[S]) backprojectFar(p *Projection, indices []int) {
	r.measure(p.dots[:], p.X)
	for ; len(indices) > quad; indices, r = indices[quad:], r[quad:] {
		r.addAndMeasure(p.Sum, p.errors(indices[:quad]), p.dots[:], p.X)
	}
	r.add(p.Sum, p.errors(indices))
}

// BackprojectBoth is Backproject for two projections, which share the reading of each row.
func (s *Sensor[S]) BackprojectBoth(p, q *Projection, indices []int) {
	if !s.rows.fast() {
		s.Backproject(p, indices)
		s.Backproject(q, indices)
		return
	}
	rows := s.choose(indices, p.X, p.Sum, q.X, q.Sum)
	p.reset()
	q.reset()
	for first := 0; first < len(indices); first += heldRows {
		held := indices[first:min(first+heldRows, len(indices))]
		for k := 0; k < len(held); k += triple {
			rows[first+k:].measureTwice(p.dots[k:], q.dots[k:], p.X, q.X)
		}
		rows[first:].addTwice(p.Sum, q.Sum, p.errors(held), q.errors(held))
	}
}
