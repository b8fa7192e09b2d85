package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is a run of consecutive 64-bit lanes, held in several vector registers.
type value []reg.VecVirtual

// lanes emits arithmetic on values. Each operation is issued for every register in turn, which
// interleaves independent chains and so hides their latency. Operands read left to right, as in Go.
type lanes struct {
	target
	width int // registers in a value
	index reg.Register
	bases map[string]operand.Mem
}

// elementwise returns a kernel that applies step to slices of 64-bit elements, width vectors at a
// time and then one. It covers the whole vectors in slices[0] and returns how many elements that was.
func elementwise(name, params string, slices []string, width int, step func(l lanes)) kernel {
	return kernel{name, "func(" + params + ") (done int)", func(t target) {
		t.Store(t.eachVector(slices, width, step), t.ReturnIndex(0))
	}}
}

// eachVector emits the loops of an elementwise kernel, and returns the index at which they stopped.
// A step may jump to the label "done".
func (t target) eachVector(slices []string, width int, step func(l lanes)) reg.Register {
	l := lanes{target: t, index: t.GP64(), bases: map[string]operand.Mem{}}
	for _, name := range slices {
		l.bases[name] = t.base(name)
	}
	left := t.Load(t.Param(slices[0]).Len(), t.GP64())
	t.XORQ(l.index, l.index)
	loop := func(label, next string, width int) {
		l.width = width
		count := operand.U32(width * t.bytes / 8)
		t.Label(label)
		t.CMPQ(left, count)
		t.JL(operand.LabelRef(next))
		step(l)
		t.ADDQ(count, l.index)
		t.SUBQ(count, left)
		t.JMP(operand.LabelRef(label))
	}
	if !t.isAVX512() {
		width = min(width, 2) // AVX2 has half the registers
	}
	loop("several", "single", width)
	loop("single", "done", 1)
	t.Label("done")
	return l.index
}

// each returns a fresh value, whose i-th register emit sets.
func (l lanes) each(emit func(i int, out reg.VecVirtual)) value {
	v := make(value, l.width)
	for i := range v {
		v[i] = l.vector()
		emit(i, v[i])
	}
	return v
}

func (l lanes) address(slice string, i int) operand.Mem {
	return l.bases[slice].Idx(l.index, 8).Offset(i * l.bytes)
}

func (l lanes) load(slice string) value {
	return l.each(func(i int, out reg.VecVirtual) { l.VMOVUPD(l.address(slice, i), out) })
}

func (l lanes) store(slice string, v value) {
	for i, r := range v {
		l.VMOVUPD(r, l.address(slice, i))
	}
}

// broadcast returns the eight bytes at an address in every lane. Its registers are all one.
func (l lanes) broadcast(at operand.Mem) value {
	r := l.vector()
	l.VBROADCASTSD(at, r)
	v := make(value, l.width)
	for i := range v {
		v[i] = r
	}
	return v
}

func (l lanes) bits(b uint64) value    { return l.broadcast(l.literal(b)) }
func (l lanes) number(x float64) value { return l.bits(math.Float64bits(x)) }

// param returns a float64 parameter in every lane.
func (l lanes) param(name string) value {
	p, err := l.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return l.broadcast(p.Addr)
}

func (l lanes) binary(instruction func(...operand.Op), a, b value) value {
	return l.each(func(i int, out reg.VecVirtual) { instruction(b[i], a[i], out) })
}

func (l lanes) add(a, b value) value      { return l.binary(l.VADDPD, a, b) }
func (l lanes) sub(a, b value) value      { return l.binary(l.VSUBPD, a, b) }
func (l lanes) mul(a, b value) value      { return l.binary(l.VMULPD, a, b) }
func (l lanes) div(a, b value) value      { return l.binary(l.VDIVPD, a, b) }
func (l lanes) and(a, b value) value      { return l.binary(l.VANDPD, a, b) }
func (l lanes) or(a, b value) value       { return l.binary(l.VORPD, a, b) }
func (l lanes) xor(a, b value) value      { return l.binary(l.VXORPD, a, b) }
func (l lanes) addWords(a, b value) value { return l.binary(l.VPADDQ, a, b) }

// lesser is a if a < b and otherwise b; greater is a if a > b and otherwise b.
func (l lanes) lesser(a, b value) value  { return l.binary(l.VMINPD, a, b) }
func (l lanes) greater(a, b value) value { return l.binary(l.VMAXPD, a, b) }

func (l lanes) sqrt(a value) value {
	return l.each(func(i int, out reg.VecVirtual) { l.VSQRTPD(a[i], out) })
}

func (l lanes) shiftLeft(a value, n uint8) value {
	return l.each(func(i int, out reg.VecVirtual) { l.VPSLLQ(operand.U8(n), a[i], out) })
}

func (l lanes) shiftRight(a value, n uint8) value {
	return l.each(func(i int, out reg.VecVirtual) { l.VPSRLQ(operand.U8(n), a[i], out) })
}

func (l lanes) copy(a value) value {
	return l.each(func(i int, out reg.VecVirtual) { l.VMOVAPD(a[i], out) })
}

// fused overwrites a, which must not be a broadcast, with the result of a fused multiply-add.
func (l lanes) fused(instruction func(...operand.Op), a, b, c value) value {
	for i := range a {
		instruction(c[i], b[i], a[i])
	}
	return a
}

// mulAdd, mulSub, addMul and subMul give a·b + c, a·b - c, a + b·c and a - b·c, rounded once.
// They overwrite a.
func (l lanes) mulAdd(a, b, c value) value { return l.fused(l.VFMADD213PD, a, b, c) }
func (l lanes) mulSub(a, b, c value) value { return l.fused(l.VFMSUB213PD, a, b, c) }
func (l lanes) addMul(a, b, c value) value { return l.fused(l.VFMADD231PD, a, b, c) }
func (l lanes) subMul(a, b, c value) value { return l.fused(l.VFNMADD231PD, a, b, c) }

// horner evaluates at z the polynomial whose coefficients are the named array of package kernel.
func (l lanes) horner(z value, series string, terms int) value {
	coefficient := func(k int) operand.Mem { return variable(series).Offset(8 * k) }
	p := l.each(func(_ int, out reg.VecVirtual) { l.VBROADCASTSD(coefficient(terms-1), out) })
	for k := terms - 2; k >= 0; k-- {
		l.mulAdd(p, z, l.broadcast(coefficient(k)))
	}
	return p
}
