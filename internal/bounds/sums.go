package bounds

// Sums holds the running sums of (13) and (17), taken term by term as the paper writes them. It
// is the slow way to C_N, and so a check on Exit.
type Sums struct {
	basin   Basin
	growth  float64 // b_{n+1}
	rates   float64 // the sum of a_j/b_{j+1} over j ≤ n
	squares float64 // the sum of a_j²/b_{j+1} over j ≤ n
}

// Sums returns the sums after each of the given numbers of steps n, which must ascend.
func (b Basin) Sums(s Schedule, after ...int) []Sums {
	all := make([]Sums, len(after))
	sums, n := Sums{basin: b, growth: 1}, 1
	for i, last := range after {
		for ; n <= last; n++ {
			a := s.At(n)
			sums.growth *= 1 + square(b.Lipschitz*a)
			sums.rates += a / sums.growth
			sums.squares += square(a) / sums.growth
		}
		all[i] = sums
	}
	return all
}

// lyapunov is V_1(x_1) of (35b).
func (s Sums) lyapunov() float64 {
	return square(s.basin.Dist) + float64(s.basin.variance()*s.squares)
}

// Exit is C_{n+1}.
func (s Sums) Exit() float64 { return s.growth * s.lyapunov() / square(s.basin.Radius) }

// Concentration is the right side of (17): a bound on the chance that h(x_j) > epsilon for every
// j ≤ n, or that the path leaves the basin.
func (s Sums) Concentration(epsilon float64) float64 {
	return s.lyapunov()/(2*epsilon*s.rates) + s.Exit()
}
