package race

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
)

// The judged runs, the reruns for the controls and the trials of tuning each have a range of seeds of their own, so
// that adding seeds to one changes none of the others.
const (
	firstRerunSeed  = 100_000
	firstTuningSeed = 200_000
	mostTuningSeeds = 1000
)

// A Trial asks for one run.
type Trial struct {
	Case, Method string // their ids
	Values       Values
	// Seed counts from 0 in evaluation, from 100,000 in the controls and from 200,000 in tuning.
	// Draw what the methods share from run.Stream("start", Seed), and the rest from run.Stream(Method, Seed).
	Seed   int
	Tuning bool // it is part of a search
	// Limit, if positive, is a cost beyond which the search learns nothing more from this trial, so the run
	// may stop at its first point past that.
	Limit float64
}

// A Case is a race that has yet to be run: its methods have spaces, and no runs.
type Case struct {
	Race
	// Run makes one run. It is called inside claim.Map, and keeps to the rules for a task.
	Run func(Trial) Run
	// Prepare replaces Run where a seed's trials share something costly, such as a random problem.
	// A task calls it once for each of its seeds.
	Prepare func(seed int) func(Trial) Run

	// Seeds is the number of runs of each method. If it is tuned several times, its runs use the winners in turn.
	Seeds int
	// MostSeeds, if it is greater than Seeds, plans an interim analysis after Seeds runs, at the level 1%.
	// The rivals that this leaves undecided go on to MostSeeds runs, and are judged at the level 4%.
	MostSeeds int

	Tuning Tuning
	// Problem describes everything else that the best parameters depend on. Stored winners are used
	// only if it, the goal, the tuning and the method's space are all unchanged.
	Problem string
	// TunedOn is the ID of an earlier case whose winners serve this one too. That case may have borrowed them.
	TunedOn string

	Work   float64 // rough nanoseconds of one run
	Memory int64   // rough bytes of one run, with what Prepare keeps for its seed
}

// A Contest tunes, runs and judges the cases of one experiment. It calls claim.Map at most twice,
// so that two rounds of shards suffice, and once more in the rare case that a control misfires.
type Contest struct {
	Cases []Case
	// Stored is what Tune returned earlier. Winners that still fit are used without a search.
	Stored map[string][]Values
	// NoControl skips the controls, which run the first candidate again on fresh seeds.
	NoControl bool
}

// Run tunes the methods that have no winners, runs them all on fresh seeds, and judges each case.
func (c Contest) Run(run *claim.Run) ([]Standings, error) {
	winners, searched, err := c.tune(run)
	if err != nil {
		return nil, err
	}
	e := evaluation{Contest: c, run: run, made: map[runID]Run{}}
	e.Cases = c.withWinners(winners)
	// A search has used one of the two calls of claim.Map, so the other must then make every run that could be needed.
	if err := e.makeRuns("races", e.firstRuns(searched)); err != nil {
		return nil, err
	}
	standings := make([]Standings, len(e.Cases))
	var later []runID
	for i := range e.Cases {
		if standings[i], err = e.race(i, nil).Judge(); err != nil {
			return nil, err
		}
		methods, seeds := standings[i].Wanted()
		later = append(later, runIDs(i, methods, seeds)...)
		if standings[i].Misfired() {
			later = append(later, e.reruns(i, secondRerun)...)
		}
	}
	if err := e.makeRuns("close races", later); err != nil {
		return nil, err
	}
	for i := range e.Cases {
		continuing, _ := standings[i].Wanted()
		if !slices.ContainsFunc(later, func(id runID) bool { return id.race == i }) {
			continue
		}
		if standings[i], err = e.race(i, continuing).Judge(); err != nil {
			return nil, err
		}
	}
	return standings, nil
}

func (c Contest) check() error {
	if len(c.Cases) == 0 {
		return errors.New("a contest needs a case")
	}
	earlier := map[string]Case{}
	for _, one := range c.Cases {
		if _, used := earlier[one.ID]; used {
			return fmt.Errorf("the case id %q is used twice", one.ID)
		}
		if err := checkCase(one, earlier); err != nil {
			return one.locate(err)
		}
		earlier[one.ID] = one
	}
	return nil
}

func checkCase(one Case, earlier map[string]Case) error {
	_, found := earlier[one.TunedOn]
	switch {
	case (one.Run == nil) == (one.Prepare == nil):
		return errors.New("a case needs one of Run and Prepare")
	case one.Seeds < 1 || one.seeds() > firstRerunSeed:
		return fmt.Errorf("the number of seeds must lie between 1 and %s", claim.Count(firstRerunSeed))
	case one.Seeds < one.Tuning.Repeats:
		return fmt.Errorf("%d tunings need at least as many seeds, not %d", one.Tuning.Repeats, one.Seeds)
	case one.Plan != Plan{}:
		return errors.New("a case plans its analyses with MostSeeds, and takes no Plan")
	case one.TunedOn != "" && !found:
		return fmt.Errorf("it is tuned on %q, which is no earlier case", one.TunedOn)
	}
	if err := one.check(); err != nil {
		return err
	}
	return one.Tuning.check()
}

// tuned reports whether the method has winners, or will have after a search.
func (m Method) tuned() bool { return len(m.Winners) > 0 || m.Space.hasChoice() }

func (m Method) needsTuning() bool { return len(m.Winners) == 0 && m.Space.hasChoice() }

func (c *Case) seeds() int { return max(c.Seeds, c.MostSeeds) }

// hasInterim reports whether the case plans an interim analysis.
func (c *Case) hasInterim() bool { return c.MostSeeds > c.Seeds && c.Candidate != "" }

func (c *Case) work() float64 {
	const usual = 1e6
	if c.Work == 0 {
		return usual
	}
	return c.Work
}

// runner returns the function that makes the runs of one task.
func (c *Case) runner() func(Trial) Run {
	prepared := map[int]func(Trial) Run{}
	return func(trial Trial) Run {
		trial.Values = maps.Clone(trial.Values) // other tasks read them
		if c.Run != nil {
			return c.Run(trial)
		}
		if prepared[trial.Seed] == nil {
			prepared[trial.Seed] = c.Prepare(trial.Seed)
		}
		return prepared[trial.Seed](trial)
	}
}
