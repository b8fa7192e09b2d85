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
		elementwise("boxMuller", "x, y []float64, radius, angle []uint64", []string{"x", "y", "radius", "angle"}, 4, boxMuller),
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
		shifted, db := l.shiftLeft(s[1], 17), l.xor(s[3], s[1])
		l.xorInto(s[1], s[2], s[0])
		l.xorInto(s[2], s[0], shifted)
		for i := range db {
			t.VXORPD(db[i], s[0][i], s[0][i])
		}
		for i, r := range l.rotateLeft(db, 45) {
			t.VMOVAPD(r, s[3][i])
		}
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

func (l lanes) rotateLeft(a value, n uint8) value {
	if l.isAVX512() {
		return l.each(func(i int, out reg.VecVirtual) { l.VPROLQ(operand.U8(n), a[i], out) })
	}
	return l.or(l.shiftLeft(a, n), l.shiftRight(a, 64-n))
}

// xorInto sets a to a ^ b ^ c.
func (l lanes) xorInto(a, b, c value) {
	for i := range a {
		if l.isAVX512() {
			l.VPTERNLOGQ(operand.U8(0x96), c[i], b[i], a[i])
		} else {
			l.VXORPD(b[i], a[i], a[i])
			l.VXORPD(c[i], a[i], a[i])
		}
	}
}

func boxMuller(l lanes) {
	log := l.logOfParts(l.splitNormal(l.sub(l.number(2), l.oneToTwo(l.load("radius")))))
	r := l.sqrt(l.mul(log, l.number(-2)))
	angle := l.load("angle")
	sin, cos := l.sincosSmall(l.mul(l.sub(l.oneToTwo(angle), l.number(1.5)), l.number(math.Pi/2)))
	sin, cos = l.swapIfOdd(angle, sin, cos)
	r = l.negateIfSecondBit(angle, r)
	l.store("x", l.mul(r, cos))
	l.store("y", l.mul(r, sin))
}
