package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/logs"
	"github.com/reclaim-figures/reclaim/internal/logs/advice"
	"github.com/reclaim-figures/reclaim/internal/logs/canon"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// asKey writes an option of the log reader as the key that sets it in the experiment's table.
func (s *settings) asKey(option advice.Option, value string) string {
	key := "read." + strings.ReplaceAll(string(option), "-", "_")
	switch {
	case option == advice.X || option == advice.Y:
		key = string(option)
	case option == advice.Task:
		key = "tasks"
	case option == advice.Pattern && s.Pattern() != "":
		key = "logs"
	}
	switch {
	case value == "":
		return "the key " + key
	case option == advice.Where || option == advice.Group || key == "logs":
		return fmt.Sprintf("%s = [%q]", key, value)
	}
	return fmt.Sprintf("%s = %q", key, value)
}

func (e *experiment) readLogs() error {
	set, err := e.readEachTask()
	if err == nil {
		e.library, err = e.libraryOf(set)
	}
	if err != nil {
		return e.blameKey(err)
	}
	if err := e.CheckAgainstLogs(e.library.methods(), e.library.valuesOf(e.GridNames())); err != nil {
		return err
	}
	return e.checkEntrants()
}

// blameKey gives an error of the reader to a key. The condition that selects the listed tasks is not the author's, so
// the tasks take the blame for it.
func (s *settings) blameKey(err error) error {
	about := advice.Of(err)
	task, isTask := strings.CutPrefix(about.Subject.Value, s.TaskColumn()+"=")
	switch {
	case s.ListedTasks() == nil || about.Subject.Option != advice.Where:
	case isTask:
		return config.At(fmt.Errorf("it has no runs: %w", about.Cause), "tasks", task)
	case s.Read.Where == nil:
		return config.At(fmt.Errorf("%s: %w; name the column of tasks in read.task", about.Place, about.Cause), "tasks")
	}
	return config.At(advice.Word(err, s.asKey), "logs")
}

// checkEntrants refuses a race on tasks if one of its methods lacks a task. That shows as soon as the logs are read.
func (e *experiment) checkEntrants() error {
	if e.TaskParameter() == "" {
		return nil
	}
	cells, err := e.groupLogs()
	if err != nil {
		return err
	}
	s := e.study(cells)
	for _, id := range s.ClaimIDs() {
		if !s.Claims[id].HasObjective() {
			continue
		}
		if _, err := s.races(s.Claims[id]); err != nil {
			return config.At(err, "claims", id)
		}
	}
	return nil
}

// readEachTask reads the logs, and asks of each listed task's runs only the columns that it uses. Tasks that use the
// same columns are read together.
func (e *experiment) readEachTask() (logs.Set, error) {
	paths := e.Logs
	if e.Pattern() != "" {
		paths = nil
	}
	if e.ListedTasks() == nil {
		return logs.Read(paths, e.in(nil).options(e.dir, ""))
	}
	var readings []logs.Options
	for _, task := range e.ListedTasks() {
		own := e.in(point{spec.TaskName: task}).options(e.dir, "")
		sameColumns := func(o logs.Options) bool { return o.Y == own.Y && slices.Equal(o.Metrics, own.Metrics) }
		i := slices.IndexFunc(readings, sameColumns)
		if i < 0 {
			i = len(readings)
			readings = append(readings, own)
		}
		readings[i].Where = append(slices.Clip(readings[i].Where), e.TaskColumn()+"="+task)
	}
	var all logs.Set
	for _, options := range readings {
		set, err := logs.Read(paths, options)
		if err != nil {
			return all, err
		}
		all.X, all.Y = cmp.Or(all.X, set.X), cmp.Or(all.Y, set.Y)
		if set.X != all.X {
			return all, fmt.Errorf("one task's x is %s, and another's %s; choose one with the key x", all.X, set.X)
		}
		all.Runs = append(all.Runs, set.Runs...)
		all.Notes = append(all.Notes, set.Notes...)
	}
	return all, nil
}

// libraryOf keeps those of the runs that the settings ask for.
func (s *settings) libraryOf(set logs.Set) (*library, error) {
	l := s.newLibrary(set.X, set.Y)
	l.notes = set.Notes
	listed := map[string]string{} // the logs may spell a task's name otherwise than the file does
	for _, task := range s.ListedTasks() {
		listed[canon.Label(task)] = task
	}
	var resumed []string
	for _, read := range set.Runs {
		r := &run{method: read.Method, seed: read.Seed, name: cmp.Or(read.Name, read.Method), point: point{}}
		for name, text := range read.Labels {
			r.point[name] = spec.Canonical(text)
		}
		if task, isListed := listed[canon.Label(read.Labels[s.TaskColumn()])]; isListed {
			delete(r.point, s.TaskColumn())
			r.point[spec.TaskName] = task
		}
		if !s.wants(r) {
			continue
		}
		if err := l.setCurves(r, read, s.in(r.point)); err != nil {
			return nil, fmt.Errorf("%s: %w", r.name, err)
		}
		if read.Replaced > 0 {
			resumed = append(resumed, fmt.Sprintf("%s (%s replaced)", r.name, claim.Count(read.Replaced)))
		}
		l.runs = append(l.runs, r)
	}
	if resumed != nil {
		l.notes = append(slices.Clip(l.notes), fmt.Sprintf(
			"Where a run's %s repeats, as in a resumed run, the later value is kept: %s.",
			set.X, words.Enumerate(resumed)))
	}
	tellApart(l.runs)
	return l, nil
}

func (s *settings) wants(r *run) bool {
	wanted := spec.Filter{}
	maps.Copy(wanted, s.Grid)
	for name, text := range s.Values {
		wanted[name] = []config.Literal{text}
	}
	if s.Tune != nil {
		for name, d := range s.Tune.SpaceOf(r.method) {
			x, _ := spec.Number(r.point[name])
			if p := d.Parameter(); p.IsRange() && !p.Has(race.Value{Number: x}) {
				return false
			}
			delete(wanted, name)
			if d.Values != nil {
				wanted[name] = d.Values
			}
		}
	}
	return wanted.Keeps(r.point) && (s.Methods == nil || slices.Contains(s.Methods, r.method))
}

// tellApart gives a run its name for a seed where nothing else would keep it a run of its own.
func tellApart(runs []*run) {
	alike := map[runKey]int{}
	for _, r := range runs {
		alike[r.key()]++
	}
	taken := map[string]bool{}
	for i, r := range runs {
		if alike[r.key()] == 1 {
			continue
		}
		if r.seed = r.name; taken[r.seed] {
			r.seed = fmt.Sprintf("%s #%d", r.name, i+1)
		}
		taken[r.seed] = true
	}
}
