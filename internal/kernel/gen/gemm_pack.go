package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// packRows fills each row of the panel, a whole number of vectors, from a contiguous row of B.
func packRows(t target) {
	to, from := operand.Mem{Base: t.integer("panel")}, operand.Mem{Base: t.integer("b")}
	panelRow, bRow := t.integer("panelRow"), t.integer("bRow")
	t.countUp("row", t.integer("depth"), 1, func(reg.Register) {
		t.countUp("vector", panelRow, t.bytes, func(at reg.Register) {
			v := t.vector()
			t.VMOVUPS(from.Idx(at, 1), v)
			t.VMOVUPS(v, to.Idx(at, 1))
		})
		t.ADDQ(panelRow, to.Base)
		t.ADDQ(bRow, from.Base)
	})
}

// packColumns transposes 8 contiguous columns of B, whose depth is a multiple of 4, into the panel.
// AVX-512 does the same: 16 columns a power of two apart would overfill a set of the cache.
func packColumns(t target) {
	to, panelRow, bColumn := operand.Mem{Base: t.integer("panel")}, t.integer("panelRow"), t.integer("bColumn")
	low, high, bColumn3 := operand.Mem{Base: t.integer("b")}, operand.Mem{Base: t.GP64()}, t.GP64()
	t.LEAQ(low.Idx(bColumn, 4), high.Base)
	t.LEAQ(operand.Mem{Base: bColumn, Index: bColumn, Scale: 2}, bColumn3)
	column := func(at operand.Mem, j int) operand.Mem {
		return [...]operand.Mem{at, at.Idx(bColumn, 1), at.Idx(bColumn, 2), at.Idx(bColumn3, 1)}[j]
	}
	shuffle := func(instruction func(...operand.Op), a, b reg.Register) reg.Register {
		out := t.YMM()
		instruction(b, a, out)
		return out
	}
	t.countUp("block", t.integer("depth"), 4, func(reg.Register) {
		var in [4]reg.VecVirtual // in[j] holds four numbers of column j, then of column j+4
		for j := range in {
			in[j] = t.YMM()
			t.VMOVUPS(column(low, j), in[j].AsX())
			t.VINSERTF128(operand.U8(1), column(high, j), in[j], in[j])
		}
		for _, interleave := range []func(...operand.Op){t.VUNPCKLPS, t.VUNPCKHPS} {
			left, right := shuffle(interleave, in[0], in[1]), shuffle(interleave, in[2], in[3])
			for _, join := range []func(...operand.Op){t.VUNPCKLPD, t.VUNPCKHPD} {
				t.VMOVUPS(shuffle(join, left, right), to)
				t.ADDQ(panelRow, to.Base)
			}
		}
		t.ADDQ(operand.U8(16), low.Base)
		t.ADDQ(operand.U8(16), high.Base)
	})
}
