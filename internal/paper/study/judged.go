package study

import (
	"cmp"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/race"
)

// firstControlSeed keeps the runs that repeat a control apart from the judged runs and from the trials.
const firstControlSeed = 100_000

// runCommands tunes every method in every cell of the grid, and then makes the runs on which it is judged.
func (e *experiment) runCommands(host *claim.Run) ([]cell, error) {
	var cells []cell
	grid := e.GridParameters()
	for _, values := range grid.Points() {
		cells = append(cells, newCell(pointOf(grid, values), e.methods()))
	}
	if e.Tune != nil {
		if err := e.tune(host, cells); err != nil {
			return nil, err
		}
	}
	seeds := map[*entry]int{}
	for _, c := range cells {
		for _, en := range c.entries {
			seeds[en] = e.JudgedSeeds()
		}
	}
	for wanted := e.addRuns(host, cells, seeds); wanted != nil; wanted = e.addRuns(host, cells, seeds) {
		if err := e.fetch(wanted); err != nil {
			return nil, err
		}
		if err := e.study(cells).raiseSeeds(seeds); err != nil {
			return nil, err
		}
	}
	return cells, e.repeatControls(host, cells)
}

// addRuns gives each entry the runs that it lacks of a number of seeds, and returns those. The methods take turns.
func (e *experiment) addRuns(host *claim.Run, cells []cell, seeds map[*entry]int) (added []*run) {
	for _, c := range cells {
		for seed := range max(e.JudgedSeeds(), e.Budget) {
			for _, en := range c.entries {
				if seed == len(en.runs) && seed < seeds[en] {
					r := e.judgedRun(host, c, en, seed, seed)
					en.runs = append(en.runs, r)
					added = append(added, r)
				}
			}
		}
	}
	return added
}

// judgedRun describes the i-th run of a method with the parameters that it is judged at. The runs use the winners in
// turn.
func (e *experiment) judgedRun(host *claim.Run, c cell, en *entry, i, seed int) *run {
	var chosen point
	switch {
	case en.winners != nil:
		chosen = en.winners[i%len(en.winners)]
	case e.Tune != nil:
		fixed := e.Tune.Parameters(en.method) // with no winner, each has only one value
		chosen = pointOf(fixed, fixed.Points()[0])
	}
	r := newRun(host, en.method, c.point.with(chosen), seed)
	// A method with nothing to tune gets the same numbers, so that its runs can be paired.
	if slices.ContainsFunc(c.entries, func(other *entry) bool { return other.winners != nil }) {
		r.tuning = 1 + i%e.Repeats()
	}
	return r
}

// eachRace judges the race of each claim about a method, in each of its cells, until visit returns false.
// An average has no such races.
func (s study) eachRace(visit func(spec.Claim, cell, race.Standings) bool) error {
	for _, id := range s.ClaimIDs() {
		a := s.Claims[id]
		if !a.HasObjective() || a.Method == "" || a.Over == spec.Average {
			continue
		}
		races, err := s.races(a)
		if err != nil {
			return config.At(err, "claims", id)
		}
		for i, c := range regrouped(filtered(s.cells, a.Where), a.By) {
			standings, err := races[i].Judge()
			if err != nil {
				return config.At(err, "claims", id)
			}
			if !visit(a, c, standings) {
				return nil
			}
		}
	}
	return nil
}

// raiseSeeds raises the seeds of the methods whose races are still open, if there is a budget.
func (s study) raiseSeeds(seeds map[*entry]int) error {
	if s.Budget == 0 {
		return nil
	}
	for _, a := range s.Claims {
		if a.Over != spec.Average {
			continue
		}
		// An average is judged once, so its seeds must not depend on any result.
		for _, c := range filtered(s.allCells, a.Where) {
			for _, en := range c.entries {
				seeds[en] = s.Budget
			}
		}
	}
	return s.eachRace(func(_ spec.Claim, c cell, standings race.Standings) bool {
		methods, runs := standings.Wanted()
		for _, method := range methods {
			en := cmp.Or(c.entry(method).variantOf, c.entry(method))
			seeds[en] = max(seeds[en], runs)
		}
		return true
	})
}

// repeatControls makes the fresh runs with which a control is repeated, if one misfired.
func (e *experiment) repeatControls(host *claim.Run, cells []cell) error {
	var wanted []*run
	s := e.study(cells)
	err := s.eachRace(func(a spec.Claim, c cell, standings race.Standings) bool {
		if a.By != "" || s.controls(standings) == nil {
			return true
		}
		if en := c.entry(standings.Candidate); standings.SplitMisfired() {
			for i := range len(en.runs) / 2 {
				wanted = append(wanted, e.judgedRun(host, c, en, i, firstControlSeed+i))
			}
			en.reruns = wanted
		}
		return false
	})
	if err != nil || wanted == nil {
		return err
	}
	return e.fetch(wanted)
}
