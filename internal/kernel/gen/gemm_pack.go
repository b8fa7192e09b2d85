package main

// line is the number of bytes in a cache line.
const line = 64

// packRows fills each row of the panel, a whole number of cache lines, from a contiguous row of B.
func packRows(t target) {
	to, from := t.read("panel"), t.read("b")
	panelRow, bRow := t.read("panelRow"), t.read("bRow")
	t.repeat("row", t.argument("depth"), func() {
		s := t.newSweep()
		source, copied := s.along(from, 1), s.along(to, 1)
		s.cover("line", panelRow, line, func() { t.store(copied, t.load(source, t.vectorsIn(line))) })
		t.update(to, plus, panelRow)
		t.update(from, plus, bRow)
	})
}

// packColumns transposes 8 contiguous columns of B, whose depth is a multiple of 4, into the panel.
// AVX-512 takes no more: 16 columns a power of two apart would overfill a set of the cache.
func packColumns(t target) {
	t = t.narrowed()
	to, panelRow := t.read("panel"), t.read("panelRow")
	columns, moveColumns := t.rows(t.read("b"), t.read("bColumn"), 8)
	singles, pairs := lanes{t, single, t.vectorsIn(32)}, lanes{t, double, t.vectorsIn(32)}
	t.consume("block", t.read("depth"), 4, func(label) {
		var in [4]value // in[j] holds four numbers of column j, then four of column j+4
		for j := range in {
			quads := []address{columns[j], columns[j+4]}
			in[j] = singles.each(func(i int) *register { return t.loadQuads(quads[i:]) })
		}
		for _, interleave := range []operation{zipLow, zipHigh} {
			left, right := singles.binary(in[0], interleave, in[1]), singles.binary(in[2], interleave, in[3])
			for _, join := range []operation{zipLow, zipHigh} {
				t.store(at(to), pairs.binary(left, join, right))
				t.update(to, plus, panelRow)
			}
		}
		moveColumns(immediate(16))
	})
}

// prefetchStart asks for the first few cache lines of a row. The processor goes on from there by itself.
func prefetchStart(t target) {
	const lines = 4
	if !t.prefetches {
		return
	}
	row := at(t.read("row"))
	for i := range lines {
		t.prefetch(row.plus(i*line), firstLevel)
	}
}
