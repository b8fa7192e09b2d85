package main

import "fmt"

// gemmKernels are the parts of a float32 matrix product. All strides are in bytes.
func gemmKernels() []kernel {
	const product = "func(c, base, a, b *float32, cRow, baseRow, aRow, aColumn, bRow, rows, columns, depth int, " +
		"scale float32, ahead *float32, aheadRow, aheadColumn int)"
	return []kernel{
		{"mulPanel", product, mulPanel},
		{"packRows", "func(panel, b *float32, panelRow, bRow, depth int)", packRows},
		{"packColumns", "func(panel, b *float32, panelRow, bColumn, depth int)", packColumns},
		{"prefetchStart", "func(row *byte)", prefetchStart},
	}
}

// A panel is the state of a product with one strip of B's columns, as it moves down the rows of A.
type panel struct {
	lanes               // as wide as the strip
	c, base, a          *register
	aRow, aColumn, bRow *register
	ahead               *register // what to prefetch: it moves as a pointer into A would, by strides of its own
	mask                *register // the lanes in use of the strip's last vector, or nil for all
}

// mulPanel multiplies by as many columns as kernel's panelWidth gives. Each tile of rows stays in
// registers for the whole depth, and is as tall as they allow.
func mulPanel(t target) {
	p := panel{
		c: t.read("c"), base: t.read("base"), a: t.read("a"), ahead: t.read("ahead"),
		aRow: t.read("aRow"), aColumn: t.read("aColumn"), bRow: t.read("bRow"),
	}
	rows, done := t.read("rows"), t.newLabel("done")
	upTo := func(columns int, masked bool) {
		wider := t.newLabel("wider")
		t.jumpIf(t.read("columns"), above, immediate(columns), wider)
		p.mask = nil
		if masked {
			p.mask = t.lastLanes(t.argument("columns"), p.width)
		}
		for _, height := range p.heights() {
			p.multiplyRows(rows, height)
		}
		t.jump(done)
		t.place(wider)
	}
	for i := range t.tileHeights {
		p.lanes = lanes{t, single, i + 1}
		if columns := p.width * t.bytes / 4; t.slowMasks && p.width == 1 {
			upTo(columns-1, true)
			upTo(columns, false)
		} else {
			upTo(columns, true)
		}
	}
	t.place(done)
}

// heights returns those of the tiles that are as wide as the strip, the tallest first.
func (p panel) heights() []int {
	heights := []int{p.tileHeights[p.width-1]}
	for _, height := range p.lowHeights {
		if height < heights[0] {
			heights = append(heights, height)
		}
	}
	return heights
}

// busySums is how many sums keep two multiply-add units busy, when each takes four cycles.
const busySums = 8

// multiplyRows takes tiles of one height from the rows that are left.
func (p panel) multiplyRows(left *register, height int) {
	name := fmt.Sprintf("tile_%dx%d", height, p.width)
	p.consume(name, left, height, func(label) { p.storeTile(p.multiplyTile(name+"_step", height)) })
}

// multiplyTile returns a tile of A·B, row by row, and moves past those rows of A.
// A is read one number at a time, so any strides will do and it is never packed.
func (p panel) multiplyTile(name string, height int) []value {
	if p.slowStores && height*p.width > busySums {
		p.prefetchResult(height)
	}
	rows, moveRows := p.rows(p.a, p.aRow, height)
	tile := make([]value, height)
	for row := range tile {
		tile[row] = p.zeros()
		p.update(p.a, plus, p.aRow)
	}
	b, prefetch := p.read("b"), p.prefetcher(height)
	step := func() {
		across := p.load(at(b).masked(p.mask), p.width)
		for row, sums := range tile {
			p.accumulateScaled(single, sums, across, rows[row])
		}
		moveRows(p.aColumn)
		p.update(b, plus, p.bRow)
	}
	if p.unrolls && height*p.width >= busySums {
		p.repeatUnrolled(name, p.argument("depth"), prefetch, step)
		return tile
	}
	p.repeat(name, p.argument("depth"), func() {
		prefetch()
		step()
	})
	return tile
}

// prefetcher returns what to emit at each turn of a tile's loop. Only the largest tiles have loads to spare.
func (p panel) prefetcher(height int) func() {
	large := height >= 6 && p.width > p.registers/16
	if !p.prefetches || !large {
		return func() {}
	}
	next := p.integer(p.ahead)
	for range height {
		p.update(p.ahead, plus, p.argument("aheadRow"))
	}
	return func() {
		p.prefetch(at(next), secondLevel)
		p.update(next, plus, p.argument("aheadColumn"))
	}
}

// prefetchResult asks for the lines of C that a tile will be stored to.
func (p panel) prefetchResult(height int) {
	c := p.integer(p.c)
	for range height {
		p.prefetch(at(c), firstLevel)
		p.update(c, plus, p.argument("cRow"))
	}
}

// storeTile stores base + scale·tile, and moves past those rows. Every load precedes every store,
// because a load waits for a masked store that it overlaps.
func (p panel) storeTile(tile []value) {
	scale, baseRow := p.parameter("scale"), p.read("baseRow")
	for row, sums := range tile {
		tile[row] = p.mulAdd(sums, scale, p.load(at(p.base).masked(p.mask), p.width))
		p.update(p.base, plus, baseRow)
	}
	cRow := p.read("cRow")
	for _, sums := range tile {
		p.store(at(p.c).masked(p.mask), sums)
		p.update(p.c, plus, cRow)
	}
}
