package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Predicates of VCMPPD. Both hold when an operand is NaN.
const (
	notEqual  = operand.U8(4)
	notAtMost = operand.U8(6)
)

// blockKernels are the float64 primitives that landscapes and ensembles are made of.
func blockKernels() []kernel {
	binary := func(name string, op func(l lanes, a, b value) value) kernel {
		return elementwise(name, "dst, a, b []float64", []string{"dst", "a", "b"}, 4, func(l lanes) {
			l.store("dst", op(l, l.load("a"), l.load("b")))
		})
	}
	return []kernel{
		binary("blockAdd", lanes.add),
		binary("blockSub", lanes.sub),
		binary("blockMul", lanes.mul),
		binary("blockMin", lanes.lesser),
		binary("blockRatio", lanes.ratio),
		binary("blockHypot", lanes.hypot),
		elementwise("blockAffine", "dst, x []float64, a, b float64", []string{"dst", "x"}, 4, func(l lanes) {
			l.store("dst", l.mulAdd(l.load("x"), l.param("a"), l.param("b")))
		}),
		elementwise("blockClamp", "dst, x []float64, low, high float64", []string{"dst", "x"}, 4, func(l lanes) {
			l.store("dst", l.lesser(l.param("high"), l.greater(l.param("low"), l.load("x"))))
		}),
		elementwise("blockLog", "dst, x []float64", []string{"dst", "x"}, 4, func(l lanes) {
			l.store("dst", l.logOfParts(l.splitNormal(l.greater(l.load("x"), l.number(0x1p-1022)))))
		}),
		elementwise("blockSincos", "sin, cos, x []float64", []string{"sin", "cos", "x"}, 4, func(l lanes) {
			sin, cos := l.sincosOfParts(l.splitAngle(l.load("x")))
			l.store("sin", sin)
			l.store("cos", cos)
		}),
		elementwise("blockDescend", "x, y, rho, radial, swirl, noiseX, noiseY []float64, step, scale float64",
			[]string{"x", "y", "rho", "radial", "swirl", "noiseX", "noiseY"}, 2, descend),
		elementwise("blockWithin", "x, limit []float64", []string{"x", "limit"}, 4, within),
	}
}

// ratio is a/b, or zero where b is zero.
func (l lanes) ratio(a, b value) value {
	zero := l.number(0)
	return l.each(func(i int, out reg.VecVirtual) {
		if l.isAVX512() {
			mask := l.K()
			l.VCMPPD(notEqual, zero[i], b[i], mask)
			l.VDIVPD_Z(b[i], a[i], mask, out)
			return
		}
		mask := l.vector()
		l.VCMPPD(notEqual, zero[i], b[i], mask)
		l.VDIVPD(b[i], a[i], out)
		l.VANDPD(mask, out, out)
	})
}

func descend(l lanes) {
	x, y, radial, swirl := l.load("x"), l.load("y"), l.load("radial"), l.load("swirl")
	scale := l.param("scale")
	gx := l.subMul(l.addMul(l.mul(l.load("noiseX"), scale), radial, x), swirl, y)
	gy := l.addMul(l.addMul(l.mul(l.load("noiseY"), scale), radial, y), swirl, x)
	step := l.param("step")
	l.store("x", l.subMul(x, step, gx))
	l.store("y", l.subMul(y, step, gy))
	l.store("rho", l.hypot(x, y))
}

func (l lanes) hypot(a, b value) value { return l.sqrt(l.mulAdd(a, a, l.mul(b, b))) }

// within stops at the first vectors in which some |x| is not at most its limit.
func within(l lanes) {
	size, limit := l.and(l.load("x"), l.bits(signBit-1)), l.load("limit")
	var found reg.Register
	for i := range size {
		var beyond reg.Register = l.vector()
		or := func() { l.VORPD(beyond, found, found) }
		if l.isAVX512() {
			beyond, or = l.K(), func() { l.KORB(beyond, found, found) }
		}
		l.VCMPPD(notAtMost, limit[i], size[i], beyond)
		if i == 0 {
			found = beyond
		} else {
			or()
		}
	}
	if l.isAVX512() {
		l.KORTESTB(found, found)
	} else {
		l.VTESTPD(found, found)
	}
	l.JNE(operand.LabelRef("done"))
}
