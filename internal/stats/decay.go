package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/reclaim-figures/reclaim/internal/rng"
)

const (
	refits = 200
	// With fewer paths than this behind a mean, its error is too skewed for the interval's level.
	leastPaths = 30
)

// A Group is the sum, at each checkpoint, of a non-negative quantity over some whole paths.
// Keeping groups of a few paths, not the paths, bounds the memory of a large ensemble.
type Group struct {
	Paths int
	Sums  []float64
}

// Means is the mean over all the paths at each checkpoint. Its interval is normal on the
// logarithmic scale, so it stays positive; it is the point itself where the mean is 0.
func Means(groups []Group, alpha float64) []Interval {
	means := make([]Interval, len(groups[0].Sums))
	z := distuv.UnitNormal.Quantile(1 - alpha/2)
	for k := range means {
		var sum, paths, squares float64
		for _, g := range groups {
			sum, paths = sum+g.Sums[k], paths+float64(g.Paths)
		}
		mean, factor := sum/paths, 1.0
		for _, g := range groups {
			residual := (g.Sums[k] - mean*float64(g.Paths)) / sum
			squares += residual * residual
		}
		if n := float64(len(groups)); n > 1 && sum > 0 {
			factor = math.Exp(z * math.Sqrt(squares*n/(n-1)))
		}
		means[k] = Interval{Value: mean, Low: mean / factor, High: mean * factor}
	}
	return means
}

// Decay is minus the least-squares slope of the logarithm of the mean against x, which has an
// entry for each checkpoint: ln n for a power law, n for a geometric one.
//
// The checkpoints of a path are correlated, so the interval comes from the spread of refits that
// resample whole groups of paths. It misses with probability about alpha, and is unbounded if a
// mean rests on too few paths. Where a mean is 0 there is no slope, and the value is NaN.
func Decay(x []float64, groups []Group, alpha float64, stream *rng.Stream) Interval {
	sums := make([]float64, len(x))
	// The number of paths divides every mean alike, so sums have the same slope as means.
	fit := func(pick func(i int) int) float64 {
		clear(sums)
		for i := range groups {
			floats.Add(sums, groups[pick(i)].Sums)
		}
		_, slope := stat.LinearRegression(x, Logs(sums), nil, false)
		return -slope
	}
	rate := fit(func(i int) int { return i })
	if math.IsNaN(rate) || math.IsInf(rate, 0) {
		return Unbounded(math.NaN())
	}
	if len(x) < 3 || effectiveSize(groups) < leastPaths {
		return Unbounded(rate)
	}
	rates := make([]float64, refits)
	for i := range rates {
		rates[i] = fit(func(int) int { return stream.IntN(len(groups)) })
	}
	// The spread is itself an estimate, from finitely many groups and refits.
	freedom := 1 / (1/float64(len(groups)-1) + 1/float64(refits-1))
	margin := stat.StdDev(rates, nil) * distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1-alpha/2)
	return Interval{Value: rate, Low: rate - margin, High: rate + margin}
}

// effectiveSize is Kish's count of the groups that carry a mean, at the checkpoint with fewest.
func effectiveSize(groups []Group) float64 {
	least := math.Inf(1)
	for k := range groups[0].Sums {
		var sum, squares float64
		for _, g := range groups {
			sum += g.Sums[k]
		}
		for _, g := range groups {
			share := g.Sums[k] / sum
			squares += share * share
		}
		least = min(least, 1/squares)
	}
	return least
}
