package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/lists"
)

// Reference returns what one end of normalize stands for on a task: a number, or else the name of a method.
func (e *Experiment) Reference(end config.Literal, task string) (number float64, method string) {
	text := cmp.Or(e.FixedValues(task, "")[strings.Trim(string(end), "{}")], string(end))
	if x, isNumber := Number(text); isNumber {
		return x, ""
	}
	return 0, text
}

// IsReference reports whether normalize takes a method's score as 0 or as 1 on a task.
func (e *Experiment) IsReference(method, task string) bool {
	if e.Normalize == nil {
		return false
	}
	_, zero := e.Reference(e.Normalize.Zero, task)
	_, one := e.Reference(e.Normalize.One, task)
	return method != "" && (method == zero || method == one) // an end that is a number has no method
}

// ReferenceError refuses a method where it is a reference.
func ReferenceError(method string) error {
	return fmt.Errorf("%s is a reference of normalize, so no claim, figure or declared table can use it; "+
		"leave it out here, or give normalize a number in its place", method)
}

func (e *Experiment) checkNormalization() error {
	switch {
	case e.Normalize == nil:
		return nil
	case len(e.GridNames()) == 0:
		return keyError("normalize", "it is for scores on several tasks; give tasks")
	}
	ends := map[string]config.Literal{"normalize.zero": e.Normalize.Zero, "normalize.one": e.Normalize.One}
	for _, task := range e.tasksToFill() {
		for _, key := range lists.SortedKeys(ends) {
			if _, method := e.Reference(ends[key], task); method != "" && e.checkMethod(method) != nil {
				return keyError(key, "it is no number that every task gives, nor a method: %w", e.checkMethod(method))
			}
		}
	}
	return nil
}

// checkNotReference refuses, before any run is made, a method that is a reference on every task.
func (e *Experiment) checkNotReference(method string) error {
	races := func(task string) bool { return !e.IsReference(method, task) }
	if !slices.ContainsFunc(e.tasksToFill(), races) {
		return ReferenceError(method)
	}
	return nil
}
