package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A precision holds what differs between the float32 and float64 forms of a kernel.
type precision struct {
	bits                int
	add, mul, broadcast func(...operand.Op)
	widen               func(...operand.Op) // loads a vector of float64
}

func (t target) precision(bits int) precision {
	if bits == 32 {
		return precision{bits, t.VADDPS, t.VMULPS, t.VBROADCASTSS, t.VCVTPS2PD}
	}
	return precision{bits, t.VADDPD, t.VMULPD, t.VBROADCASTSD, t.VMOVUPD}
}

// vectorKernels are the operations that optimisers apply to whole points, in both precisions.
func vectorKernels() (kernels []kernel) {
	for _, bits := range []int{32, 64} {
		add := func(name, signature string, body func(target, precision)) {
			kernels = append(kernels, kernel{fmt.Sprint(name, bits), fmt.Sprintf(signature, bits),
				func(t target) { body(t, t.precision(bits)) }})
		}
		add("dot", "func(x, y []float%d) (sum float64)", dot)
		add("combine", "func(dst, x, y []float%[1]d, a, b float%[1]d) (done int)", combine)
		add("rescale", "func(dst []float%[1]d, a float%[1]d) (done int)", rescale)
		add("hadamard", "func(dst, x, y []float%d) (done int)", hadamard)
	}
	return kernels
}

func combine(t target, p precision) {
	x, y, a, b := t.base("x"), t.base("y"), t.spread(p, "a"), t.spread(p, "b")
	t.fill(p, func(at func(operand.Mem) operand.Mem, out reg.VecVirtual) {
		second := t.vector()
		p.mul(at(x), a, out)
		p.mul(at(y), b, second)
		p.add(second, out, out)
	})
}

func rescale(t target, p precision) {
	x, a := t.base("dst"), t.spread(p, "a")
	t.fill(p, func(at func(operand.Mem) operand.Mem, out reg.VecVirtual) { p.mul(at(x), a, out) })
}

func hadamard(t target, p precision) {
	x, y := t.base("x"), t.base("y")
	t.fill(p, func(at func(operand.Mem) operand.Mem, out reg.VecVirtual) {
		t.VMOVUPS(at(x), out)
		p.mul(at(y), out, out)
	})
}

// fill stores what compute gives in each whole vector of dst, and returns how many elements that was.
func (t target) fill(p precision, compute func(at func(operand.Mem) operand.Mem, out reg.VecVirtual)) {
	dst, size := t.base("dst"), p.bits/8
	done := t.sweep("dst", t.bytes/size, []int{4, 1}, func(index reg.Register, vectors int) {
		for v := range vectors {
			at := func(m operand.Mem) operand.Mem { return m.Idx(index, uint8(size)).Offset(v * t.bytes) }
			out := t.vector()
			compute(at, out)
			t.VMOVUPS(out, at(dst))
		}
	})
	t.Store(done, t.ReturnIndex(0))
}

// dot takes a multiple of 32 elements, in 32 lanes of float64.
func dot(t target, p precision) {
	const dotLanes = 32
	x, y, size, perVector := t.base("x"), t.base("y"), p.bits/8, t.bytes/8
	sums := t.zeroed(dotLanes / perVector)
	t.sweep("x", dotLanes, []int{1}, func(index reg.Register, _ int) {
		for v, sum := range sums {
			a, b := t.vector(), t.vector()
			p.widen(x.Idx(index, uint8(size)).Offset(v*perVector*size), a)
			p.widen(y.Idx(index, uint8(size)).Offset(v*perVector*size), b)
			t.VMULPD(b, a, a)
			t.VADDPD(a, sum, sum)
		}
	})
	t.Store(t.foldLanes(sums), t.ReturnIndex(0))
}
