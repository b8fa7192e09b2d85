package show

import (
	"math"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/num/stats"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
	"github.com/reclaim-figures/reclaim/race/internal/search"
)

// sensitivityFigure has a panel for each range of each race, as far as they fit.
func sensitivityFigure(races []Race) claim.Figure {
	const mostPanels = 36
	figure := claim.Figure{
		ID: "sensitivity", Caption: "The trials of tuning. " + SensitivityKey,
		Alt:    "For each tuned parameter, a point for each trial, with a fitted curve for each method.",
		ShareY: len(races) == 1, // other races may have scores of another size
	}
	for _, r := range races {
		for _, panel := range r.sensitivityPanels() {
			addPanel(&figure, panel)
		}
	}
	if len(figure.Panels) > mostPanels {
		figure.Panels = figure.Panels[:mostPanels]
		figure.Caption += " Only the first " + claim.Count(mostPanels) + " panels are shown."
	}
	return figure
}

// sensitivityPanels has a panel for each parameter, with all the methods in it, unless they would hide each other.
func (r Race) sensitivityPanels() []claim.Panel {
	const mostTogether = 3
	if len(r.tunedMethods()) > mostTogether {
		return r.panelsOfEachMethod()
	}
	var panels []claim.Panel
	for _, name := range tunedNames(r) {
		panels = append(panels, r.Sensitivity(name))
	}
	return panels
}

// panelsOfEachMethod draws each method apart, on one axis of scores. The panels of a parameter come together, and the
// parameter that most methods have comes first.
func (r Race) panelsOfEachMethod() []claim.Panel {
	var groups [][]claim.Panel
	var trials []claim.Series
	for _, name := range tunedNames(r) {
		var group []claim.Panel
		for _, m := range r.tunedMethods() {
			if m.SearchedRangeOf(name) {
				group = append(group, r.panelOf(m, name))
				trials = append(trials, r.trialDots(m, name))
			}
		}
		groups = append(groups, group)
	}
	slices.SortStableFunc(groups, func(a, b []claim.Panel) int { return len(b) - len(a) })
	panels, axis := slices.Concat(groups...), r.axisOfTrials(trials)
	for i := range panels {
		panels[i].Y = axis
	}
	return panels
}

// panelOf draws one method's trials, under a title that names it.
func (r Race) panelOf(m Method, name string) claim.Panel {
	if r.Title != "" {
		r.Title += ": "
	}
	r.Title += m.Label
	r.Methods = []Method{m}
	return r.Sensitivity(name)
}

// SensitivityKey tells the reader of a caption what the marks of a panel of sensitivity are.
const SensitivityKey = "A marker is a trial that has a score. A curve is fitted to them, with any other parameter " +
	"at its chosen value. A thin line spans the range that was searched, at the winner's median score on fresh seeds."

// Sensitivity draws the trials against one parameter, with the fitted curve, the range and the winner. It has no
// series unless some method has a range for the parameter.
func (r Race) Sensitivity(name string) claim.Panel {
	panel := claim.Panel{Title: r.Title, X: claim.Axis{Label: words.Escape(name), Log: true}}
	if !slices.ContainsFunc(r.Methods, func(m Method) bool { return m.SearchedRangeOf(name) }) {
		return panel
	}
	var trials []claim.Series
	winners := uprights("--chosen", "chosen")
	for _, m := range r.tunedMethods() {
		p := m.Tuning.Space[name]
		if !p.IsRange() && p.Numbers == nil {
			continue
		}
		least, _ := p.Limits()
		panel.X.Log = panel.X.Log && p.Linear == nil && least > 0
		if p.IsRange() {
			panel.Series = append(panel.Series, r.fittedCurve(m, name), r.searchedRange(m, name))
		}
		trials = append(trials, r.trialDots(m, name))
		for _, winner := range m.Tuning.Winners {
			winners.X = append(winners.X, winner[name].Number)
		}
	}
	panel.Series = slices.DeleteFunc(slices.Concat(panel.Series, trials, []claim.Series{winners}),
		func(s claim.Series) bool { return s.X == nil && s.Diverged == nil })
	panel.Y = r.axisOfTrials(trials)
	return panel
}

func (r Race) axisOfTrials(trials []claim.Series) claim.Axis {
	axis := claim.Axis{Label: r.scoreLabel(), Log: r.Rule.Sign() > 0 && wantsLogAxis(trials)}
	if axis.Log {
		axis.Limits = nearTheBest(trials)
	}
	return axis
}

// SearchedRangeOf reports whether the method was tuned in this race over a range of a parameter, and so has a fitted
// curve for it.
func (m Method) SearchedRangeOf(name string) bool {
	return m.hasOwnTrials() && m.Tuning.Space[name].IsRange()
}

// nearTheBest returns limits that leave out the trials that blew up, or nil if there are none.
func nearTheBest(trials []claim.Series) claim.Numbers {
	const farFactor, room = 1000, 0.7
	var bests []float64
	worst := 0.0
	for _, s := range trials {
		if s.Y != nil {
			bests, worst = append(bests, slices.Min(s.Y)), max(worst, slices.Max(s.Y))
		}
	}
	if far := farFactor * slices.Max(bests); worst > farFactor*far {
		return claim.Numbers{room * slices.Min(bests), far}
	}
	return nil
}

func (r Race) trialDots(m Method, name string) claim.Series {
	dots := claim.Series{ID: m.ID, Label: m.Label, Mark: claim.Dots}
	for _, trial := range m.Tuning.Trials() {
		x, y := trial.Point[name].Number, r.Rule.Sign()*medianScore(trial)
		switch {
		case score.Finite(y):
			dots.X, dots.Y = append(dots.X, x), append(dots.Y, y)
		case slices.ContainsFunc(trial.Outcomes, search.Outcome.Diverged):
			dots.Diverged = append(dots.Diverged, x)
		}
	}
	return dots
}

// searchedRange draws a line across the range, at the median score of the runs that the method is judged on.
func (r Race) searchedRange(m Method, name string) claim.Series {
	line := claim.Series{ID: m.ID, Mark: claim.Single}
	if median := infer.MedianScore(r.Rule, m.Scores); score.Finite(median.Value) && median.Bound == infer.Exact {
		low, high := m.Tuning.Space[name].Limits()
		line.X, line.Y = claim.Numbers{low, high}, claim.Numbers{median.Value, median.Value}
	}
	return line
}

func (r Race) fittedCurve(m Method, name string) claim.Series {
	curve := claim.Series{ID: m.ID, Label: m.Label, Mark: claim.Fitted, Band: "the model's 95% interval"}
	sign, drawing := r.Rule.Sign(), false
	for _, fitted := range m.Assessment.Curve(name) {
		point := stats.Interval{Value: sign * fitted.Score, Low: sign * fitted.Low, High: sign * fitted.High}
		if sign < 0 {
			point.Low, point.High = point.High, point.Low
		}
		switch {
		case !math.IsNaN(point.Value):
			curve.Add(fitted.At, point)
		case drawing:
			curve.Add(math.NaN(), point) // this lifts the pen
		}
		drawing = !math.IsNaN(point.Value)
	}
	return curve
}
