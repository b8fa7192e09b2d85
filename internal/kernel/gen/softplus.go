package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Places in kernel's softplusTable.
const (
	toBase2At = iota
	inverseBetaAt
	capAt
	rounderAt
	oneAt
	exp2At
	log1pAt  = exp2At + 5
	tableEnd = log1pAt + 9
)

func softplusKernels() []kernel {
	return []kernel{{"softplus", "func(z, slope []float32, table *float32) (done int)", func(t target) {
		z, slope, table := t.base("z"), t.base("slope"), operand.Mem{Base: t.integer("table")}
		counts := []int{6, 1}
		if !t.isAVX512() {
			counts[0] = 3
		}
		done := t.sweep("z", t.bytes/4, counts, func(index reg.Register, vectors int) {
			softplus(lanes{target: t, width: vectors}, z.Idx(index, 4), slope.Idx(index, 4), table)
		})
		t.Store(done, t.ReturnIndex(0))
	}}}
}

// softplus follows softplusTwin operation for operation.
func softplus(l lanes, zAt, slopeAt, table operand.Mem) {
	constant := func(at operand.Mem) value {
		r := l.vector()
		l.VBROADCASTSS(at, r)
		v := make(value, l.width)
		for i := range v {
			v[i] = r
		}
		return v
	}
	number := func(place int) value { return constant(table.Offset(4 * place)) }
	horner := func(from, to int, x value) value {
		sum := l.each(func(_ int, out reg.VecVirtual) { l.VBROADCASTSS(table.Offset(4*from), out) })
		for place := from + 1; place < to; place++ {
			l.fused(l.VFMADD213PS, sum, x, number(place))
		}
		return sum
	}
	z := l.each(func(i int, out reg.VecVirtual) { l.VMOVUPS(zAt.Offset(i*l.bytes), out) })

	t := l.binary(l.VMULPS, l.and(z, constant(l.literal(1<<31-1))), number(toBase2At))
	t = l.binary(l.VMINPS, t, number(capAt))
	rounder := number(rounderAt)
	whole := l.binary(l.VADDPS, t, rounder)
	r := l.binary(l.VSUBPS, l.binary(l.VSUBPS, whole, rounder), t)
	power := l.fused(l.VFMADD213PS, horner(exp2At, log1pAt, r), r, number(oneAt))
	exponent := l.each(func(i int, out reg.VecVirtual) { l.VPSLLD(operand.U8(23), whole[i], out) })
	e := l.binary(l.VPSUBD, power, exponent)

	one, zero := number(oneAt), l.zeroed(1)[0]
	for i := range z {
		numerator, denominator := l.vector(), l.vector()
		l.VADDPS(one[i], e[i], denominator)
		l.whereNegative(z[i], zero, e[i], one[i], numerator)
		l.VDIVPS(denominator, numerator, numerator)
		l.VMOVUPS(numerator, slopeAt.Offset(i*l.bytes))
		l.VMAXPS(z[i], zero, z[i]) // keeps a NaN
	}
	values := l.fused(l.VFMADD213PS, horner(log1pAt, tableEnd, e), l.binary(l.VMULPS, e, number(inverseBetaAt)), z)
	for i, v := range values {
		l.VMOVUPS(v, zAt.Offset(i*l.bytes))
	}
}

// whereNegative sets out to yes in the float32 lanes where x < 0, and to no in the others.
func (t target) whereNegative(x, zero, yes, no, out reg.VecVirtual) {
	const less = operand.U8(1)
	if t.isAVX512() {
		mask := t.K()
		t.VCMPPS(less, zero, x, mask)
		t.VMOVAPS(no, out)
		t.VMOVAPS(yes, mask, out)
		return
	}
	t.VCMPPS(less, zero, x, out)
	t.VBLENDVPS(out, yes, no, out)
}
