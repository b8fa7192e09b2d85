package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/logs"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/paper/value"
	"github.com/reclaim-figures/reclaim/internal/present"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/num/stats"
)

// declaredTable fills a table of the paper's file.
func (s study) declaredTable(id string, t spec.Table) (claim.Table, error) {
	if t.Across != "" {
		return s.mainTable(id, t)
	}
	cells, err := s.cellsWhere(t.Where)
	if err != nil {
		return claim.Table{}, err
	}
	inGrid := func(name string) bool { return slices.Contains(s.GridNames(), name) } // those come first in any case
	return s.table(id, string(t.Caption), cells, slices.DeleteFunc(slices.Clone(t.Columns), inGrid))
}

// table gives each method in each cell a row, which begins with the method and the parameters of the grid. A column
// is a parameter or a value.
func (s study) table(id, caption string, cells []cell, columns []string) (claim.Table, error) {
	columns = append(s.GridNames(), columns...)
	filled := claim.Table{ID: id, Caption: cmp.Or(caption, "Results."), Columns: []string{"Method"}}
	for _, column := range columns {
		filled.Columns = append(filled.Columns, s.heading(column, cells))
	}
	for _, c := range cells {
		rows := make([][]claim.Cell, len(c.entries))
		for i, en := range c.entries {
			rows[i] = []claim.Cell{claim.Text(s.Label(en.method))}
		}
		for _, column := range columns {
			next, err := s.in(c.point).tableCells(column, c)
			if err != nil {
				return filled, err
			}
			for i := range rows {
				rows[i] = append(rows[i], next[i])
			}
		}
		filled.Rows = append(filled.Rows, rows...)
	}
	if slices.ContainsFunc(columns, value.IsCall) && !s.Seedless() {
		filled.Caption += " A value is the median over seeds, with its 95% interval where there are enough."
	}
	return filled, nil
}

// heading names a column. If its value differs between the tasks, it keeps the names of its placeholders.
func (s study) heading(column string, cells []cell) string {
	text := s.TextOn(cells[0].point[spec.TaskName], column)
	if slices.ContainsFunc(cells, func(c cell) bool { return s.TextOn(c.point[spec.TaskName], column) != text }) {
		text = strings.NewReplacer("{", "", "}", "").Replace(column)
	}
	if v := spec.ValueIn(text); v != nil {
		return phrase(*v)
	}
	return words.Escape(text)
}

// tableCells fills a column for each method of one cell. A final value names its step if the methods differ in that.
func (s study) tableCells(column string, c cell) ([]claim.Cell, error) {
	task := c.point[spec.TaskName]
	v := spec.ValueIn(s.TextOn(task, column))
	filled, steps := make([]claim.Cell, len(c.entries)), make([]float64, len(c.entries))
	for i, en := range c.entries {
		switch {
		case column == s.TaskParameter():
			filled[i] = claim.Text(s.TaskLabel(c.point[column]))
		case v == nil:
			filled[i] = cellOf(point(s.FixedValues(task, en.method)).with(c.point).with(en.chosen())[column])
		default:
			maximize, _ := s.direction(*v)
			median, err := s.median(en.runs, *v, maximize)
			if err != nil {
				return nil, err
			}
			filled[i], steps[i] = median.Cell(), median.Step()
		}
	}
	for i, step := range steps {
		differs := func(other float64) bool { return isFinite(other) && other != step }
		if isFinite(step) && filled[i].Number != nil && slices.ContainsFunc(steps, differs) {
			filled[i].Text = fmt.Sprintf("at %s %s", words.Escape(s.library.main.X), present.Exactly(step))
		}
	}
	return filled, nil
}

// tunedTable lists what tuning chose. It has no rows if nothing was tuned.
func (s study) tunedTable() claim.Table {
	if s.Tune == nil {
		return claim.Table{}
	}
	caption := fmt.Sprintf("The parameters that tuning chose, by %s.", s.tunedPhrase())
	if s.Repeats() > 1 {
		caption += fmt.Sprintf(" Of the %d tunings, the middle choice is given.", s.Repeats())
	}
	tuned, _ := s.table(spec.TunedID, caption, s.cells, s.TunedNames()) // only a value can fail
	return tuned
}

// tunedPhrase names what tuning scores.
func (s study) tunedPhrase() string {
	v := s.in(s.cells[0].point).TunedValue()
	if slices.ContainsFunc(s.cells, func(c cell) bool { return s.in(c.point).TunedValue() != v }) {
		return "each task's own score"
	}
	return phrase(v)
}

// inputs lists the runs as they were read, so that a misreading shows before any verdict.
func (l *library) inputs() claim.Table {
	x, y := words.Escape(l.main.X), words.Escape(l.main.Y)
	listed := claim.Table{
		ID: spec.InputsID, Caption: "The runs, as they were read.",
		Columns: []string{"Name", "Method", "Seed", "Points", "Last " + x, "Last " + y},
	}
	for _, r := range l.runs {
		c := r.curves[l.main]
		var seed, lastX, lastY claim.Cell
		if r.seed != r.name {
			seed = claim.Text(words.Escape(r.seed))
		}
		if n := len(c.xs); n > 0 {
			lastX, lastY = claim.Num(c.xs[n-1]), claim.Num(c.ys[n-1])
		}
		name, method := claim.Text(words.Escape(r.name)), claim.Text(words.Escape(r.method))
		listed.Add(name, method, seed, claim.Num(len(c.xs)), lastX, lastY)
	}
	return listed
}

// Inputs lists the runs of a set of logs as they were read.
func Inputs(set logs.Set) claim.Table {
	l, _ := new(settings).libraryOf(set) // it can fail only if the settings name a second x
	return l.inputs()
}

// spacesTable lists what was searched, and what was chosen in each cell if there are few. It has no rows unless a
// command was tuned.
func (s study) spacesTable() claim.Table {
	const mostCells = 6
	table := claim.Table{
		ID: "spaces", Columns: []string{"Method", "Parameter", "Space", "Trials"},
		Caption: "The search spaces, and the settings that each search tried",
	}
	if s.Tune == nil || s.Command == nil {
		return table
	}
	tuned := slices.DeleteFunc(slices.Clone(s.cells), s.borrowsWinners)
	shown := tuned
	if len(tuned) > mostCells || s.Repeats() > 1 { // the table tuned has the winners
		shown = nil
	} else {
		table.Caption += ", with its winner"
	}
	table.Caption += fmt.Sprintf(". Tuning goes by %s, on seeds of its own.", s.tunedPhrase())
	for _, c := range shown {
		table.Columns = append(table.Columns, cmp.Or(s.title(c.point), "Winner"))
	}
	for _, en := range tuned[0].entries {
		space := s.Tune.SpaceOf(en.method)
		trials := min(s.Effort(en.method).Trials, s.Tune.Parameters(en.method).Size())
		for _, name := range slices.Sorted(maps.Keys(space)) {
			row := []claim.Cell{
				claim.Text(s.Label(en.method)), claim.Text(words.Escape(name)), claim.Text(spacePhrase(space[name])),
				claim.Num(trials),
			}
			for _, c := range shown {
				row = append(row, cellOf(c.entry(en.method).chosen()[name]))
			}
			table.Add(row...)
		}
	}
	return table
}

// spacePhrase words the values that a parameter may take, as in "0.001 to 1, log".
func spacePhrase(d spec.Dimension) string {
	ends := slices.Concat(d.Log, d.Linear)
	if ends == nil {
		var texts []string
		for _, text := range d.Values {
			texts = append(texts, words.Escape(string(text)))
		}
		return strings.Join(texts, ", ")
	}
	text := present.Exactly(ends[0]) + " to " + present.Exactly(ends[1])
	if d.Log != nil {
		text += ", log"
	}
	if d.Integer {
		text += ", whole"
	}
	return text
}

// A tally adds up what some runs took.
type tally struct {
	seconds  []float64
	hardware []string
}

func (t *tally) add(cost judge.Cost) {
	t.seconds = append(t.seconds, cost.Seconds)
	if cost.Hardware != "" {
		t.hardware = lists.AppendNew(t.hardware, words.Escape(cost.Hardware))
	}
}

func (t tally) hours() claim.Cell { return claim.Num(floats.Sum(t.seconds) / 3600) }

// computeTable lists the time that each method's runs took, with its tuning apart. It has no rows if that is under a
// minute and the file does not ask for it, so that a quick and deterministic program always gives the same output.
func (s study) computeTable() claim.Table {
	table := claim.Table{
		ID: "compute", Columns: []string{"Method", "Runs", "Seconds a run", "Hours"},
		Caption: "The compute used: the runs that are judged, their median time on the clock, and their total.",
	}
	seconds := 0.0
	for _, r := range s.library.runs {
		seconds += r.cost.Seconds // costOf would put the costs into the record
	}
	if !s.Compute && seconds < 60 {
		return table
	}
	if s.Tune != nil {
		table.Columns = append(table.Columns, "Tuning runs", "Tuning hours")
	}
	table.Columns = append(table.Columns, "Hardware")
	for _, method := range methodsOf(s.cells) {
		var judged, tuning tally
		for _, c := range s.cells {
			en := c.entry(method)
			for _, r := range slices.Concat(en.runs, en.reruns) {
				judged.add(s.library.costOf(r))
			}
			for _, r := range en.trials {
				tuning.add(s.library.costOf(r))
			}
		}
		median := stats.Quantile(slices.Sorted(slices.Values(judged.seconds)), 0.5)
		row := []claim.Cell{
			claim.Text(s.Label(method)), claim.Num(len(judged.seconds)), claim.Num(median), judged.hours(),
		}
		if s.Tune != nil {
			row = append(row, claim.Num(len(tuning.seconds)), tuning.hours())
		}
		for _, kind := range tuning.hardware {
			judged.hardware = lists.AppendNew(judged.hardware, kind)
		}
		table.Add(append(row, claim.Text(strings.Join(judged.hardware, "; ")))...)
	}
	return table
}
