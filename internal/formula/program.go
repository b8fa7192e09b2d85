package formula

import (
	"math"

	"github.com/reclaim-figures/reclaim/internal/kernel"
)

// maxRegisters bounds the distinct subexpressions of a program, so that one point's fit on the stack.
const maxRegisters = 64

// A Program computes some Values. It is safe for concurrent use.
type Program struct {
	code      []instruction
	outputs   []uint8
	registers int // the first two hold x and y
}

// An instruction sets one register from registers a and b and the constants p and q.
// An opSincos also sets the register after it.
type instruction struct {
	op       op
	to, a, b uint8
	p, q     float64
}

// Compile returns the program that computes the outputs, and nothing that they do not need.
func Compile(outputs ...Value) *Program {
	p := &Program{registers: 2}
	known := map[instruction]uint8{}
	for _, v := range outputs {
		p.outputs = append(p.outputs, p.place(v.node, known))
	}
	return p
}

// place returns the register that holds n, adding whatever instructions that needs.
func (p *Program) place(n *node, known map[instruction]uint8) uint8 {
	switch {
	case n == nil || n.op == opX:
		return 0
	case n.op == opY:
		return 1
	case n.op == opCos:
		return p.place(n.a, known) + 1
	}
	in := instruction{op: n.op, a: p.place(n.a, known), b: p.place(n.b, known), p: n.p, q: n.q}
	if to, ok := known[in]; ok {
		return to
	}
	to := uint8(p.registers)
	known[in], in.to = to, to
	p.code = append(p.code, in)
	p.registers++
	if n.op == opSincos {
		p.registers++
	}
	if p.registers > maxRegisters {
		panic("formula: too many subexpressions")
	}
	return to
}

// At sets out[i] to the i-th output at (x, y).
func (p *Program) At(x, y float64, out []float64) {
	r := [maxRegisters]float64{x, y}
	for i := range p.code {
		in := &p.code[i]
		a, b, to := r[in.a], r[in.b], &r[in.to]
		switch in.op {
		case opConst:
			*to = in.p
		case opAdd:
			*to = a + b
		case opSub:
			*to = a - b
		case opMul:
			*to = a * b
		case opRatio:
			*to = kernel.Ratio(a, b)
		case opHypot:
			*to = kernel.Hypot(a, b)
		case opAffine:
			*to = math.FMA(a, in.p, in.q)
		case opClamp:
			*to = kernel.Clamp(a, in.p, in.q)
		case opLog:
			*to = kernel.FiniteLog(a)
		case opSincos:
			*to, r[in.to+1] = kernel.ModestSincos(a)
		}
	}
	for i, register := range p.outputs {
		out[i] = r[register]
	}
}

// Cost estimates the nanoseconds that a [Block] takes for one point, with vector instructions.
func (p *Program) Cost() float64 {
	total := 0.0
	for _, in := range p.code {
		switch in.op {
		case opConst:
		case opRatio, opHypot, opLog, opSincos:
			total += 0.25
		default:
			total += 0.05
		}
	}
	return total
}
