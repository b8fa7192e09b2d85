package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/paper/value"
	"github.com/reclaim-figures/reclaim/internal/present"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// logFactor is the ratio of the greatest number to the least from which an axis is logarithmic.
const logFactor = 10

// A panel is a declared panel as one task has it. It draws a value or else the curves of y against x.
type panel struct {
	value     *value.Value // nil for curves
	parameter string
	x, y      value.Column
}

// panelIn parses a declared panel as a cell's task has it.
func (s study) panelIn(c cell, declared spec.Panel) panel {
	p := s.PanelOn(c.point[spec.TaskName], declared)
	if v := p.Value(); v != nil {
		return panel{value: v, parameter: p.X}
	}
	x, y := p.Columns()
	return panel{x: x, y: y}
}

// A drawing is all that one declared panel gives.
type drawing struct {
	panels  []claim.Panel
	subject string      // for the caption, if it is not "Y against X"
	note    string      // what was computed, for the caption
	table   claim.Table // of the numbers that sum it up, if it has rows; its ID ends that of the figure
}

// figure draws a figure, and returns the tables that go with it. If the figure has no caption, it writes one.
func (s study) figure(id string, f spec.Figure) (drawn claim.Figure, tables []claim.Table, err error) {
	cells, err := s.cellsWhere(f.Where)
	if err != nil {
		return drawn, nil, err
	}
	drawn.ID = id
	var subjects, notes []string
	for i, declared := range f.Panels {
		d, err := s.draw(declared, cells)
		if err != nil {
			return drawn, nil, err
		}
		drawn.Panels = append(drawn.Panels, d.panels...)
		subjects = lists.AppendNew(subjects, cmp.Or(d.subject, subjectOf(d.panels)))
		notes = lists.AppendNew(notes, d.note)
		if d.table.ID = id + "-" + d.table.ID; tables != nil {
			d.table.ID += fmt.Sprintf("-%d", i+1)
		}
		if d.table.Rows != nil {
			tables = append(tables, d.table)
		}
	}
	const widestRow = 4
	eachInEveryCell := len(drawn.Panels) == len(f.Panels)*len(cells)
	if eachInEveryCell && len(f.Panels) > 1 && len(cells) > 1 && len(cells) <= widestRow {
		drawn.Columns = len(cells) // a row for each wanted panel
	}
	subject := words.InWords(subjects)
	drawn.Alt = fmt.Sprintf("Charts of %s, for each method.", subject)
	sentences := slices.DeleteFunc(append([]string{cmp.Or(string(f.Caption), "The "+subject+".")}, notes...),
		func(sentence string) bool { return sentence == "" })
	drawn.Caption = strings.Join(sentences, " ") + present.Smoothing(s.Smooth)
	return drawn, tables, nil
}

// subjectOf names what some panels draw, as in "loss and accuracy against step".
func subjectOf(panels []claim.Panel) string {
	var xs, ys []string
	for _, p := range panels {
		xs, ys = lists.AppendNew(xs, p.X.Label), lists.AppendNew(ys, p.Y.Label)
	}
	return words.Enumerate(ys) + " against " + words.Enumerate(xs)
}

// draw draws one declared panel. A profile covers all the cells, a panel against parameters of the grid covers their
// values, and any other is drawn once for each cell.
func (s study) draw(declared spec.Panel, cells []cell) (drawing, error) {
	var d drawing
	inOneCell := study.curves
	switch s.KindOf(declared) {
	case spec.Profile:
		return s.profile(declared, cells)
	case spec.HeatMap:
		return s.heatMaps(declared, cells)
	case spec.AgainstGrid:
		return s.againstGrid(declared, cells)
	case spec.Sensitivity:
		inOneCell, d.note = study.sensitivity, s.missNote(declared, cells)
		if s.Command != nil && s.Tune.HasRange(declared.X) {
			d.note = race.SensitivityKey
		}
	case spec.BestSoFar:
		inOneCell, d.note = study.bestSoFar, "The best so far is measured on the seeds of tuning, which flatter it."
	case spec.Curves:
		if cells = regrouped(cells, declared.By); hasSeveralRuns(cells) {
			d.note = "Each curve is the median over seeds."
		}
	}
	for _, c := range cells {
		if s.KindOf(declared) != spec.Curves && s.borrowsWinners(c) {
			continue
		}
		drawn, err := inOneCell(s.in(c.point), s.panelIn(c, declared), c)
		if err != nil {
			return d, err
		}
		d.panels = append(d.panels, drawn)
	}
	if d.panels == nil {
		return d, errors.New("the methods are tuned only where tune.where says, and where leaves those cells out")
	}
	return d, nil
}

func hasSeveralRuns(cells []cell) bool {
	return slices.ContainsFunc(cells[0].entries, func(en *entry) bool { return len(en.runs) > 1 })
}

func (s study) missNote(declared spec.Panel, cells []cell) string {
	if s.panelIn(cells[0], declared).value.Function != value.First {
		return ""
	}
	return "A point has no marker if most of its runs end short of the target."
}

// curves draws each method's median curve, with the target of any claim on it. If a claim is about
// its slope, the axes are logarithmic.
func (s study) curves(p panel, c cell) (claim.Panel, error) {
	v := value.Value{Function: value.Last, X: p.x, Y: p.y}
	maximize, _ := s.direction(v)
	sloped := false
	for _, id := range slices.Backward(s.ClaimIDs()) {
		raced, _ := s.Claims[id].Scored()
		claimed := *cmp.Or(raced, s.Claims[id].Value)
		if claimed.Y != v.Y {
			continue
		}
		if claimed.Function == value.First {
			v.Function, v.Number, v.Rising = value.First, claimed.Number, claimed.Rising
		}
		sameX := s.library.resolve(spec.AxesOf(claimed)) == s.library.resolve(spec.AxesOf(v))
		sloped = sloped || (sameX && claimed.Function == value.Slope)
	}
	drawn, err := s.newRace(c, v, maximize).MedianCurves()
	if err != nil {
		return drawn, err
	}
	if sloped {
		drawn.X.Log, drawn.Y.Log = true, true
	}
	if s.Methods == nil && s.Command != nil && c.entries[0].variantOf == nil {
		drawn.Series[0].Label = "" // the one method has no name to put in a legend
	}
	return drawn, nil
}

// A sample is the runs that give one marker: those of one method at one value of a parameter.
type sample struct {
	method, at string
	runs       []*run
}

// sensitivity draws a value at each point that tuning tried, with a fitted curve if the parameter has a range.
func (s study) sensitivity(p panel, c cell) (claim.Panel, error) {
	maximize, _ := s.direction(*p.value)
	fitted, err := s.newRace(c, *p.value, maximize).Sensitivity(p.parameter)
	if fitted.Series != nil || err != nil {
		fitted.Y.Label = phrase(*p.value)
		return fitted, err
	}
	var samples []sample
	joined := s.Repeats() == 1 // different tunings use different seeds, so no line should join their points
	others := lists.Without(s.TunedNames(), p.parameter)
	for _, en := range c.entries {
		points, groups := groupBy(en.trials, s.TunedNames())
		slices.SortStableFunc(points, func(a, b point) int { return compareTexts(a[p.parameter], b[p.parameter]) })
		for _, at := range points {
			if text, tuned := at[p.parameter]; tuned {
				samples = append(samples, sample{method: en.method, at: text, runs: groups[at.key()]})
			}
			// Where other parameters vary too, a line would join points that have nothing in common.
			joined = joined && maps.Equal(at.only(others), points[0].only(others))
		}
	}
	if samples == nil {
		place := atPhrase(c.point.String())
		return claim.Panel{}, fmt.Errorf("no method was tried at several values of %s%s", p.parameter, place)
	}
	drawn, err := s.markers(p.parameter, *p.value, samples, joined)
	drawn.Title = s.title(c.point)
	return drawn, err
}

// againstGrid draws a value against one parameter of the grid, in a panel for each point of the others.
func (s study) againstGrid(declared spec.Panel, cells []cell) (drawing, error) {
	d := drawing{note: s.missNote(declared, cells)}
	if hasSeveralRuns(cells) {
		d.note = strings.TrimSpace("Each marker is the median over seeds. " + d.note)
	}
	if declared.Fit != "" {
		d.note = strings.TrimSpace(d.note + " Each law is fitted by least squares to the mean logarithms.")
	}
	for _, group := range groupCells(cells, lists.Without(s.GridNames(), declared.X)) {
		var samples []sample
		for _, c := range group.cells {
			for _, en := range c.entries {
				samples = append(samples, sample{method: en.method, at: c.point[declared.X], runs: en.runs})
			}
		}
		slices.SortStableFunc(samples, func(a, b sample) int { return compareTexts(a.at, b.at) })
		task, v := s.in(group.cells[0].point), *s.panelIn(group.cells[0], declared).value
		drawn, err := task.markers(declared.X, v, samples, declared.Fit == "")
		drawn.Title = s.title(group.point)
		if err == nil && declared.Fit != "" {
			err = task.addLaws(&d, &drawn, declared.X, v, group.cells)
		}
		if err != nil {
			return d, err
		}
		d.panels = append(d.panels, drawn)
	}
	return d, nil
}

// markers draws the median of a value in each sample. It leaves out a median of which only a bound is known.
func (s study) markers(name string, v value.Value, samples []sample, joined bool) (claim.Panel, error) {
	maximize, _ := s.direction(v)
	var texts []string
	for _, one := range samples {
		texts = lists.AppendNew(texts, one.at)
	}
	x, position := axisOf(name, texts, slices.ContainsFunc(texts, isText))
	drawn := claim.Panel{X: x, Y: claim.Axis{Label: phrase(v)}}
	mark := claim.Points
	if joined && drawn.X.Categories == nil {
		mark = claim.Joined
	}
	var ys []float64
	for _, method := range s.library.methods() {
		series := claim.Series{ID: method, Label: s.Label(method), Mark: mark}
		hasLimits := true
		for _, one := range samples {
			if one.method != method {
				continue
			}
			m, err := s.median(one.runs, v, maximize)
			if err != nil {
				return drawn, err
			}
			if m.Known() && isFinite(m.Value) {
				series.Add(position[one.at], m.Interval)
				hasLimits = hasLimits && isFinite(m.Low) && isFinite(m.High)
			} else if m.Known() {
				series.Diverged = append(series.Diverged, position[one.at])
			}
		}
		if series.Band = "the 95% interval of the median"; !hasLimits || series.X == nil {
			series.Low, series.High, series.Band = nil, nil, ""
		}
		if series.X != nil || series.Diverged != nil {
			drawn.Series = append(drawn.Series, series)
		}
		ys = append(ys, series.Y...)
	}
	drawn.Y.Log = !maximize && present.SpansFactor(ys, logFactor)
	return drawn, nil
}
