package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/paper/value"
	"github.com/reclaim-figures/reclaim/internal/present"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// in returns the settings as they are at a point, with the placeholders of its task filled in. Whatever reads a
// value must go through it.
func (s *settings) in(at point) *settings { return &settings{*s.ForTask(at[spec.TaskName])} }

// in returns the study with its settings as they are at a point.
func (s study) in(at point) study {
	s.settings = s.settings.in(at)
	return s
}

// splitTask returns the label of a point's task, which is empty if it has none, and the rest of the point.
func (s *settings) splitTask(at point) (label string, rest point) {
	task, given := at[s.TaskParameter()]
	if !given {
		return "", at
	}
	rest = maps.Clone(at)
	delete(rest, s.TaskParameter())
	return s.TaskLabel(task), rest
}

// title names a cell for readers, as in "CIFAR-10, width = 64".
func (s *settings) title(at point) string {
	task, rest := s.splitTask(at)
	if task != "" && len(rest) > 0 {
		task += ", "
	}
	return task + rest.label()
}

// place returns a phrase such as " on CIFAR-10 at width = 64", which is empty for the only cell.
func (s *settings) place(at point) string {
	task, rest := s.splitTask(at)
	if task != "" {
		task = " on " + task
	}
	return task + atPhrase(rest.label())
}

// where is place as a race takes it.
func (s *settings) where(at point) string { return strings.TrimSpace(s.place(at)) }

// sortByTask puts points into the order in which the file lists their tasks.
func (s *settings) sortByTask(points []point) {
	position := map[string]int{}
	for i, task := range s.ListedTasks() {
		position[task] = i
	}
	slices.SortStableFunc(points, func(a, b point) int {
		return position[a[spec.TaskName]] - position[b[spec.TaskName]]
	})
}

// addAverage judges a claim on average over its cells. It adds the figure and the tables of that to exhibits.
func (s study) addAverage(result, exhibits *claim.Result, id string) error {
	races, err := s.races(s.Claims[id])
	if err != nil {
		return err
	}
	tasks := race.Tasks{ID: id, Races: races}
	if s.isComparison {
		tasks.ID = ""
	}
	averages, err := tasks.Average()
	if err != nil {
		return err
	}
	findings := s.ofClaim(id, averages.Findings())
	result.Findings = append(result.Findings, findings...)
	if summary := averages.Summary(); summary != "" {
		remark := claim.Remark{Text: summary, Given: verdictsOf(findings), Headline: s.isComparison}
		result.Remarks = append(result.Remarks, remark)
	}
	exhibits.Figures = append(exhibits.Figures, averages.Forest())
	exhibits.Tables = append(exhibits.Tables, averages.Tables()...)
	return nil
}

// mainTable fills a table with the methods down and the cells across.
func (s study) mainTable(id string, t spec.Table) (claim.Table, error) {
	races, err := s.races(spec.Claim{Objective: t.Objective, Where: t.Where, By: t.By})
	if err != nil {
		return claim.Table{}, err
	}
	// A parameter that is the same in every column need not be in their headings.
	cells := regrouped(filtered(s.cells, t.Where), t.By)
	varied := []string{s.Parameter(t.Across)}
	for name, text := range cells[0].point {
		if slices.ContainsFunc(cells, func(c cell) bool { return c.point[name] != text }) {
			varied = append(varied, name)
		}
	}
	for i, c := range cells {
		races[i].Title = s.title(c.point.only(varied))
	}
	fill := race.Tasks{Races: races}.Medians
	if t.Show == spec.Mean {
		fill = race.Tasks{Races: races}.Means
	}
	filled, err := fill()
	filled.ID = id
	if t.Caption != "" {
		filled.Caption = string(t.Caption) + " " + filled.Caption
	}
	if t.By != "" && err == nil {
		filled.Columns[0] = words.Escape(t.By)
	}
	return filled, err
}

// mainObjective returns the objective that defaults and normalize go by, with its cells: that of the first
// race, or else of the first table or the tuning. Without those it is the final value, if its direction is known.
func (s study) mainObjective() spec.Claim {
	for _, id := range s.ClaimIDs() {
		if a := s.Claims[id]; a.HasObjective() {
			return spec.Claim{Objective: a.Objective, Where: a.Where, By: a.By}
		}
	}
	for _, id := range s.TableIDs() {
		if t := s.Tables[id]; t.HasObjective() {
			return spec.Claim{Objective: t.Objective, Where: t.Where, By: t.By}
		}
	}
	if s.Tune != nil {
		return spec.Claim{Objective: s.Tune.Objective}
	}
	y := s.library.main.Y
	if maximize, known := race.Direction(y); known && !value.HasPlaceholder(s.Y) {
		final := value.Value{Function: value.Final, Y: value.Column{Name: y}}
		return spec.Claim{Objective: spec.ObjectiveOf(final, maximize)}
	}
	return spec.Claim{}
}

// addTaskDefaults adds what an experiment with tasks shows if it declares nothing: the main table, and the curves of
// the first tasks.
func (s study) addTaskDefaults(result *claim.Result) error {
	main := s.mainObjective()
	y := cmp.Or(s.Y, value.Column{Name: s.library.main.Y}.String())
	var results claim.Table
	var err error
	if main.HasObjective() {
		results, err = s.mainTable("results", spec.Table{Objective: main.Objective, Where: main.Where, By: main.By})
	} else {
		results, err = s.table("results", "", s.cells, []string{"last(" + y + ")"})
	}
	if err != nil {
		return err
	}
	const mostShown = 12
	cells := regrouped(filtered(s.cells, main.Where), main.By)
	curves := claim.Figure{ID: "curves", Alt: "A line chart for each task, with a curve for each method."}
	for _, c := range cells[:min(len(cells), mostShown)] {
		task := s.in(c.point)
		p := panel{y: value.Column{Name: task.MainY()}}
		if main.HasObjective() {
			v, _ := s.ScoredOn(c.point[spec.TaskName], main.Objective)
			p = panel{x: v.X, y: v.Y}
		}
		p.y.Name = cmp.Or(p.y.Name, s.library.main.Y)
		drawn, err := task.curves(p, c)
		if err != nil {
			return err
		}
		curves.Panels = append(curves.Panels, drawn)
	}
	curves.Caption = "The median curves on each task."
	if len(cells) > mostShown {
		curves.Caption = fmt.Sprintf("The median curves on the first %d of the %d tasks.", mostShown, len(cells))
	}
	curves.Caption += present.Smoothing(s.Smooth)
	tables := []claim.Table{results, s.withReferences().runsOfTasks()}
	addUnasked(result, claim.Result{Figures: []claim.Figure{curves}, Tables: tables})
	return nil
}

// runsOfTasks counts each method's runs on each task, so that a misreading of the logs shows. It has no rows for a
// command.
func (s study) runsOfTasks() claim.Table {
	listed := claim.Table{ID: spec.InputsID, Caption: "The number of runs that were read.", Columns: []string{"Task"}}
	if s.Command != nil {
		return listed
	}
	methods := methodsOf(s.cells)
	for _, method := range methods {
		listed.Columns = append(listed.Columns, s.Label(method))
	}
	for _, c := range s.cells {
		row := []claim.Cell{claim.Text(s.title(c.point))}
		for _, method := range methods {
			runs := 0
			if en := c.entry(method); en != nil {
				runs = len(en.runs)
			}
			row = append(row, claim.Num(runs))
		}
		listed.Add(row...)
	}
	return listed
}

// addNormalized adds the table of normalised scores, if the file asks for it.
func (s study) addNormalized(result *claim.Result) error {
	if s.Normalize == nil {
		return nil
	}
	main := s.mainObjective()
	if !main.HasObjective() || main.By != "" {
		return errors.New("say what is scored, in a claim or a table that sets the methods against each other")
	}
	references := map[string]cell{}
	for _, c := range s.allCells {
		references[c.point.key()] = c
	}
	races, err := s.races(main)
	if err != nil {
		return err
	}
	var zeros, ones []float64
	for _, c := range filtered(s.cells, main.Where) {
		zero, zeroErr := s.reference(s.Normalize.Zero, references[c.point.key()], main.Objective)
		one, oneErr := s.reference(s.Normalize.One, references[c.point.key()], main.Objective)
		if err := cmp.Or(zeroErr, oneErr); err != nil {
			return err
		}
		zeros, ones = append(zeros, zero), append(ones, one)
	}
	table, err := race.Tasks{Races: races}.Normalized(zeros, ones)
	addUnasked(result, claim.Result{Tables: []claim.Table{table}})
	return err
}

// reference returns the score that one end of normalize stands for in a cell. That of a method is its median.
func (s study) reference(end config.Literal, c cell, o spec.Objective) (float64, error) {
	number, method := s.Reference(end, c.point[spec.TaskName])
	if method == "" {
		return number, nil
	}
	en := c.entry(method)
	if en == nil {
		return 0, fmt.Errorf("%s has no run%s", method, atPhrase(c.point.String()))
	}
	v, maximize := s.ScoredOn(c.point[spec.TaskName], o)
	if v.Function == value.At { // a reference, such as a human's score, often has one row at some other step
		v.Function = value.Last
	}
	median, err := s.median(en.runs, v, maximize)
	if err == nil && !median.Known() {
		err = fmt.Errorf("%s has no score%s", method, atPhrase(c.point.String()))
	}
	return median.Value, err
}
