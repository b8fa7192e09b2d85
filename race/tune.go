package race

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race/internal/search"
)

// Tune returns the winner of each tuning of each method, to be kept as JSON and given back as
// Stored. It searches only where Stored has none that fits. A key is the case, the method and a
// checksum of everything that the search depended on, except the experiment's seed. Where a verdict
// depends on the trials too, they follow under the same key with "trials of " before it.
func (c Contest) Tune(run *claim.Run) (map[string][]Values, error) {
	winners, _, err := c.tune(run)
	return winners, err
}

func (c Contest) tune(run *claim.Run) (winners map[string][]Values, searched bool, err error) {
	if err := c.check(); err != nil {
		return nil, false, err
	}
	winners = map[string][]Values{}
	var searches []searchTask
	for i := range c.Cases {
		one := &c.Cases[i]
		for _, method := range one.Methods {
			if !method.needsTuning() || c.tunedOn(one, method.ID) != nil {
				continue
			}
			key := one.key(method)
			trials := c.Stored[trialsKey(key)]
			if len(c.Stored[key]) == one.Tuning.repeats() && (trials != nil) == one.needsTrials(method) {
				winners[key] = c.Stored[key]
				addTrials(winners, key, trials)
				continue
			}
			for repeat := range one.Tuning.repeats() {
				searches = append(searches, searchTask{Case: one, method: method, repeat: repeat})
			}
		}
	}
	if len(searches) == 0 {
		return winners, false, nil
	}
	found, err := claim.Map(run, "tuning", searches, func(_ int, s searchTask) searchResult { return s.search(run) })
	if err != nil {
		return nil, true, err
	}
	for i, s := range searches {
		if found[i].Fault != "" {
			return nil, true, s.locate(errors.New(found[i].Fault))
		}
		key := s.key(s.method)
		winners[key] = append(winners[key], found[i].Values)
		addTrials(winners, key, found[i].Runs)
	}
	return winners, true, nil
}

func addTrials(stored map[string][]Values, key string, runs []Values) {
	if len(runs) > 0 {
		stored[trialsKey(key)] = append(stored[trialsKey(key)], runs...)
	}
}

// A searchTask is one tuning of one method, which runs all its trials itself.
type searchTask struct {
	*Case
	method Method
	repeat int
}

// A searchResult is what a searchTask returns. The names of its fields are part of an experiment's digest.
type searchResult struct {
	Values Values
	Runs   []Values // as they are stored, if a verdict depends on them
	Fault  string   // why a run could not be scored
}

// Work and Memory are estimates for claim.Map.
func (s searchTask) Work() float64 {
	points := min(s.Tuning.trials(), s.method.Space.parameters().Size())
	return s.work() * float64(points*s.Tuning.seeds())
}

func (s searchTask) Memory() int64 { return s.Case.Memory * int64(s.Tuning.seeds()) }

func (s searchTask) search(run *claim.Run) searchResult {
	t, try := s.Tuning.tuner(run, s.ID, s.method.Space.parameters(), s.Goal, s.repeat), s.runner()
	for batch := t.Propose(); len(batch) > 0; batch = t.Propose() {
		limit := t.Limit()
		for _, point := range batch {
			if t.freshSeeds() {
				try = s.runner() // nothing that was prepared will be used again
			}
			tried, values := search.Trial{Point: point}, valuesOf(point)
			for _, seed := range t.nextSeeds() {
				trial := Trial{Case: s.ID, Method: s.method.ID, Values: values, Seed: seed, Tuning: true, Limit: limit}
				outcome, err := s.Goal.outcome(try(trial), seed)
				if err != nil {
					return searchResult{Fault: fmt.Sprintf("a run of %q with %v %v", s.method.ID, values, err)}
				}
				tried.Outcomes = append(tried.Outcomes, outcome)
			}
			t.Trials = append(t.Trials, tried)
		}
	}
	result := searchResult{Values: valuesOf(t.Winner())}
	if s.needsTrials(s.method) {
		result.Runs = storedRuns(t.Trials)
	}
	return result
}

// tunedOn returns the case from which another takes a method's winners, or nil if it tunes the method itself.
func (c Contest) tunedOn(heir *Case, method string) *Case {
	i := slices.IndexFunc(c.Cases, func(one Case) bool { return one.ID == heir.TunedOn })
	if heir.TunedOn == "" || !c.getsWinners(&c.Cases[i], method) {
		return nil
	}
	return &c.Cases[i]
}

// getsWinners reports whether a case has a method that will have winners, either its own or those of an earlier case.
func (c Contest) getsWinners(one *Case, id string) bool {
	method := one.method(id)
	return method.tuned() || method.ID != "" && c.tunedOn(one, id) != nil
}

// withWinners returns a copy of the cases in which every method that was tuned has its winners.
func (c Contest) withWinners(winners map[string][]Values) []Case {
	c.Cases = slices.Clone(c.Cases)
	for i := range c.Cases {
		one := &c.Cases[i]
		one.Methods = slices.Clone(one.Methods)
		for j, method := range one.Methods {
			switch source := c.tunedOn(one, method.ID); {
			case len(method.Winners) > 0:
			case source != nil:
				inherited := source.method(method.ID)
				one.Methods[j].Winners = inherited.Winners
				if inherited.Tuned != nil {
					one.Methods[j].Tuned = new(*inherited.Tuned)
					one.Methods[j].Tuned.Borrowed = true
				}
				if len(method.Space.parameters()) == 0 {
					one.Methods[j].Space = inherited.Space
				}
			default:
				key := one.key(method)
				one.Methods[j].Winners = winners[key]
				one.Methods[j].Tuned = tunedFrom(method.Space, winners[trialsKey(key)], winners[key])
			}
		}
	}
	return c.Cases
}

// values returns the parameters with which a method runs a seed. A value that its space fixes overrides the
// winner's.
func (m Method) values(seed int) Values {
	values := Values{}
	if len(m.Winners) > 0 {
		maps.Copy(values, m.Winners[seed%len(m.Winners)])
	}
	for name, listed := range m.Space.Grid {
		if len(listed) == 1 {
			values[name] = listed[0]
		}
	}
	return values
}
