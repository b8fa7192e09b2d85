package curves

import (
	"errors"
	"fmt"
	"slices"
)

// finish checks the file as a whole, then names its runs and puts their points in order.
func (s *sheet) finish(source source) error {
	if len(s.drafts) == 0 {
		return s.explainNoPoints(source)
	}
	if err := errors.Join(s.numbers.settled(s.separator), s.checkSeeds()); err != nil {
		return err
	}
	for _, column := range s.values {
		if column.run != "" && s.byName[identity{column: column.index}] == nil {
			s.note("The run %s logs no %s, and is left out.", column.run, s.metric)
		}
	}
	s.respell()
	slices.SortStableFunc(s.drafts, func(a, b *draft) int { return a.column - b.column })
	x := s.header[s.x]
	for _, d := range s.drafts {
		d.identify(source)
		if err := d.order(x); err != nil {
			return err
		}
	}
	s.found = append(s.found, s.drafts...)
	if key(x) == "walltime" {
		x = fromFirstPoint(s.drafts, x)
	}
	return s.agree(source.path, x, s.metric)
}

func (s *sheet) explainNoPoints(source source) error {
	switch {
	case s.line == s.headerLine:
		return errors.New("there are no rows below the header")
	case s.kept == 0 && len(s.filters) > 0 && s.filters[0].examples != nil:
		s.note("No row of %s passes --where: %s.", source.name, describe(s.filters))
		return nil
	}
	return fmt.Errorf("column %q has no values; choose another with --y", s.metric)
}

// checkSeeds refuses a blank seed among a method's stated ones, which would split a run in two.
func (s *sheet) checkSeeds() error {
	seeded := map[string]bool{}
	for _, d := range s.drafts {
		seeded[d.Method] = seeded[d.Method] || d.Seed != ""
	}
	for _, d := range s.drafts {
		if d.Seed == "" && seeded[d.Method] {
			return errorAt(d.line, "the row has no %q, though others of its method have; fill that in", s.header[s.seed])
		}
	}
	return nil
}

// respell gives each method the spelling that most rows use.
func (s *sheet) respell() {
	rows, usual := map[string]int{}, map[string]string{}
	for _, spelling := range s.spellings {
		method, text := spelling.draft.Method, clean(spelling.method)
		if rows[text] += spelling.rows; rows[text] > rows[usual[method]] {
			usual[method] = text
		}
	}
	for _, d := range s.drafts {
		d.Method = usual[d.Method]
	}
}

// fromFirstPoint turns times of day into durations, and returns the name of the axis.
func fromFirstPoint(drafts []*draft, name string) string {
	const year2001 = 1e9
	if drafts[0].Steps[0] < year2001 {
		return name
	}
	for _, d := range drafts {
		start := d.Steps[0]
		for i := range d.Steps {
			d.Steps[i] -= start
		}
	}
	return "seconds from the first point"
}
