package kernel

import (
	"math"
	"unsafe"
)

// rows points to rows of measurements. A method works on the first few, and the assembly prefetches
// as many after them.
type rows[S Float] []*S

// fast reports whether assembly can read the rows. Only measure and add work without it.
func (rows[S]) fast() bool { return level != portable && single[S]() }

// first returns so many rows as the assembly takes them.
func (r rows[S]) first(count int) **float32 { return cast[*float32](&r[:count][0]) }

// measure sets a quad of dots to the rows' inner products with x.
func (r rows[S]) measure(dots, x []float64) {
	if r.fast() {
		measureVector(&dots[:quad][0], &x[0], r.first(2*quad), len(x))
		return
	}
	for k, row := range r[:quad] {
		dots[k] = measurePortable(unsafe.Slice(row, len(x)), x)
	}
}

// measureTwice sets a triple of dots at each of two points.
func (r rows[S]) measureTwice(dots, dots2, x, x2 []float64) {
	measureTwiceVector(&dots[:triple][0], &dots2[:triple][0], &x[0], &x2[0], r.first(2*triple), len(x))
}

// add adds a row to sum for each weight, in order.
func (r rows[S]) add(sum, weights []float64) {
	if r.fast() {
		addRowsVector(&sum[0], &weights[0], len(weights), r.first(len(weights)), len(sum))
		return
	}
	r.addPortable(sum, weights)
}

// addTwice is add for two sums.
func (r rows[S]) addTwice(sum, sum2, weights, weights2 []float64) {
	addRowsTwiceVector(&sum[0], &sum2[0], &weights[0], &weights2[0], len(weights), r.first(len(weights)), len(sum))
}

// addAndMeasure adds a quad and measures the next. The dots may replace the weights.
func (r rows[S]) addAndMeasure(sum, weights, dots, x []float64) {
	addAndMeasureVector(&sum[0], &weights[:quad][0], &dots[:quad][0], &x[0], r.first(3*quad), len(x))
}

func measurePortable[S Float](row []S, x []float64) float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	for ; len(row) >= Octet && len(x) >= Octet; row, x = row[Octet:], x[Octet:] {
		s0, s1 = math.FMA(float64(row[0]), x[0], s0), math.FMA(float64(row[1]), x[1], s1)
		s2, s3 = math.FMA(float64(row[2]), x[2], s2), math.FMA(float64(row[3]), x[3], s3)
		s4, s5 = math.FMA(float64(row[4]), x[4], s4), math.FMA(float64(row[5]), x[5], s5)
		s6, s7 = math.FMA(float64(row[6]), x[6], s6), math.FMA(float64(row[7]), x[7], s7)
	}
	return foldLanes([]float64{s0, s1, s2, s3, s4, s5, s6, s7})
}

// addPortable takes a quad of rows in each pass while they last, which saves loading and storing the sum.
func (r rows[S]) addPortable(sum, weights []float64) {
	n := len(sum)
	for ; len(weights) >= quad; r, weights = r[quad:], weights[quad:] {
		a, b, c, d := unsafe.Slice(r[0], n), unsafe.Slice(r[1], n), unsafe.Slice(r[2], n), unsafe.Slice(r[3], n)
		w := [quad]float64(weights)
		for j, total := range sum {
			total = math.FMA(w[0], float64(a[j]), total)
			total = math.FMA(w[1], float64(b[j]), total)
			total = math.FMA(w[2], float64(c[j]), total)
			sum[j] = math.FMA(w[3], float64(d[j]), total)
		}
	}
	for k, weight := range weights {
		for j, entry := range unsafe.Slice(r[k], n) {
			sum[j] = math.FMA(weight, float64(entry), sum[j])
		}
	}
}
