package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/paper/value"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// The ids of the files that an experiment writes without being asked.
const (
	TunedID  = "tuned"
	InputsID = "inputs"
	RunsID   = "runs" // the file of stored runs; release 0.2.0 also wrote runs-2, runs-3 and so on
)

// checkParts checks the claims, figures and tables against the rest of the experiment.
func (e *Experiment) checkParts() error {
	for _, id := range e.ClaimIDs() {
		if err := cmp.Or(e.checkClaimID(id), e.checkClaim(e.Claims[id])); err != nil {
			return config.At(err, "claims", id)
		}
	}
	for _, id := range e.FigureIDs() {
		if err := cmp.Or(e.checkFileID(id), e.checkFigure(e.Figures[id])); err != nil {
			return config.At(err, "figures", id)
		}
	}
	for _, id := range e.TableIDs() {
		if _, clash := e.Figures[id]; clash {
			return config.At(errors.New("a figure has this id too, and each writes ID.csv"), "tables", id)
		}
		if err := cmp.Or(e.checkFileID(id), e.checkTable(e.Tables[id])); err != nil {
			return config.At(err, "tables", id)
		}
	}
	return nil
}

func (e *Experiment) checkClaimID(id string) error {
	for _, other := range lists.SortedKeys(e.Claims) {
		race := e.Claims[other]
		rival, extends := strings.CutPrefix(id, other+"-")
		rivals := race.Rivals()
		if rivals == nil && race.HasObjective() {
			rivals = e.Methods
		}
		if extends && slices.Contains(rivals, rival) {
			return fmt.Errorf("the claim %s has a finding of this name; choose another", other)
		}
	}
	return words.CheckID(id)
}

func (e *Experiment) checkFileID(id string) error {
	if id == TunedID || id == race.TrialsID || id == InputsID || id == RunsID || strings.HasPrefix(id, RunsID+"-") {
		return fmt.Errorf("%s.csv is written for you; choose another id", id)
	}
	return words.CheckID(id)
}

func (e *Experiment) checkClaim(c Claim) error {
	if err := e.checkBy(c.By); err != nil {
		return config.At(err, "by")
	}
	if err := e.checkFit(c.Fit, c.X); err != nil {
		return err
	}
	named := map[string][]string{"beats": c.Beats, "matches": c.Matches, "no_worse_than": c.NoWorseThan}
	if c.Method != "" {
		named["method"] = []string{c.Method}
	}
	for _, key := range lists.SortedKeys(named) {
		for _, name := range named[key] {
			if err := e.checkEntrant(name, c.By); err != nil {
				return config.At(err, key)
			}
		}
	}
	switch {
	case c.HasObjective() && c.By == "" && e.Command != nil && len(e.Methods) < 2:
		return errors.New("a race needs at least two methods, or by")
	case c.HasObjective() && c.Method != "" && e.Seedless():
		return errors.New("a race is judged over seeds, and the command has no {seed}")
	case c.Over == Average && len(lists.Without(e.GridNames(), c.By)) == 0:
		return keyError("over", "there is nothing to average over; give tasks, or a grid")
	}
	return nil
}

// checkBy refuses a parameter whose values cannot stand in for the methods.
func (e *Experiment) checkBy(name string) error {
	if known := lists.Without(e.GridNames(), e.TaskParameter()); name != "" && !slices.Contains(known, name) {
		return words.Unknown("parameter of the grid", name, known)
	}
	return nil
}

// checkEntrant refuses a name that is no method that races or, if by is given, no value of that parameter.
func (e *Experiment) checkEntrant(name, by string) error {
	if by == "" {
		return cmp.Or(e.checkMethod(name), e.checkNotReference(name))
	}
	if values, listed := e.Grid[by]; listed && !slices.Contains(texts(values), name) {
		return words.Unknown("value of "+by, name, texts(values))
	}
	return nil
}

// checkFilters checks the key where of every claim, figure and table.
func (e *Experiment) checkFilters() (err error) {
	for _, id := range e.ClaimIDs() {
		err = cmp.Or(err, config.At(e.checkFilter(e.Claims[id].Where), "claims", id))
	}
	for _, id := range e.FigureIDs() {
		err = cmp.Or(err, config.At(e.checkFilter(e.Figures[id].Where), "figures", id))
	}
	for _, id := range e.TableIDs() {
		err = cmp.Or(err, config.At(e.checkFilter(e.Tables[id].Where), "tables", id))
	}
	return err
}

func (e *Experiment) checkFilter(f Filter) error {
	known := append(e.GridNames(), MethodName)
	for _, name := range lists.SortedKeys(f) {
		if !slices.Contains(known, name) {
			return config.At(words.Unknown("parameter of the grid", name, known), "where", name)
		}
		for _, wanted := range f[name] {
			var err error
			if name == MethodName {
				err = e.checkMethod(string(wanted))
			} else if values, listed := e.ListedGrid()[name]; listed && !among(values, string(wanted)) {
				err = words.Unknown("value", string(wanted), texts(values))
			}
			if err != nil {
				return config.At(err, "where", name)
			}
		}
	}
	return nil
}

func (e *Experiment) checkTable(t Table) error {
	if known := lists.Without(e.GridNames(), t.By); t.Across != "" && !slices.Contains(known, e.Parameter(t.Across)) {
		return config.At(words.Unknown("parameter of the grid", t.Across, known), "across")
	}
	if err := e.checkBy(t.By); err != nil {
		return config.At(err, "by")
	}
	for _, column := range t.Columns {
		if value.IsCall(column) {
			if _, err := value.Parse(column); err != nil {
				return config.At(err, "columns")
			}
		} else if !slices.Contains(append(e.ParameterNames(), e.taskPlaceholders()...), column) {
			return keyError("columns", "a column is a value, such as final(%s), or a parameter: %w",
				column, words.Unknown("parameter", column, e.ParameterNames()))
		}
	}
	return nil
}

// Check implements config.Checker.
func (t Table) Check() error {
	switch isMain := t.HasObjective() || t.Across != "" || t.Show != "" || t.By != ""; {
	case isMain && t.Columns != nil:
		return keyError("columns", "give columns, or else across with a value to minimize, maximize or optimize")
	case t.Columns != nil:
		return nil
	case !t.HasObjective() || t.Across == "":
		return errors.New(`give columns, or else a value and across, as in minimize = "final(loss)", across = "task"`)
	}
	return t.Objective.Check()
}

// Check implements config.Checker.
func (c Claim) Check() error {
	switch {
	case (c.X == "") != (c.Fit == "") || (c.Fit != "" && c.Value == nil):
		return errors.New(`x and fit need a value, as in value = "final(loss)", x = "width", fit = "power"`)
	case c.HasObjective() && c.Value != nil:
		return keyError("value", "a claim is a race (minimize or maximize) or a bound (value), not both")
	case c.HasObjective():
		return cmp.Or(c.Objective.Check(), c.checkRace())
	case c.Value != nil:
		return c.checkBound()
	}
	return errors.New(`give minimize or maximize for a race, or value for a bound, as in minimize = "final(loss)"`)
}

func (c Claim) checkRace() error {
	rivals := c.Rivals()
	switch {
	case c.AtMost != nil || c.AtLeast != nil || c.Near != nil:
		return errors.New("at_most, at_least and near bound a value; write value in place of minimize or maximize")
	case c.Method == "" && (rivals != nil || c.Says != ""):
		return errors.New(`say whose claim it is, as in method = "ours"`)
	case slices.Contains(rivals, c.Method):
		return keyError("method", "%s is its own rival", c.Method)
	case c.Beats != nil && c.Matches != nil:
		return keyError("matches", "give beats or matches, not both")
	case c.Within != nil && *c.Within > 1:
		return keyError("within", "it is a share of at most 1, so 5%% is 0.05")
	case c.NoWorseThan != nil && len(rivals) > len(c.NoWorseThan):
		return keyError("no_worse_than", "give only one of beats, matches and no_worse_than")
	case c.NoWorseThan != nil && c.Within == nil:
		return keyError("no_worse_than", "say by how much it may be worse, as in within = 0.02")
	case c.Matches != nil && c.Within == nil:
		return keyError("matches", "say how closely, as in within = 0.05")
	case c.Where[MethodName] != nil && c.By == "":
		return keyError("where.method", "a race names its methods in method and beats")
	}
	return nil
}

func (c Claim) checkBound() error {
	switch {
	case c.Rivals() != nil:
		return keyError("value", "rivals need a direction; write minimize or maximize in place of value")
	case c.Over == Average || c.By != "":
		return keyError("value", "a bound holds in each cell, so it takes neither over nor by")
	case c.AtMost == nil && c.AtLeast == nil && c.Near == nil:
		return keyError("value", "give at_most, at_least, or near with within")
	case (c.Near == nil) != (c.Within == nil):
		return errors.New("near and within go together")
	case c.Near != nil && (c.AtMost != nil || c.AtLeast != nil):
		return keyError("near", "give near or a bound, not both")
	case c.AtMost != nil && c.AtLeast != nil && *c.AtLeast > *c.AtMost:
		return keyError("at_least", "it is above at_most")
	case c.Method != "" && c.Where[MethodName] != nil:
		return keyError("method", "where names a method too")
	}
	return nil
}
