package main

import "github.com/reclaim-figures/reclaim/internal/kernel/approx"

// softplusKernels follow kernel's softplusPortable operation for operation. They are two, because a
// processor cannot look far enough ahead to overlap chains as long as both together.
func softplusKernels() []kernel {
	return elementwiseKernels(
		elementwise{
			name: "decay", parameters: "z, decay []float32, toBase2 float32",
			precision: single, width: 6, step: decay,
		},
		elementwise{
			name: "softplus", parameters: "z, slope []float32, inverseBeta float32",
			precision: single, width: 6, step: softplus,
		},
	)
}

func decay(e elements) {
	t := e.mul(e.abs(e.get("z")), e.parameter("toBase2"))
	t = e.lesser(t, e.number(approx.SoftplusCap))
	rounder := e.number(approx.Rounder32)
	whole := e.add(t, rounder)
	r := e.sub(e.sub(whole, rounder), t)
	e.put("decay", e.binary(e.horner(r, approx.Exp2[:]), minusInteger, e.shifted(whole, shiftLeft, 23)))
}

// softplus finds the decay in slope.
func softplus(e elements) {
	decay := e.get("slope")
	z, one, zero := e.get("z"), e.number(1), e.everywhere(e.zero())
	e.put("slope", e.div(e.where(z, below, zero, decay, one), e.add(one, decay)))
	value := e.greater(zero, z) // keeps a NaN
	e.addProduct(value, e.horner(decay, approx.Log1p[:]), e.mul(decay, e.parameter("inverseBeta")))
	e.put("z", value)
}
