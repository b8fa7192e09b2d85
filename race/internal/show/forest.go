package show

import (
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
)

// Forest draws every comparison with its interval. Each race has one panel for its ratios and one for its
// differences, as far as it has any to draw.
func Forest(races []Race) claim.Figure {
	figure := claim.Figure{
		ID: "ratios",
		Caption: "Each comparison with its interval. Right of the upright line, the method that the axis names " +
			"is ahead. Shading is the margin of a tie, where there is one.",
		Alt: "A forest plot, with one row for each rival, an interval on each row, and an upright line at equality.",
	}
	for _, r := range races {
		for _, ratio := range []bool{true, false} {
			onOtherScale := func(c infer.Comparison) bool { return c.Ratio != ratio }
			drawn := slices.DeleteFunc(slices.Clone(r.Comparisons), onOtherScale)
			if slices.ContainsFunc(drawn, drawable) {
				figure.Panels = append(figure.Panels, r.forest(drawn))
			}
		}
	}
	return figure
}

// drawable reports whether an estimate has a place on its axis.
func drawable(c infer.Comparison) bool { return score.Finite(c.Value) && (!c.Ratio || c.Value > 0) }

// forest draws comparisons that are all ratios or all differences, with the first at the top.
func (r Race) forest(comparisons []infer.Comparison) claim.Panel {
	p, leader := comparisons[0].Pair, r.leader()
	if r.Candidate == "" {
		leader = "the first"
	}
	panel := claim.Panel{Title: r.Title, X: claim.Axis{Label: "lead of " + leader + " in " + r.scoreNoun()}}
	if p.Ratio {
		panel.X = claim.Axis{Label: r.scoreNoun() + " over that of " + leader, Log: true}
	}
	equal := uprights("--equal", "", p.Shown(0))
	margin := p.Margin
	for _, c := range comparisons {
		margin = min(margin, c.Margin)
	}
	if margin > 0 {
		equal.Label = "within " + percent(r.Within)
		equal.Low, equal.High = []float64{p.Shown(-margin)}, []float64{p.Shown(margin)}
	}
	panel.Series = []claim.Series{equal}
	for _, c := range comparisons {
		row, label := float64(len(panel.Y.Categories)), c.Second.Label
		if r.Candidate == "" {
			label = c.First.Label + " against " + label
		}
		switch {
		case !drawable(c):
			label += " (" + r.whyNotDrawn(c) + ")"
		case c.Bound != infer.Exact: // the bound is on the marker, and the bar may reach beyond it
			label += " (estimated " + amount(c) + ")"
		}
		panel.Y.Categories = append(panel.Y.Categories, label)
		if !drawable(c) {
			continue
		}
		panel.Series = append(panel.Series, claim.Series{
			ID: c.Second.ID, Mark: claim.Ranges,
			X: []float64{c.Value}, Y: []float64{row}, Low: []float64{c.Low}, High: []float64{c.High},
		})
	}
	return panel
}
