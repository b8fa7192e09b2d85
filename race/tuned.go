package race

import (
	"fmt"

	"github.com/reclaim-figures/reclaim/race/internal/score"
	"github.com/reclaim-figures/reclaim/race/internal/search"
	"github.com/reclaim-figures/reclaim/race/internal/show"
)

// Tuned is the trials that chose a method's parameters. From them a race learns how much the tuning may have missed.
type Tuned struct {
	Parameters Parameters
	Proposals  []Proposal         // all that a Search proposed; the runs of one trial come together
	Runs       []Run              // one for each proposal; the race's goal scores them, not the search's
	Winners    []map[string]Value // one for each repeat
	// OnlyTried says that the claim is about the settings that were tried, and about no other point of Parameters.
	OnlyTried bool
	// Borrowed says that the trials were made on another problem, so that this race does not show them.
	Borrowed bool

	scored [][]search.Trial // a Contest keeps these in place of proposals and runs
}

// record scores the trials by a goal, and checks them. It returns nil if no trial is known.
func (t *Tuned) record(goal Goal) (record *search.Record, err error) {
	if t == nil {
		return record, nil
	}
	record = &search.Record{
		Space: t.Parameters, Searches: t.scored, Winners: t.Winners, OnlyTried: t.OnlyTried, Borrowed: t.Borrowed,
	}
	if t.scored == nil {
		if record.Searches, err = goal.trials(t.Proposals, t.Runs); err != nil {
			return nil, err
		}
	}
	return record, record.Check()
}

// assess fits a model to a method's trials, if they are known, and gives the method the allowance that follows from it.
// The fit is slow, so it is only for a comparison or a fitted curve.
func assess(m *show.Method, rule score.Rule) {
	if m.Tuning == nil {
		return
	}
	// Only the first runs count, so that adding seeds changes no allowance.
	const runsForNoise = 7
	var scores []score.Score
	for _, run := range m.Runs[:min(len(m.Runs), runsForNoise)] {
		scores = append(scores, rule.OfRun(run))
	}
	m.Assessment = m.Tuning.Assess(rule, scores)
	m.Allowance = m.Assessment.Allowance
}

// assessAll prepares the methods of a race to be compared.
func assessAll(r show.Race) {
	for i := range r.Methods {
		assess(&r.Methods[i], r.Rule)
	}
}

// trials scores the run of each proposal, and returns the trials of each repeat.
func (g Goal) trials(proposals []Proposal, runs []Run) ([][]search.Trial, error) {
	if len(runs) != len(proposals) {
		return nil, fmt.Errorf("the search proposed %d runs, and was told %d", len(proposals), len(runs))
	}
	var record search.Record
	for i, p := range proposals {
		outcome, err := g.outcome(runs[i], p.Seed)
		if err != nil {
			return nil, fmt.Errorf("a run of tuning %w", err)
		}
		record.Add(repeatOf(p.Seed), p.Point, outcome)
	}
	return record.Searches, nil
}

// outcome scores one run of tuning.
func (g Goal) outcome(run Run, seed int) (search.Outcome, error) {
	if err := g.rule().Check(run.forScoring()); err != nil {
		return search.Outcome{}, err
	}
	return search.OutcomeOf(g.rule(), run.forScoring(), seed), nil
}
