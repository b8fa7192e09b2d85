package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/logs/pattern"
	"github.com/reclaim-figures/reclaim/internal/words"
)

// TaskName is the placeholder, and the parameter of the grid, that holds the name of a listed task.
const TaskName = pattern.Task

// The keys of a task's row that mean something to Reclaim itself.
const (
	labelKey  = "label"
	betterKey = "better"
)

// The key tasks = "game" is short for tasks."*".column = "game".
const (
	everyTask = "*"
	columnKey = "column"
)

// Tasks is the table tasks, with a row for each task.
type Tasks map[string]TaskRow

// A TaskRow gives values to placeholders.
type TaskRow map[string]config.Literal

// Shorthand implements config.Shorthand.
func (Tasks) Shorthand() string { return everyTask }

// Shorthand implements config.Shorthand.
func (TaskRow) Shorthand() string { return columnKey }

// ListedTasks returns the names of the rows of tasks, in the order of the file. A row with no keys leaves no trace
// in stored settings but its place in Order.
func (e *Experiment) ListedTasks() []string {
	var names []string
	seen := map[string]bool{everyTask: true}
	add := func(name string) {
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	for _, part := range e.Order {
		if name, isTask := strings.CutPrefix(part, "tasks."); isTask {
			add(name)
		}
	}
	for _, name := range lists.SortedKeys(e.Tasks) {
		add(name)
	}
	return names
}

func (e *Experiment) listsTasks() bool {
	isTask := func(part string) bool { return strings.HasPrefix(part, "tasks.") }
	return e.Tasks[everyTask] == nil && (len(e.Tasks) > 0 || slices.ContainsFunc(e.Order, isTask))
}

// TaskParameter returns the parameter of the grid whose values are the tasks, or "" if there are no tasks.
func (e *Experiment) TaskParameter() string {
	if e.listsTasks() {
		return TaskName
	}
	return string(e.Tasks[everyTask][columnKey])
}

// TaskColumn returns the column or placeholder of the logs in which the listed tasks are found.
func (e *Experiment) TaskColumn() string { return cmp.Or(e.Read.Task, TaskName) }

// Parameter returns the parameter of the grid that a name stands for: "task" serves for any column of tasks.
func (e *Experiment) Parameter(name string) string {
	if name == TaskName {
		return cmp.Or(e.TaskParameter(), name)
	}
	return name
}

// TaskLabel returns a task's name for readers, which may hold maths.
func (e *Experiment) TaskLabel(task string) string {
	return cmp.Or(string(e.Tasks[task][labelKey]), words.Escape(task))
}

// FixedValues returns the placeholders that values, a task's row and a method's own table give, of which each
// overrules the one before.
func (e *Experiment) FixedValues(task, method string) map[string]string {
	filled := map[string]string{}
	for _, row := range []map[string]config.Literal{e.Values, e.Tasks[task], e.MethodValues[method]} {
		for name, text := range row {
			filled[name] = string(text)
		}
	}
	return filled
}

// checkTasks checks the rows of the table tasks.
func (e *Experiment) checkTasks() error {
	if e.Read.Task != "" && !e.listsTasks() {
		return keyError("read.task", "it finds listed tasks; to take them all, write tasks = %q", e.Read.Task)
	}
	if e.TaskParameter() == "" && e.Tasks[everyTask] == nil {
		return nil
	}
	_, inGrid := e.Grid[e.TaskParameter()]
	_, isFixed := e.Values[e.TaskParameter()]
	isList := strings.Contains(e.TaskParameter(), config.ListSeparator)
	switch {
	case e.TaskParameter() == "", isList, !e.listsTasks() && len(e.Tasks) > 1:
		return keyError("tasks", `give the name of a column, or a row for each task, as in vision = {steps = 2000}`)
	case !e.listsTasks() && e.Command != nil:
		return keyError("tasks", `a command needs a row for each task, as in tasks.vision = {steps = 2000}`)
	case isFixed || (inGrid && e.listsTasks()) || slices.Contains(e.spaceNames(), e.TaskParameter()):
		return keyError("tasks", "{%s} is the task, so it cannot be in grid, values or tune.space", e.TaskParameter())
	}
	placeholders := e.taskPlaceholders()
	for _, task := range e.ListedTasks() {
		if err := e.checkTaskRow(task, placeholders); err != nil {
			return config.At(err, "tasks", task)
		}
	}
	return e.checkCommandsDiffer(TaskName, e.ListedTasks(), func(task string) map[string]string {
		return e.FixedValues(task, "")
	})
}

// checkCommandsDiffer refuses two tasks, or two methods, that would start the same processes. It is given the
// placeholder that holds their names, and the values of each.
func (e *Experiment) checkCommandsDiffer(kind string, names []string, of func(string) map[string]string) error {
	if e.Command == nil || e.uses(kind) {
		return nil
	}
	owners := map[string]string{}
	for _, name := range names {
		values := of(name)
		maps.DeleteFunc(values, func(placeholder, _ string) bool { return !e.uses(placeholder) })
		command := fmt.Sprintf("%q", values)
		if other, taken := owners[command]; taken {
			return keyError("command", "it has no {%s}, so %s and %s would be the same runs", kind, other, name)
		}
		owners[command] = name
	}
	return nil
}

// checkTaskRow is given the placeholders of all the rows.
func (e *Experiment) checkTaskRow(task string, placeholders []string) error {
	row := e.Tasks[task]
	if _, isShort := row[columnKey]; task == "" || (isShort && len(row) == 1 && !e.uses(columnKey)) {
		return errors.New(`a task has a name and a table, as in vision = {label = "CIFAR-10"}`)
	}
	if better, given := row[betterKey]; given && better != "higher" && better != "lower" {
		return keyError(betterKey, `expected "higher" or "lower", not %.40q`, better)
	}
	if err := new(Prose).UnmarshalText([]byte(row[labelKey])); err != nil {
		return config.At(err, labelKey)
	}
	for _, name := range lists.SortedKeys(row) {
		_, crossed := e.Grid[name]
		switch {
		case name == TaskName || slices.Contains(reserved, name):
			return config.At(fmt.Errorf("{%s} is filled for you; choose another name", name), name)
		case crossed || slices.Contains(e.spaceNames(), name):
			return config.At(errors.New("it is in grid or tune.space too"), name)
		}
	}
	for _, name := range placeholders {
		if _, given := e.FixedValues(task, "")[name]; !given && e.uses(name) {
			return fmt.Errorf("the command uses {%s}, and this task has none; add it, or values.%[1]s", name)
		}
	}
	return nil
}

// uses reports whether the command has a placeholder.
func (e *Experiment) uses(name string) bool { return slices.Contains(e.Command.Placeholders(), name) }

// taskPlaceholders lists the placeholders that the row of some task gives.
func (e *Experiment) taskPlaceholders() []string {
	if !e.listsTasks() {
		return nil
	}
	return keysOfRows(e.Tasks)
}

// checkPartsOfEachTask checks the claims, figures and tables as each task has them.
func (e *Experiment) checkPartsOfEachTask() error {
	if err := e.checkFilters(); err != nil {
		return err
	}
	for _, task := range e.tasksToFill() {
		filled, err := e.forTask(task)
		if err == nil {
			err = filled.checkParts()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
