package contest

import (
	"fmt"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/claim"
	"github.com/reclaim-figures/reclaim/internal/stats"
)

// A Band is the share of the runs that the shading leaves out on each side.
type Band float64

// The bands.
const (
	MinMax        Band = 0
	Interquartile Band = 0.25
)

func (b Band) describe(runs int) string {
	if b == MinMax {
		return fmt.Sprintf("the range of %s runs", claim.Count(runs))
	}
	return fmt.Sprintf("the interquartile range of %s runs", claim.Count(runs))
}

// Panel draws each method's median curve in its band, and marks where runs diverged. A run that
// has stopped holds its last value, and one that has diverged counts as worse than any other.
func (g Goal) Panel(title string, x, y claim.Axis, band Band, methods []Method) claim.Panel {
	panel := claim.Panel{Title: title, X: x, Y: y}
	for _, method := range methods {
		panel.Series = append(panel.Series, thin(g.curve(method, band)))
	}
	return panel
}

func (g Goal) curve(method Method, band Band) claim.Series {
	series := claim.Series{ID: method.ID, Label: method.Label}
	cursors := make([]cursor, len(method.Runs))
	for i, run := range method.Runs {
		cursors[i] = run.cursor(g.worst())
		if step, diverged := run.Divergence(); diverged {
			series.Diverged = append(series.Diverged, step)
		}
	}
	if len(cursors) > 1 {
		series.Band = band.describe(len(cursors))
	}
	var losses []float64
	for _, step := range grid(method.Runs) {
		losses = losses[:0]
		for i := range cursors {
			if loss, begun := cursors[i].at(step); begun {
				losses = append(losses, loss)
			}
		}
		slices.Sort(losses)
		series.X, series.Y = append(series.X, step), append(series.Y, stats.Quantile(losses, 0.5))
		if series.Band != "" {
			series.Low = append(series.Low, stats.Quantile(losses, float64(band)))
			series.High = append(series.High, stats.Quantile(losses, 1-float64(band)))
		}
	}
	return series
}

// sparseGrid is about as many steps as a grid has when the runs do not share theirs.
const sparseGrid = 20_000

// grid lists the steps at which the runs are read: all those of the longest, and those of the
// others as far as the work stays in proportion to the input.
func grid(runs []Run) []float64 {
	var longest []float64
	total := 0
	for _, run := range runs {
		total += len(run.Steps)
		if len(run.Steps) > len(longest) {
			longest = run.Steps
		}
	}
	steps, stride := slices.Clone(longest), 1+total/sparseGrid
	for _, run := range runs {
		steps = append(steps, run.Steps[:min(1, len(run.Steps))]...)
		for i := len(run.Steps) - 1; i >= 0; i -= stride {
			steps = append(steps, run.Steps[i])
		}
	}
	slices.Sort(steps)
	steps = slices.Compact(steps)
	if len(steps) == 0 {
		return nil
	}
	first, _ := slices.BinarySearch(steps, start(runs, steps[len(steps)-1]))
	return steps[first:]
}

// start is where a curve begins. Runs timed in seconds begin only roughly together, and a median
// that took them in one by one would jump, so it waits for all but those that begin much later.
func start(runs []Run, end float64) float64 {
	var firsts []float64
	for _, run := range runs {
		if len(run.Steps) > 0 {
			firsts = append(firsts, run.Steps[0])
		}
	}
	slices.Sort(firsts)
	usual := firsts[(len(firsts)-1)/2]
	late := usual + (end-usual)/10
	return slices.Max(slices.DeleteFunc(firsts, func(first float64) bool { return first > late }))
}

// stretches is the number of parts of a long curve that keep their extremes.
const stretches = 500

// thin keeps a stored curve small. Of each stretch of the x axis it keeps the ends, and the
// points where the median and the band are least and greatest.
func thin(s claim.Series) claim.Series {
	n := len(s.X)
	if n <= 4*stretches {
		return s
	}
	var kept []int
	width := (s.X[n-1] - s.X[0]) / stretches
	for first := 0; first < n; {
		length, _ := slices.BinarySearch(s.X[first+1:], s.X[first]+width)
		end := first + 1 + length
		kept = append(kept, first, end-1)
		for _, values := range [][]float64{s.Y, s.Low, s.High} {
			if len(values) > 0 {
				part := values[first:end]
				kept = append(kept, first+slices.Index(part, slices.Min(part)), first+slices.Index(part, slices.Max(part)))
			}
		}
		first = end
	}
	slices.Sort(kept)
	kept = slices.Compact(kept)
	for _, values := range []*claim.Numbers{&s.X, &s.Y, &s.Low, &s.High} {
		if len(*values) > 0 {
			picked := make([]float64, len(kept))
			for i, k := range kept {
				picked[i] = (*values)[k]
			}
			*values = picked
		}
	}
	return s
}
