package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// gemmKernels are the parts of a float32 matrix product. All strides are in bytes.
func gemmKernels() []kernel {
	return []kernel{
		{"mulPanel", "func(c, base, a, b *float32, cRow, baseRow, aRow, aColumn, bRow, rows, columns, depth int, scale float32, " +
			"ahead *float32, aheadRow, aheadColumn int)", mulPanel},
		{"packRows", "func(panel, b *float32, panelRow, bRow, depth int)", packRows},
		{"packColumns", "func(panel, b *float32, panelRow, bColumn, depth int)", packColumns},
	}
}

// A panel is the state of a product with one strip of B's columns, as it moves down the rows of A.
type panel struct {
	target
	c, base, a    reg.Register
	aRow, aRow3   reg.Register // the stride, and three times it
	aColumn, bRow reg.Register
	ahead         reg.Register // what to prefetch: it moves as a pointer into A would, by strides of its own
	mask          reg.Register // on AVX-512, the lanes in use of the last vector
}

// mulPanel multiplies by up to 64 columns on AVX-512. On AVX2 it takes 16 columns, or up to 8.
// Each tile of rows stays in registers for the whole depth, and is as tall as they allow.
func mulPanel(t target) {
	p := panel{
		target: t, c: t.integer("c"), base: t.integer("base"), a: t.integer("a"), ahead: t.integer("ahead"),
		aRow: t.integer("aRow"), aRow3: t.GP64(), aColumn: t.integer("aColumn"), bRow: t.integer("bRow"),
	}
	t.LEAQ(operand.Mem{Base: p.aRow, Index: p.aRow, Scale: 2}, p.aRow3)
	tallest := []int{10, 6} // by the number of vectors across
	if t.isAVX512() {
		tallest = []int{10, 10, 8, 6}
		p.mask = t.K()
		t.VPMOVD2M(p.lanesInUse(), p.mask)
	}
	rows := t.integer("rows")
	for i, height := range tallest {
		vectors := i + 1
		wider := fmt.Sprint("wider_than_", vectors)
		t.CMPQ(t.argument("columns"), operand.U32(vectors*t.bytes/4))
		t.JG(operand.LabelRef(wider))
		for _, height := range []int{height, 4, 2, 1} {
			label := fmt.Sprintf("tile_%dx%d", height, vectors)
			t.consume(label, rows, height, func() { p.finish(p.accumulate(label+"_step", height, vectors)) })
		}
		t.JMP(operand.LabelRef("done"))
		t.Label(wider)
	}
	t.Label("done")
}

// lanesInUse returns a vector whose lanes are all ones where the last vector holds a column.
func (p panel) lanesInUse() reg.VecVirtual {
	unused, mask := p.integer("columns"), p.vector()
	p.NEGQ(unused)
	p.ANDQ(operand.U32(p.bytes/4-1), unused)
	p.VMOVUPS(p.ones(p.bytes).Idx(unused, 4), mask)
	return mask
}

// ones returns an address from which so many bytes are set, and the 64 after them are clear.
func (t target) ones(bytes int) operand.Mem {
	table := t.GP64()
	t.LEAQ(variable("onesThenZeros").Offset(64-bytes), table)
	return operand.Mem{Base: table}
}

// mover loads and stores the vectors of a tile's row, masking the last where it may be partial.
type mover struct {
	panel
	last int // the masked vector, or -1
}

func (p panel) mover(vectors int) mover {
	switch {
	case p.isAVX512():
		return mover{p, vectors - 1}
	case vectors == 1:
		p.mask = p.lanesInUse()
		return mover{p, 0}
	}
	return mover{p, -1} // AVX2 has no register to spare
}

func (m mover) load(row reg.Register, v int) reg.VecVirtual {
	from, out := operand.Mem{Base: row, Disp: v * m.bytes}, m.vector()
	switch {
	case v != m.last:
		m.VMOVUPS(from, out)
	case m.isAVX512():
		m.VMOVUPS_Z(from, m.mask, out)
	default:
		m.VMASKMOVPS(from, m.mask, out)
	}
	return out
}

func (m mover) store(x reg.VecVirtual, row reg.Register, v int) {
	to := operand.Mem{Base: row, Disp: v * m.bytes}
	switch {
	case v != m.last:
		m.VMOVUPS(x, to)
	case m.isAVX512():
		m.VMOVUPS(x, m.mask, to)
	default:
		m.VMASKMOVPS(x, m.mask, to)
	}
}

// accumulate returns a tile of A·B, row by row, and moves past those rows of A.
// A is read one broadcast number at a time, so any strides will do and it is never packed.
func (p panel) accumulate(label string, height, vectors int) (mover, []value) {
	const reach = 5 // rows that one pointer addresses
	var pointers []reg.Register
	for row := range height {
		if row%reach == 0 {
			pointers = append(pointers, p.duplicate(p.a))
		}
		p.ADDQ(p.aRow, p.a)
	}
	element := func(row int) operand.Mem {
		at := operand.Mem{Base: pointers[row/reach]}
		return [reach]operand.Mem{at, at.Idx(p.aRow, 1), at.Idx(p.aRow, 2), at.Idx(p.aRow3, 1), at.Idx(p.aRow, 4)}[row%reach]
	}
	m, tile := p.mover(vectors), make([]value, height)
	for row := range tile {
		tile[row] = p.zeroed(vectors)
	}

	b, depth := p.integer("b"), p.integer("depth")
	prefetch := p.prefetcher(height, vectors)
	p.Label(label)
	prefetch()
	across := make(value, vectors)
	for v := range across {
		across[v] = m.load(b, v)
	}
	for row, sums := range tile {
		factor := p.vector()
		p.VBROADCASTSS(element(row), factor)
		for v, sum := range sums {
			p.VFMADD231PS(across[v], factor, sum)
		}
	}
	for _, pointer := range pointers {
		p.ADDQ(p.aColumn, pointer)
	}
	p.ADDQ(p.bRow, b)
	p.DECQ(depth)
	p.JNE(operand.LabelRef(label))
	return m, tile
}

// prefetcher returns what to emit at each step of a tile. Only the largest tiles have loads to spare.
func (p panel) prefetcher(height, vectors int) func() {
	if height < 6 || vectors < p.bytes/32+1 {
		return func() {}
	}
	at := p.duplicate(p.ahead)
	for range height {
		p.ADDQ(p.argument("aheadRow"), p.ahead)
	}
	return func() {
		p.PREFETCHT1(operand.Mem{Base: at})
		p.ADDQ(p.argument("aheadColumn"), at)
	}
}

// finish stores base + scale·tile, and moves past those rows. Every load precedes every store,
// because a load waits for a masked store that it overlaps.
func (p panel) finish(m mover, tile []value) {
	scale := p.spread(p.precision(32), "scale")
	for _, sums := range tile {
		for v, sum := range sums {
			p.VFMADD213PS(m.load(p.base, v), scale, sum)
		}
		p.ADDQ(p.argument("baseRow"), p.base)
	}
	for _, sums := range tile {
		for v, sum := range sums {
			m.store(sum, p.c, v)
		}
		p.ADDQ(p.argument("cRow"), p.c)
	}
}
