package kernel

import (
	"math"

	"github.com/reclaim-figures/reclaim/internal/kernel/approx"
)

// Softplus replaces each z by ln(1 + exp(βz))/β and stores the derivative in slope, both to a
// relative error of 4e-7 (1 + |βz|) while βz > -24.
func Softplus(z, slope []float32, beta float64) {
	slope = slope[:len(z):len(slope)]
	toBase2, inverseBeta := float32(beta*math.Log2E), float32(1/beta)
	if level == portable {
		for i := range z {
			z[i], slope[i] = softplusPortable(z[i], toBase2, inverseBeta)
		}
		return
	}
	if done := softplusWhole(z, slope, toBase2, inverseBeta); done < len(z) {
		var lastZ, lastSlope [16]float32 // a whole vector costs less than one number in Go
		copy(lastZ[:], z[done:])
		softplusWhole(lastZ[:], lastSlope[:], toBase2, inverseBeta)
		copy(z[done:], lastZ[:])
		copy(slope[done:], lastSlope[:])
	}
}

// softplusWhole does as many numbers as fill whole vectors.
func softplusWhole(z, slope []float32, toBase2, inverseBeta float32) (done int) {
	decayVector(z, slope, toBase2)
	return softplusVector(z, slope, inverseBeta)
}

// softplusPortable works with decay = exp(-β|z|) = 2^-t, which cannot overflow.
func softplusPortable(z, toBase2, inverseBeta float32) (value, slope float32) {
	size := math.Float32frombits(math.Float32bits(z) &^ (1 << 31))
	t := float32(size * toBase2)
	if !(t < approx.SoftplusCap) {
		t = approx.SoftplusCap
	}
	whole := t + approx.Rounder32
	fraction := (whole - approx.Rounder32) - t
	power := horner32(fraction, approx.Exp2[:])
	decay := math.Float32frombits(math.Float32bits(power) - math.Float32bits(whole)<<23)

	ramp, numerator := z, float32(1)
	if z < 0 {
		ramp, numerator = 0, decay
	}
	return fma32(horner32(decay, approx.Log1p[:]), decay*inverseBeta, ramp), numerator / (1 + decay)
}

// horner32 is horner in float32.
func horner32(x float32, c []float64) float32 {
	p := float32(c[len(c)-1])
	for i := len(c) - 2; i >= 0; i-- {
		p = fma32(p, x, float32(c[i]))
	}
	return p
}
