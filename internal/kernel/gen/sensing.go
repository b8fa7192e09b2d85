package main

// These follow their namesakes in package kernel.
const (
	octet  = 8
	quad   = 4
	triple = 3
)

// sensingKernels read rows of n float32 measurements, widening them to float64 as they load.
func sensingKernels() []kernel {
	const rows = "rows **float32, n int"
	const counted = "count int, " + rows
	return []kernel{
		{"measure", "func(dots, x *float64, " + rows + ")", measure(quad, first)},
		{"measureTwice", "func(dots, dots2, x, x2 *float64, " + rows + ")", measure(triple, first, second)},
		{"addRows", "func(sum, weights *float64, " + counted + ")", addRows(first)},
		{"addRowsTwice", "func(sum, sum2, weights, weights2 *float64, " + counted + ")", addRows(first, second)},
		{"addAndMeasure", "func(sum, weights, dots, x *float64, " + rows + ")", addAndMeasure},
		{"lowerProduct", "func(triangle, u, v []float64, d, rank, columnBytes int)", lowerProduct},
		{"mulHalves", "func(dst, triangle, u []float64, d, rank, columnBytes int)", mulHalves},
	}
}

// octets returns lanes whose values are eight float64.
func (t target) octets() lanes { return lanes{t, double, t.vectorsIn(8 * octet)} }

// A point names the arguments that belong to one vector which the rows measure.
type point struct{ x, dots, sum, weights string }

var (
	first  = point{x: "x", dots: "dots", sum: "sum", weights: "weights"}
	second = point{x: "x2", dots: "dots2", sum: "sum2", weights: "weights2"}
)

// measure takes the inner products of so many rows with each point, and prefetches as many more.
func measure(count int, points ...point) func(target) {
	return func(t target) {
		s := t.newSweep()
		measuring := s.measuring(s.alongRows(0, count), points...)
		s.pass(measuring, s.fetching(count, count, secondLevel))
	}
}

// addAndMeasure adds a quad of rows, measures the next and prefetches a third. It reads from main
// memory, where 256-bit vectors take a quarter less time than 512-bit ones.
func addAndMeasure(t target) {
	s := t.narrowed().newSweep()
	measuring := s.measuring(s.alongRows(quad, quad), first)
	adding := s.adding(s.alongRows(0, quad))
	s.pass(measuring, adding, s.fetching(2*quad, quad, firstLevel))
}

// A job is one thing that a pass along some rows does.
type job struct {
	step   func() // handles one octet
	finish func() // may be nil
}

func (s *sweep) pass(jobs ...job) {
	s.cover("octet", s.argument("n"), octet, func() {
		for _, j := range jobs {
			j.step()
		}
	})
	for _, j := range jobs {
		if j.finish != nil {
			j.finish()
		}
	}
}

// alongRows adds so many rows to the sweep, starting at from.
func (s *sweep) alongRows(from, count int) (rows []address) {
	pointers := at(s.read("rows"))
	for r := range count {
		rows = append(rows, s.along(s.integer(pointers.plus(8*(from+r))), single))
	}
	return rows
}

// measuring takes the inner products of the rows with each point.
func (s *sweep) measuring(rows []address, points ...point) job {
	l := s.octets()
	xs, sums := make([]address, len(points)), make([][]value, len(points))
	for i, p := range points {
		xs[i] = s.along(s.read(p.x), double)
		for range rows {
			sums[i] = append(sums[i], l.zeros())
		}
	}
	step := func() {
		part := s.widened()
		for v := 0; v < l.width; v += part.width {
			var loaded []value
			for _, x := range xs {
				loaded = append(loaded, s.load(x.plus(v*s.bytes), part.width))
			}
			for r, row := range rows {
				entries := s.loadWidened(row.plus(v*s.bytes/2), part.width)
				for i, x := range loaded {
					part.addProduct(sums[i][r][v:][:part.width], entries, x)
				}
			}
		}
	}
	finish := func() {
		for i, p := range points {
			dots := at(s.read(p.dots))
			for r, sum := range sums[i] {
				l.storeFolded(dots.plus(8*r), sum)
			}
		}
	}
	return job{step, finish}
}

// widened returns the fewest lanes that loadWidened can fill. Going by them leaves most registers to sums.
func (t target) widened() lanes { return lanes{t, double, max(1, t.vectorsIn(32))} }

// adding adds the weighted rows to the sum, in order.
func (s *sweep) adding(rows []address) job {
	l := s.octets()
	sum, from := s.along(s.read("sum"), double), at(s.read("weights"))
	var weights []value
	for r := range rows {
		weights = append(weights, l.everywhere(l.broadcast(double, from.plus(8*r))))
	}
	return job{step: func() {
		total := l.load(sum, l.width)
		for r, row := range rows {
			l.addProduct(total, l.loadWidened(row, l.width), weights[r])
		}
		l.store(sum, total)
	}}
}

// fetching asks for so many rows, starting at from, so that memory works while we do.
func (s *sweep) fetching(from, count int, into cacheLevel) job {
	if !s.prefetches {
		return job{step: func() {}}
	}
	rows := s.alongRows(from, count)
	return job{step: func() {
		fetched := s.newLabel("fetched")
		s.jumpIf(s.index, sharesBit, immediate(octet), fetched) // two octets share a cache line
		for _, row := range rows {
			s.prefetch(row, into)
		}
		s.place(fetched)
	}}
}
