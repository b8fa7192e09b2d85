package kernel

import (
	"math"
	"unsafe"
)

// Octet is the number of partial sums in a measurement, on every processor. The rows of a matrix
// of measurements, and the vectors that they measure, are padded with zeros to a multiple of it.
const Octet = 8

// Padded rounds n up to a multiple of Octet.
func Padded(n int) int { return roundUp(n, Octet) }

// Quad is how many rows are read together, and how many points Measure takes in one pass.
const Quad = 4

// A window slides over the chosen rows of a matrix, a Quad at a time. It holds the rows to measure
// next, those before them, and the later ones that the assembly prefetches.
type window[S Float] struct {
	a                   *Matrix[S]
	indices             []int
	reached             int
	before, next, later [Quad]*S
	dots                [Quad][Quad]float64 // by point and then by row
}

// slide moves on by a Quad. Past the last index it repeats the last row.
func (w *window[S]) slide() {
	w.before, w.next = w.next, w.later
	for r := range w.later {
		start := w.indices[min(w.reached+r, len(w.indices)-1)] * w.a.RowStride
		w.later[r] = &w.a.Data[start : start+w.a.Columns : len(w.a.Data)][0]
	}
	w.reached += Quad
}

// Measure sets dst[p*len(indices)+i] to the inner product of point p and row indices[i] of a.
// points holds one point or Quad of them, end to end. The arithmetic is float64.
func Measure[S Float](dst []float64, a Matrix[S], points []float64, indices []int) {
	n := a.Columns
	if n%Octet != 0 || len(points) != n && len(points) != Quad*n {
		panic("kernel: the points do not fit the measurements")
	}
	w, count := window[S]{a: &a, indices: indices}, len(points)/n
	w.slide()
	for i := 0; i < len(indices); i += Quad {
		w.slide()
		w.measure(points)
		for p := range count {
			copy(dst[p*len(indices)+i:(p+1)*len(indices)], w.dots[p][:])
		}
	}
}

// Backproject sets sum to Σ e_i a_i and returns Σ e_i², where e_i = a_i·x - b[i] and i runs over
// indices in order. A nil b is zero.
//
// Rows come from far memory only once: the loop that measures four adds the four before to sum.
func Backproject[S Float](sum []float64, a Matrix[S], x, b []float64, indices []int) (squares float64) {
	if n := a.Columns; n%Octet != 0 || len(sum) != n || len(x) != n {
		panic("kernel: the point does not fit the measurements")
	}
	clear(sum)
	w := window[S]{a: &a, indices: indices}
	w.slide()
	w.slide()
	w.measure(x)
	for ; ; indices = indices[Quad:] {
		w.slide()
		var errors [Quad]float64
		for r, i := range indices[:min(Quad, len(indices))] {
			e := w.dots[0][r]
			if b != nil {
				e -= b[i]
			}
			errors[r] = e
			squares += float64(e * e)
		}
		if len(indices) <= Quad {
			w.add(sum, &errors)
			return squares
		}
		w.addAndMeasure(sum, &errors, x)
	}
}

// skip tells the assembly where not to prefetch. Prefetching pays only from main memory: in the
// last level of cache it gets in the way.
func (w *window[S]) skip() int {
	const cached = 4 << 20 // numbers
	if len(w.a.Data) <= cached {
		return -1
	}
	return Octet // two of which share a cache line
}

// fast reports whether assembly can read these rows.
func (w *window[S]) fast() bool { return level != portable && single[S]() }

func pointers[S Float](rows *[Quad]*S) *[Quad]*float32 { return cast[[Quad]*float32](rows) }

// measure sets dots to the inner products of the points with the next rows.
func (w *window[S]) measure(points []float64) {
	switch n := w.a.Columns; {
	case !w.fast():
		for p := range len(points) / n {
			for r, row := range w.next {
				w.dots[p][r] = measureTwin(unsafe.Slice(row, n), points[p*n:][:n])
			}
		}
	case len(points) == n:
		measureVector(&w.dots, pointers(&w.next), pointers(&w.later), &points[0], w.skip(), n)
	default:
		measurePointsVector(&w.dots, pointers(&w.next), pointers(&w.later), &points[0], w.skip(), n)
	}
}

func (w *window[S]) addAndMeasure(sum []float64, weights *[Quad]float64, x []float64) {
	if w.fast() {
		addAndMeasureVector(&sum[0], pointers(&w.before), weights, &w.dots, pointers(&w.next), pointers(&w.later), &x[0], w.skip(), len(x))
		return
	}
	w.add(sum, weights)
	w.measure(x)
}

// add adds the weighted rows before to sum.
func (w *window[S]) add(sum []float64, weights *[Quad]float64) {
	n, rows := len(sum), &w.before
	if w.fast() {
		addRowsVector(&sum[0], pointers(rows), weights, n)
		return
	}
	a, b, c, d := unsafe.Slice(rows[0], n), unsafe.Slice(rows[1], n), unsafe.Slice(rows[2], n), unsafe.Slice(rows[3], n)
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
