package kernel

import "math"

// softplusCap bounds β|z|/ln 2. Past it the curve is within 2⁻³⁶ of its asymptotes, and stopping
// there keeps products of three saturated values clear of the slow subnormal range.
const softplusCap = 36

// rounder32 rounds a small float32 to an integer when added, and leaves that in the low bits.
const rounder32 = 0x1.8p23

// softplusTable holds the numbers that Softplus needs, in the order that the assembly reads them.
type softplusTable struct {
	toBase2, inverseBeta float32
	cap, rounder, one    float32
	exp2                 [5]float32 // (2^r - 1)/r on [-1/2, 1/2], highest power first
	log1p                [9]float32 // ln(1+e)/e on [0, 1], highest power first
}

// Softplus replaces each z by ln(1 + exp(βz))/β and stores the derivative in slope, both to a
// relative error of 4e-7 (1 + |βz|) while βz > -24.
func Softplus(z, slope []float32, beta float64) {
	slope = slope[:len(z):len(slope)]
	table := softplusTable{
		toBase2: float32(beta * math.Log2E), inverseBeta: float32(1 / beta),
		cap: softplusCap, rounder: rounder32, one: 1,
		exp2:  [...]float32{0.0013264727, 0.009671513, 0.055507336, 0.24022242, 0.693147},
		log1p: [...]float32{0.005232688, -0.029505214, 0.07822591, -0.13663243, 0.19106005, -0.24842982, 0.33319098, -0.49999493, 0.99999994},
	}
	if level == portable {
		for i := range z {
			z[i], slope[i] = table.softplusTwin(z[i])
		}
		return
	}
	if done := softplusVector(z, slope, &table.toBase2); done < len(z) {
		var lastZ, lastSlope [16]float32 // a whole vector costs less than one call of the twin
		copy(lastZ[:], z[done:])
		softplusVector(lastZ[:], lastSlope[:], &table.toBase2)
		copy(z[done:], lastZ[:])
		copy(slope[done:], lastSlope[:])
	}
}

// softplusTwin works with e = exp(-β|z|), which cannot overflow.
func (c *softplusTable) softplusTwin(z float32) (value, slope float32) {
	t := float32(math.Float32frombits(math.Float32bits(z)&^(1<<31)) * c.toBase2)
	if !(t < c.cap) {
		t = c.cap
	}
	whole := t + c.rounder
	r := (whole - c.rounder) - t
	power := fma32(horner32(c.exp2[:], r), r, 1)
	e := math.Float32frombits(math.Float32bits(power) - math.Float32bits(whole)<<23)

	ramp, numerator := z, float32(1)
	if z < 0 {
		ramp, numerator = 0, e
	}
	return fma32(horner32(c.log1p[:], e), e*c.inverseBeta, ramp), numerator / (1 + e)
}

func horner32(coefficients []float32, x float32) float32 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = fma32(sum, x, c)
	}
	return sum
}
