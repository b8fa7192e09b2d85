package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// integer returns a register that holds an int or pointer parameter.
func (t target) integer(param string) reg.Register { return t.Load(t.Param(param), t.GP64()) }

// argument returns where a scalar parameter lies in memory.
func (t target) argument(param string) operand.Mem {
	p, err := t.Param(param).Resolve()
	if err != nil {
		panic(err)
	}
	return p.Addr
}

// spread returns a vector that holds a float parameter in every lane.
func (t target) spread(p precision, param string) reg.VecVirtual {
	v := t.vector()
	p.broadcast(t.argument(param), v)
	return v
}

// duplicate returns a fresh register with the value of r.
func (t target) duplicate(r reg.Register) reg.Register {
	twin := t.GP64()
	t.MOVQ(r, twin)
	return twin
}

// zeroed returns n vectors of zeros.
func (t target) zeroed(n int) value {
	v := make(value, n)
	for i := range v {
		v[i] = t.vector()
		t.VXORPS(v[i], v[i], v[i])
	}
	return v
}

// countUp emits a loop that runs for index = 0, step, ... while index < limit, and at least once.
func (t target) countUp(label string, limit operand.Op, step int, body func(index reg.Register)) {
	index := t.GP64()
	t.XORQ(index, index)
	t.Label(label)
	body(index)
	t.ADDQ(operand.U32(step), index)
	t.CMPQ(index, limit)
	t.JL(operand.LabelRef(label))
}

// sweep emits one loop for each of counts, which takes so many units of a slice at a time while
// they last. It returns the index reached.
func (t target) sweep(slice string, unit int, counts []int, body func(index reg.Register, count int)) reg.Register {
	index, left := t.GP64(), t.Load(t.Param(slice).Len(), t.GP64())
	t.XORQ(index, index)
	for _, count := range counts {
		t.consume(fmt.Sprint("by", count), left, unit*count, func() {
			body(index, count)
			t.ADDQ(operand.U32(unit*count), index)
		})
	}
	return index
}

// consume emits a loop that runs body and takes step from left, for as long as left holds that much.
func (t target) consume(label string, left reg.Register, step int, body func()) {
	t.JMP(operand.LabelRef(label + "_test"))
	t.Label(label)
	body()
	t.SUBQ(operand.U32(step), left)
	t.Label(label + "_test")
	t.CMPQ(left, operand.U32(step))
	t.JGE(operand.LabelRef(label))
}

// foldLanes follows its namesake in package kernel, and returns the sum in a low lane.
func (t target) foldLanes(v value) reg.Register {
	for ; len(v) > 1; v = v[:len(v)/2] {
		for i, upper := range v[len(v)/2:] {
			t.VADDPD(upper, v[i], v[i])
		}
	}
	sum, upper := v[0], t.vector()
	if t.isAVX512() {
		t.VEXTRACTF64X4(operand.U8(1), sum, upper.AsY())
		t.VADDPD(upper.AsY(), sum.AsY(), sum.AsY())
		t.VEXTRACTF64X2(operand.U8(1), sum.AsY(), upper.AsX())
	} else {
		t.VEXTRACTF128(operand.U8(1), sum, upper.AsX())
	}
	t.VADDPD(upper.AsX(), sum.AsX(), sum.AsX())
	t.VUNPCKHPD(sum.AsX(), sum.AsX(), upper.AsX())
	t.VADDSD(upper.AsX(), sum.AsX(), sum.AsX())
	return sum.AsX()
}
