package study

import (
	"errors"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/paper/spec"
)

var errNoCell = errors.New("no run has all that where asks for")

// withoutReferences returns the cells without the methods that normalize names, since those do not race.
func (s *settings) withoutReferences(all []cell) []cell {
	if s.Normalize == nil {
		return all
	}
	cells := slices.Clone(all)
	for i, c := range cells {
		isReference := func(en *entry) bool { return s.IsReference(en.method, c.point[spec.TaskName]) }
		cells[i].entries = slices.DeleteFunc(slices.Clone(c.entries), isReference)
	}
	return slices.DeleteFunc(cells, func(c cell) bool { return len(c.entries) == 0 })
}

// withReferences returns the study with the references back in its cells. A reference does not race, but it was
// tuned and run like any other method.
func (s study) withReferences() study {
	s.cells = s.allCells
	return s
}

// cellsWhere returns the cells and the methods that all the filters keep, or an error that says why there are none.
func (s study) cellsWhere(filters ...spec.Filter) ([]cell, error) {
	cells, all := s.cells, s.allCells
	for _, f := range filters {
		cells, all = filtered(cells, f), filtered(all, f)
	}
	switch {
	case cells != nil:
		return cells, nil
	case all != nil:
		return nil, spec.ReferenceError(all[0].entries[0].method)
	}
	return nil, errNoCell
}
