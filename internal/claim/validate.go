package claim

import (
	"errors"
	"fmt"
	"regexp"
)

var idPattern = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

const longestID = 64

// CheckID refuses an id that could not name a file, an anchor and a TOML table everywhere.
func CheckID(id string) error {
	if !idPattern.MatchString(id) || len(id) > longestID {
		return fmt.Errorf("%q is no valid id: use lower-case words and digits joined by hyphens, "+
			"starting with a letter, in at most %d characters", id, longestID)
	}
	return nil
}

// Validate checks what renderers rely on, in a fresh record and in one read from a file alike.
func (r Record) Validate() error {
	problems := []error{CheckID(r.ID)}
	seen := map[[2]string]bool{}
	unique := func(kind, id string) {
		if id == "" || seen[[2]string{kind, id}] {
			problems = append(problems, fmt.Errorf("the %s id %q is empty or used twice", kind, id))
		}
		seen[[2]string{kind, id}] = true
	}
	for _, finding := range r.Findings {
		unique("finding", finding.ID)
	}
	for _, control := range r.Controls {
		unique("control", control.ID)
	}
	// Figures, tables and logs all write ID.csv.
	for _, figure := range r.Figures {
		unique("file", figure.ID)
		problems = append(problems, CheckID(figure.ID), figure.Validate())
	}
	for _, table := range r.Tables {
		unique("file", table.ID)
		problems = append(problems, CheckID(table.ID), table.validate())
	}
	for _, log := range r.Logs {
		unique("file", log.ID)
		problems = append(problems, CheckID(log.ID), log.validate())
	}
	return errors.Join(problems...)
}

func (l Log) validate() error {
	for _, run := range l.Runs {
		if len(run.Steps) != len(run.Losses) {
			return fmt.Errorf("log %s: a run of %q has %d steps and %d losses", l.ID, run.Method, len(run.Steps), len(run.Losses))
		}
	}
	return nil
}

func (t Table) validate() error {
	if len(t.Columns) == 0 {
		return fmt.Errorf("table %s has no columns", t.ID)
	}
	for i, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return fmt.Errorf("table %s: row %d has %d cells for %d columns", t.ID, i+1, len(row), len(t.Columns))
		}
	}
	return nil
}

// Validate checks that the figure has a panel, and that the lengths of its data agree.
func (f Figure) Validate() error {
	if len(f.Panels) == 0 {
		return fmt.Errorf("figure %s has no panels", f.ID)
	}
	for _, panel := range f.Panels {
		for _, s := range panel.Series {
			n := len(s.X)
			if len(s.Y) != n || len(s.Low) != len(s.High) || len(s.Low) != 0 && len(s.Low) != n {
				return fmt.Errorf("figure %s: the coordinates of series %q differ in length", f.ID, s.ID)
			}
		}
		if field := panel.Field; field != nil && len(field.Z) != len(field.X)*len(field.Y) {
			return fmt.Errorf("figure %s: a field has %d values on a %d by %d mesh", f.ID, len(field.Z), len(field.X), len(field.Y))
		}
	}
	return nil
}
