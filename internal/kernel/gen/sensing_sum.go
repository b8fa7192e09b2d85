package main

// addRows adds the weighted rows to each point's sum, in order. A stretch of the sums stays in
// registers while every row is added to it.
func addRows(points ...point) func(target) {
	return func(t target) {
		const mostOctets = 12 // more sums would hide no more latency
		widest := min(mostOctets, t.registers*3/4/t.octets().width) / len(points)
		done, left := t.integer(immediate(0)), t.read("n")
		for octets := widest; octets > 0; octets /= 2 {
			t.consume("stretch", left, octets*octet, func(label) {
				addToStretch(lanes{t, double, octets * t.octets().width}, done, points)
				t.update(done, plus, immediate(octets*octet))
			})
		}
	}
}

// addToStretch handles as many entries as there are lanes, starting at the index from.
func addToStretch(l lanes, from *register, points []point) {
	s := l.newSweep()
	var places, weights []address
	var sums []value
	for i, p := range points {
		places = append(places, at(l.pointer(at(l.read(p.sum)).indexed(from, 8))))
		sums = append(sums, l.load(places[i], l.width))
		weights = append(weights, s.along(l.read(p.weights), double))
	}
	pointers, part := s.along(l.read("rows"), double), l.widened()
	s.cover("row", l.argument("count"), 1, func() {
		row := at(l.pointer(at(l.integer(pointers)).indexed(from, 4)))
		var factors []value
		for _, weight := range weights {
			factors = append(factors, part.everywhere(l.broadcast(double, weight)))
		}
		for v := 0; v < l.width; v += part.width {
			entries := l.loadWidened(row.plus(v*l.bytes/2), part.width)
			for i, sum := range sums {
				part.addProduct(sum[v:][:part.width], entries, factors[i])
			}
		}
	})
	for i, sum := range sums {
		l.store(places[i], sum)
	}
}
