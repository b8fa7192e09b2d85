package kernel

import (
	"math"
	"math/big"
	"sync"
)

// Reference values come from Taylor series in math/big, and share nothing with the package.

const preciseBits = 200

func precise(x float64) *big.Float { return new(big.Float).SetPrec(preciseBits).SetFloat64(x) }

func plus(a, b *big.Float) *big.Float  { return new(big.Float).Add(a, b) }
func minus(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return new(big.Float).Quo(a, b) }

// taylorSums returns, for j = 0..3, the sum of x^k/k! over the positive k ≡ j mod 4, for |x| < 7.
func taylorSums(x *big.Float) [4]*big.Float {
	sums, term := [4]*big.Float{precise(0), precise(0), precise(0), precise(0)}, precise(1)
	for k := 1; k < 80; k++ {
		term.Quo(term.Mul(term, x), precise(float64(k)))
		sums[k%4].Add(sums[k%4], term)
	}
	return sums
}

// preciseExpm1 is for |x| < 1000.
func preciseExpm1(x *big.Float) *big.Float {
	s := taylorSums(over(x, precise(256)))
	e := plus(plus(s[0], s[1]), plus(s[2], s[3]))
	for range 8 {
		e = times(e, plus(e, precise(2)))
	}
	return e
}

func preciseExp(x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return over(precise(1), preciseExp(minus(precise(0), x)))
	}
	return plus(preciseExpm1(x), precise(1))
}

// preciseLog takes a Newton step from the standard library's value, which doubles its digits.
func preciseLog(x *big.Float) *big.Float {
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	rounded, _ := mantissa.Float64()
	guess := precise(math.Log(rounded) + float64(exponent)*math.Ln2)
	for range 2 {
		guess = plus(guess, minus(over(x, preciseExp(guess)), precise(1)))
	}
	return guess
}

// preciseTurn is 2π to 1400 bits, by the Gauss-Legendre iteration.
var preciseTurn = sync.OnceValue(func() *big.Float {
	long := func(x float64) *big.Float { return precise(x).SetPrec(1400) }
	a, b, t := long(1), long(0).Sqrt(long(0.5)), long(0.25)
	for i := range 12 {
		mean := over(plus(a, b), long(2))
		t = minus(t, times(long(float64(int(1)<<i)), times(minus(a, mean), minus(a, mean))))
		a, b = mean, long(0).Sqrt(times(a, b))
	}
	return over(times(plus(a, b), plus(a, b)), times(long(2), t))
})

func preciseSincos(x *big.Float) (sin, cos *big.Float) {
	turns, _ := over(x, preciseTurn()).Int(nil)
	s := taylorSums(minus(x, times(new(big.Float).SetInt(turns), preciseTurn())).SetPrec(preciseBits))
	return minus(s[1], s[3]), plus(precise(1), minus(s[0], s[2]))
}

// preciseAtan2 corrects the standard library's angle by the angle that is left over.
func preciseAtan2(y, x float64) *big.Float {
	guess := precise(math.Atan2(y, x))
	sin, cos := preciseSincos(guess)
	px, py := precise(x), precise(y)
	return plus(guess, over(minus(times(py, cos), times(px, sin)), plus(times(px, cos), times(py, sin))))
}

// ulpsFrom returns the error of got in units of the last place of want.
func ulpsFrom(got float64, want *big.Float) float64 {
	rounded, _ := want.Float64()
	if got == rounded {
		return 0
	}
	if math.IsNaN(got) || math.IsInf(rounded, 0) {
		return math.Inf(1)
	}
	size := math.Abs(rounded)
	ulps, _ := over(minus(precise(got), want), precise(math.Nextafter(size, math.Inf(1))-size)).Float64()
	return math.Abs(ulps)
}
