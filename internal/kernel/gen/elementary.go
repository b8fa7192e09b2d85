package main

import (
	"math"

	"github.com/mmcloughlin/avo/reg"
)

// These follow their namesakes in package kernel operation for operation.

const (
	signBit      = 1 << 63
	oneBits      = 0x3ff0000000000000
	halfRootBits = 0x3fe6a09e667f3bcd
	rounder      = 0x1.8p52
	halfPiHigh   = 0x1.921fb54442d18p0
	halfPiMid    = 0x1.1a62633145c07p-54
	halfPiLow    = math.Pi/2 - halfPiHigh - halfPiMid
)

func (l lanes) splitNormal(x value) (k, f value) {
	b := l.addWords(x, l.bits(oneBits-halfRootBits))
	f = l.sub(l.addWords(l.and(b, l.bits(1<<52-1)), l.bits(halfRootBits)), l.number(1))
	// Writing the exponent into the mantissa of 2^52 converts it, which AVX2 cannot do directly.
	return l.sub(l.or(l.shiftRight(b, 52), l.number(0x1p52)), l.number(0x1p52+1023)), f
}

func (l lanes) logOfParts(k, f value) value {
	s := l.div(f, l.add(f, l.number(2)))
	z := l.mul(s, s)
	p := l.mulSub(l.horner(z, "logSeries", 7), z, f)
	return l.mulAdd(k, l.number(math.Ln2), l.mulAdd(p, s, f))
}

func (l lanes) splitAngle(x value) (quarters, r value) {
	quarters = l.mulAdd(l.copy(x), l.number(2/math.Pi), l.number(rounder))
	k := l.sub(quarters, l.number(rounder))
	for _, part := range []float64{halfPiHigh, halfPiMid, halfPiLow} {
		l.addMul(x, k, l.number(-part))
	}
	return quarters, x
}

func (l lanes) sincosOfParts(quarters, r value) (sin, cos value) {
	sin, cos = l.sincosSmall(r)
	sin, cos = l.swapIfOdd(quarters, sin, cos)
	return l.negateIfSecondBit(quarters, sin), l.negateIfSecondBit(l.addWords(quarters, l.bits(1)), cos)
}

func (l lanes) sincosSmall(r value) (sin, cos value) {
	z := l.mul(r, r)
	sin = l.mulAdd(l.horner(z, "sinSeries", 6), l.mul(r, z), r)
	return sin, l.mulAdd(l.horner(z, "cosSeries", 7), z, l.number(1))
}

func (l lanes) swapIfOdd(word, a, b value) (value, value) {
	var masks []reg.Register
	blend := func(i int, even, odd, out reg.Register) { l.VBLENDVPD(masks[i], odd, even, out) }
	if l.isAVX512() {
		for i, one := range l.bits(1) {
			masks = append(masks, l.K())
			l.VPTESTMQ(one, word[i], masks[i])
		}
		blend = func(i int, even, odd, out reg.Register) {
			l.VMOVAPD(even, out)
			l.VMOVAPD(odd, masks[i], out)
		}
	} else {
		for _, sign := range l.shiftLeft(word, 63) {
			masks = append(masks, sign)
		}
	}
	return l.each(func(i int, out reg.VecVirtual) { blend(i, a[i], b[i], out) }),
		l.each(func(i int, out reg.VecVirtual) { blend(i, b[i], a[i], out) })
}

func (l lanes) negateIfSecondBit(word, x value) value {
	return l.xor(x, l.and(l.shiftLeft(word, 62), l.bits(signBit)))
}

func (l lanes) oneToTwo(word value) value { return l.or(l.shiftRight(word, 12), l.number(1)) }
