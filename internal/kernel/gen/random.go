package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const generators = 16 // in a bank

func randomKernels() []kernel {
	return []kernel{
		{"xoshiro", "func(bank *[4][16]uint64, words []uint64)", xoshiro},
		elementwise("boxMullerPolar", "x, y []float64, radius, angle []uint64", []string{"x", "y", "radius", "angle"}, 4, boxMullerPolar),
		elementwise("boxMullerCartesian", "x, y []float64, angle []uint64", []string{"x", "y", "angle"}, 4, boxMullerCartesian),
		elementwise("narrow", "dst []float32, x []float64", []string{"x", "dst"}, 4, narrow),
		elementwise("uniforms", "dst []float64, words []uint64", []string{"dst", "words"}, 4, func(l lanes) {
			l.store("dst", l.mulAdd(l.oneToTwo(l.load("words")), l.number(2), l.number(-3)))
		}),
		elementwise("signs", "dst []float64, words []uint64", []string{"dst", "words"}, 4, func(l lanes) {
			l.store("dst", l.or(l.and(l.load("words"), l.bits(signBit)), l.number(1)))
		}),
	}
}

// xoshiro keeps two vectors of generators in registers, so AVX2 passes over the words twice.
func xoshiro(t target) {
	bank := operand.Mem{Base: t.Load(t.Param("bank"), t.GP64())}
	length := t.Load(t.Param("words").Len(), t.GP64())
	l := lanes{target: t, width: 2, index: t.GP64(), bases: map[string]operand.Mem{"words": t.base("words")}}
	for pass, label := range []string{"first", "second"}[:generators*8/(2*t.bytes)] {
		first := pass * generators / 2
		home := func(word, i int) operand.Mem { return bank.Offset(8*(word*generators+first) + i*t.bytes) }
		var s [4]value
		for j := range s {
			s[j] = l.each(func(i int, out reg.VecVirtual) { t.VMOVUPD(home(j, i), out) })
		}
		t.MOVQ(operand.U32(first), l.index)
		t.JMP(operand.LabelRef(label + "Test"))
		t.Label(label)
		l.store("words", l.addWords(l.rotateLeft(l.addWords(s[0], s[3]), 23), s[0]))
		shifted := l.shiftLeft(s[1], 17)
		l.xorInto(s[3], s[1])
		l.xorBothInto(s[1], s[2], s[0])
		l.xorBothInto(s[2], s[0], shifted)
		l.xorInto(s[0], s[3])
		l.rotateLeft(s[3], 45)
		t.ADDQ(operand.U8(generators), l.index)
		t.Label(label + "Test")
		t.CMPQ(l.index, length)
		t.JL(operand.LabelRef(label))
		for j := range s {
			for i, r := range s[j] {
				t.VMOVUPD(r, home(j, i))
			}
		}
	}
}

// rotateLeft rotates a in place.
func (l lanes) rotateLeft(a value, n uint8) value {
	for _, r := range a {
		if l.isAVX512() {
			l.VPROLQ(operand.U8(n), r, r)
			continue
		}
		low := l.vector()
		l.VPSRLQ(operand.U8(64-n), r, low)
		l.VPSLLQ(operand.U8(n), r, r)
		l.VORPD(low, r, r)
	}
	return a
}

func (l lanes) xorInto(a, b value) {
	for i := range a {
		l.VXORPD(b[i], a[i], a[i])
	}
}

func (l lanes) xorBothInto(a, b, c value) {
	if !l.isAVX512() {
		l.xorInto(a, b)
		l.xorInto(a, c)
		return
	}
	for i := range a {
		l.VPTERNLOGQ(operand.U8(0x96), c[i], b[i], a[i])
	}
}

// Box-Muller takes two passes, because one chain of that length is more than a processor can look
// past. The first leaves the squared radius in x and the reduced angle in y.
func boxMullerPolar(l lanes) {
	log := l.logOfParts(l.splitNormal(l.sub(l.number(2), l.oneToTwo(l.load("radius")))))
	l.store("y", l.mul(l.sub(l.oneToTwo(l.load("angle")), l.number(1.5)), l.number(math.Pi/2)))
	l.store("x", l.mul(log, l.number(-2)))
}

func boxMullerCartesian(l lanes) {
	r := l.sqrt(l.load("x"))
	sin, cos := l.sincosSmall(l.load("y"))
	angle := l.load("angle")
	sin, cos = l.swapIfOdd(angle, sin, cos)
	r = l.negateIfSecondBit(angle, r)
	l.store("x", l.mul(r, cos))
	l.store("y", l.mul(r, sin))
}

func narrow(l lanes) {
	for i, wide := range l.load("x") {
		half := wide.AsY()
		if l.isAVX512() {
			l.VCVTPD2PS(wide, half)
		} else {
			half = wide.AsX()
			l.VCVTPD2PSY(wide, half)
		}
		l.VMOVUPS(half, l.bases["dst"].Idx(l.index, 4).Offset(i*l.bytes/2))
	}
}
