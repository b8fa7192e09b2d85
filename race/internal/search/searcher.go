// Package search owns the tuning of a method's parameters: the [Space] of their values, the [Searcher] that proposes
// points in it, and the [Assessment] of what a search may have missed. It makes no runs. Its caller makes them, and
// tells the searcher how they did.
package search

import (
	"math"
	"strconv"

	"github.com/reclaim-figures/reclaim/num/bitexact"
	"github.com/reclaim-figures/reclaim/num/rng"
	"github.com/reclaim-figures/reclaim/race/internal/score"
)

// The sizes of the batches. They are fixed, so that the proposals do not depend on the number of workers.
const firstBatch, laterBatch = 8, 4

// The number of models that are averaged to propose a batch, and to choose or assess a winner.
const proposingModels, finalModels = 4, 8

// A Searcher looks for the best point of a space. If it may make as many trials as the space has points, it tries
// them all. Otherwise it spreads out its first batch, and a Gaussian process chooses the others.
//
// A proposal depends only on the seed and on the earlier batches. So a search can be replayed, and one with more
// trials begins with those of a shorter one.
type Searcher struct {
	Space  Space
	Rule   score.Rule
	Seed   uint64
	Wanted int     // the number of trials to make
	Trials []Trial // those made so far; the caller appends each batch before it asks for the next
}

// Exhaustive reports whether the search tries every point.
func (s *Searcher) Exhaustive() bool { return s.Space.Size() <= s.Wanted }

// Propose returns the next points to try, which may all run at once. It returns none when the search is over.
func (s *Searcher) Propose() []Point {
	var points []Point
	switch done := len(s.Trials); {
	case done >= min(s.Wanted, s.Space.Size()):
		return nil
	case s.Exhaustive():
		points = s.Space.Points()
	case done < firstBatch:
		points = s.spread(min(firstBatch, s.Wanted) - done)
	default:
		points = s.promising()
	}
	return points[:min(len(points), s.Wanted-len(s.Trials))]
}

// Limit returns a cost at which a run of the next batch may stop, since it is too bad for the rest to matter.
// It is 0 if there is none.
func (s *Searcher) Limit() float64 {
	if limit := costLimit(s.Rule, s.Trials); score.Finite(limit) {
		return limit
	}
	return 0
}

// Winner returns the trial that the model expects to do best on fresh seeds, which need not be the luckiest one.
// Where every point was tried, it is the [Best] of them. It is nil before the first trial.
func (s *Searcher) Winner() Point {
	switch {
	case len(s.Trials) == 0:
		return nil
	case s.Exhaustive():
		return s.Trials[Best(s.Trials)].Point
	}
	surface, random := newSurface(s.Space, s.Rule, s.Trials), s.stream()
	surface.fit(finalModels, random)
	if approach, exists := surface.approach(showsCliff, random); exists {
		return approach.safest()
	}
	return surface.best()
}

func (s *Searcher) stream() *rng.Stream { return rng.New(s.Seed, strconv.Itoa(len(s.Trials))) }

// spread returns untried points that cover the space evenly, as do the first few of them. They are the multiples
// of one irrational step along each parameter, from a random start.
func (s *Searcher) spread(count int) []Point {
	free, random := s.Space.Free(), rng.New(s.Seed, "spread")
	shares := make([]float64, len(free))
	for i := range shares {
		shares[i] = random.Float64()
	}
	steps := goldenSteps(len(free))
	var points []Point
	seen := keysOf(s.Space, s.Trials)
	mostAttempts := 1000 + 10*len(s.Trials) // a range has only so many rounded values
	for attempt := 0; len(points) < count && attempt < mostAttempts; attempt++ {
		point := Point{}
		for name, p := range s.Space {
			point[name] = p.At(0) // this stays only if the parameter is fixed
		}
		for i, name := range free {
			_, shares[i] = math.Modf(shares[i] + steps[i])
			point[name] = s.Space[name].At(shares[i])
		}
		if key := s.Space.Key(point); !seen[key] {
			seen[key] = true
			points = append(points, point)
		}
	}
	return points
}

// goldenSteps returns 1/φ, 1/φ², … for the φ that solves φ^(d+1) = φ + 1. In one dimension that is the golden ratio.
func goldenSteps(d int) []float64 {
	phi := 2.0
	for range 40 {
		phi = bitexact.Pow(1+phi, 1/float64(d+1))
	}
	steps := make([]float64, d)
	for i := range steps {
		steps[i] = bitexact.Pow(phi, -float64(i+1))
	}
	return steps
}

// promising returns the untried points at which the score could well be best. Each is chosen as if the earlier ones
// had been run, so that a batch does not crowd into one place.
func (s *Searcher) promising() []Point {
	surface, random := newSurface(s.Space, s.Rule, s.Trials), s.stream()
	surface.fit(proposingModels, random)
	candidates := surface.untried(s.Trials, random)
	if len(candidates) < laterBatch {
		return s.spread(laterBatch)
	}
	forecast := surface.forecast(candidates)
	spacing := newSpacing(surface, candidates, len(s.Trials))
	var points []Point
	choose := func(i int) {
		points = append(points, candidates[i])
		forecast.Anticipate(i)
		spacing.occupy(spacing.candidates[i])
	}
	if approach, exists := surface.approach(suggestsCliff, random); exists {
		if i, found := approach.probe(candidates); found {
			choose(i)
		}
	}
	for len(points) < laterBatch {
		choose(spacing.least(func(i int) float64 { return optimism(forecast, i) }))
	}
	return points
}
