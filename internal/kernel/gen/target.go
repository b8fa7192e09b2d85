package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A kernel is one routine, written once for every target.
type kernel struct {
	name      string
	signature string         // as in Go: "func(dst, x []float64) (done int)"
	body      func(t target) // ends by falling through to the frame's VZEROUPPER and RET
}

// A target emits instructions, through avo, for one instruction set.
type target struct {
	*build.Context
	bytes    int                    // in one vector: 32 for AVX2, 64 for AVX-512
	literals map[uint64]operand.Mem // the constants of the file being written
}

func (t target) isAVX512() bool { return t.bytes == 64 }

// vector returns a fresh vector register.
func (t target) vector() reg.VecVirtual {
	if t.isAVX512() {
		return t.ZMM()
	}
	return t.YMM()
}

// base returns the address of the first element of a slice parameter.
func (t target) base(param string) operand.Mem {
	return operand.Mem{Base: t.Load(t.Param(param).Base(), t.GP64())}
}

// literal returns the address of eight constant bytes.
func (t target) literal(bits uint64) operand.Mem {
	if _, ok := t.literals[bits]; !ok {
		t.literals[bits] = t.ConstData(fmt.Sprintf("x%016x", bits), operand.U64(bits))
	}
	return t.literals[bits]
}

// variable returns the address of a package-level variable of package kernel, so that the assembly
// and its twin can share one table.
func variable(name string) operand.Mem {
	return operand.NewDataAddr(operand.Symbol{Name: "·" + name}, 0)
}
