package kernel

import "math"

// Octet is the number of partial sums in a measurement, on every processor. The rows of a matrix
// of measurements, and the vectors that they measure, are padded with zeros to a multiple of it.
const Octet = 8

// Padded rounds n up to a multiple of Octet.
func Padded(n int) int { return roundUp(n, Octet) }

// Quad is how many rows are read together, and how many points Measure takes in one pass.
const Quad = 4

// A quad is the rows that are read together.
type quad[S Float] [Quad][]S

// quadOf picks the first rows that indices names, repeating the last if there are too few.
func quadOf[S Float](a *Matrix[S], indices []int) (q quad[S]) {
	for r := range q {
		q[r] = a.Data[indices[min(r, len(indices)-1)]*a.RowStride:][:a.Columns]
	}
	return q
}

// Measure sets dst[p*len(indices)+i] to the inner product of point p and row indices[i] of a.
// points holds one point or Quad of them, end to end. The arithmetic is float64.
func Measure[S Float](dst []float64, a Matrix[S], points []float64, indices []int) {
	n := a.Columns
	if n == 0 || n%Octet != 0 || len(points) != n && len(points) != Quad*n {
		panic("kernel: the points do not fit the measurements")
	}
	var dots [Quad][Quad]float64
	for i := 0; i < len(indices); i += Quad {
		rows := quadOf(&a, indices[i:])
		measureQuad(&dots, &rows, points)
		for p := range len(points) / n {
			copy(dst[p*len(indices)+i:(p+1)*len(indices)], dots[p][:])
		}
	}
}

// Backproject sets sum to Σ e_i a_i and returns Σ e_i², where e_i = a_i·x - b[i] and i runs over
// indices in order. A nil b is zero.
//
// Rows come from far memory only once: the loop that measures four adds the four before to sum.
func Backproject[S Float](sum []float64, a Matrix[S], x, b []float64, indices []int) (squares float64) {
	if n := a.Columns; n == 0 || n%Octet != 0 || len(sum) != n || len(x) != n || len(indices) == 0 {
		panic("kernel: the point does not fit the measurements")
	}
	clear(sum)
	var dots [Quad][Quad]float64
	rows := quadOf(&a, indices)
	measureQuad(&dots, &rows, x)
	for {
		var errors [Quad]float64
		for r, i := range indices[:min(Quad, len(indices))] {
			errors[r] = dots[0][r]
			if b != nil {
				errors[r] -= b[i]
			}
			squares = math.FMA(errors[r], errors[r], squares)
		}
		if len(indices) <= Quad {
			addQuad(sum, &rows, &errors)
			return squares
		}
		indices = indices[Quad:]
		next := quadOf(&a, indices)
		addAndMeasureQuad(sum, &rows, &errors, &dots, &next, x)
		rows = next
	}
}

// assembly returns the rows as the assembly takes them, or nil if the twins must do the work.
func (q *quad[S]) assembly() *[Quad][]float32 {
	if level == portable || !single[S]() {
		return nil
	}
	return cast[[Quad][]float32](q)
}

func measureQuad[S Float](dots *[Quad][Quad]float64, rows *quad[S], points []float64) {
	switch n, fast := len(rows[0]), rows.assembly(); {
	case fast == nil:
		for p := range len(points) / n {
			for r, row := range rows {
				dots[p][r] = measureTwin(row, points[p*n:][:n])
			}
		}
	case len(points) == n:
		measureVector(dots, fast, &points[0], n)
	default:
		measurePointsVector(dots, fast, &points[0], n)
	}
}

func addAndMeasureQuad[S Float](sum []float64, rows *quad[S], weights *[Quad]float64, dots *[Quad][Quad]float64, next *quad[S], x []float64) {
	if fast := rows.assembly(); fast != nil {
		addAndMeasureVector(&sum[0], fast, weights, dots, next.assembly(), &x[0], len(x))
		return
	}
	addQuad(sum, rows, weights)
	measureQuad(dots, next, x)
}

func addQuad[S Float](sum []float64, rows *quad[S], weights *[Quad]float64) {
	n := len(sum)
	if fast := rows.assembly(); fast != nil {
		addRowsVector(&sum[0], fast, weights, n)
		return
	}
	a, b, c, d := rows[0][:n], rows[1][:n], rows[2][:n], rows[3][:n]
	wa, wb, wc, wd := weights[0], weights[1], weights[2], weights[3]
	for k, s := range sum {
		s = math.FMA(wb, float64(b[k]), math.FMA(wa, float64(a[k]), s))
		sum[k] = math.FMA(wd, float64(d[k]), math.FMA(wc, float64(c[k]), s))
	}
}

func measureTwin[S Float](row []S, x []float64) float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	for ; len(row) >= Octet && len(x) >= Octet; row, x = row[Octet:], x[Octet:] {
		s0, s1 = math.FMA(float64(row[0]), x[0], s0), math.FMA(float64(row[1]), x[1], s1)
		s2, s3 = math.FMA(float64(row[2]), x[2], s2), math.FMA(float64(row[3]), x[3], s3)
		s4, s5 = math.FMA(float64(row[4]), x[4], s4), math.FMA(float64(row[5]), x[5], s5)
		s6, s7 = math.FMA(float64(row[6]), x[6], s6), math.FMA(float64(row[7]), x[7], s7)
	}
	return foldLanes([]float64{s0, s1, s2, s3, s4, s5, s6, s7})
}
