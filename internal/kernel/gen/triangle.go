package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachRow runs body for each row j of the packed triangle, with the row's address and length.
func (t target) eachRow(body func(j reg.Register, row operand.Mem, length reg.Register)) {
	row, length := t.base("triangle"), t.GP64()
	t.countUp("row", t.argument("d"), 1, func(j reg.Register) {
		t.LEAQ(operand.Mem{Base: j, Disp: 1}, length)
		body(j, row, length)
		t.LEAQ(row.Idx(length, 8), row.Base)
	})
}

// eachColumn runs body with the address of each column of u, and of the same column of another slice.
func (t target) eachColumn(other string, body func(u, other operand.Mem)) {
	u, v := t.base("u"), t.base(other)
	left, stride := t.Load(t.Param("u").Len(), t.GP64()), t.integer("stride")
	t.Label("column")
	body(u, v)
	t.LEAQ(u.Idx(stride, 8), u.Base)
	t.LEAQ(v.Idx(stride, 8), v.Base)
	t.SUBQ(stride, left)
	t.JG(operand.LabelRef("column"))
}

// lowerProduct writes each row in whole octets. The next row overwrites the excess.
func lowerProduct(t target) {
	t.eachRow(func(j reg.Register, row operand.Mem, length reg.Register) {
		t.countUp("octet", length, octet, func(k reg.Register) {
			sums := t.zeroed(t.perOctet())
			t.eachColumn("v", func(u, v operand.Mem) {
				factor := t.vector()
				t.VBROADCASTSD(u.Idx(j, 8), factor)
				for i, sum := range sums {
					t.VFMADD231PD(v.Idx(k, 8).Offset(i*t.bytes), factor, sum)
				}
			})
			for i, sum := range sums {
				t.VMOVUPD(sum, row.Idx(k, 8).Offset(i*t.bytes))
			}
		})
	})
}

// mulHalves reads each row in whole octets, clearing the lanes past its end. LᵀU goes to the first
// half of dst and LU to the second, so that no narrow store blocks a wide load.
func mulHalves(t target) {
	t.eachRow(func(j reg.Register, row operand.Mem, _ reg.Register) {
		whole, unused := t.duplicate(j), t.duplicate(j)
		t.ANDQ(operand.I32(-octet), whole)
		t.NOTQ(unused)
		t.ANDQ(operand.U32(octet-1), unused)
		masks, last := t.ones(8*octet), make(value, t.perOctet())
		for i := range last {
			last[i] = t.vector()
			t.VMOVUPD(masks.Idx(unused, 8).Offset(i*t.bytes), last[i])
			t.VANDPD(row.Idx(whole, 8).Offset(i*t.bytes), last[i], last[i])
		}
		t.eachColumn("dst", func(u, dst operand.Mem) {
			sums, factor, k := t.zeroed(t.perOctet()), t.vector(), t.GP64()
			t.VBROADCASTSD(u.Idx(j, 8), factor)
			apply := func(i int, entries reg.VecVirtual) {
				place, total := dst.Idx(k, 8).Offset(i*t.bytes), t.vector()
				t.VFMADD231PD(u.Idx(k, 8).Offset(i*t.bytes), entries, sums[i])
				t.VMOVUPD(place, total)
				t.VFMADD231PD(entries, factor, total)
				t.VMOVUPD(total, place)
			}
			t.XORQ(k, k)
			t.consume("octet", t.duplicate(whole), octet, func() {
				for i := range sums {
					entries := t.vector()
					t.VMOVUPD(row.Idx(k, 8).Offset(i*t.bytes), entries)
					apply(i, entries)
				}
				t.ADDQ(operand.U32(octet), k)
			})
			for i, entries := range last {
				apply(i, entries)
			}
			t.MOVQ(t.lengthOf("u"), k)
			t.ADDQ(j, k)
			t.VMOVSD(t.foldLanes(sums), dst.Idx(k, 8))
		})
	})
}

// lengthOf returns where a slice parameter's length lies in memory.
func (t target) lengthOf(param string) operand.Mem {
	p, err := t.Param(param).Len().Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}
