package study

import (
	"fmt"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/paper/value"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// judgeRace judges a claim in each of its cells. If the claim names no method, it ranks them all.
func (s study) judgeRace(a spec.Claim) ([]race.Standings, error) {
	races, err := s.races(a)
	if err != nil {
		return nil, err
	}
	all := make([]race.Standings, len(races))
	for i, r := range races {
		if all[i], err = r.Judge(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// races asks a claim's question in each of its cells.
func (s study) races(a spec.Claim) ([]race.Race, error) {
	cells, err := s.cellsWhere(a.Where)
	if err != nil {
		return nil, err
	}
	cells = regrouped(cells, a.By)
	named := a.Rivals()
	switch {
	case named != nil:
		named = append(named, a.Method)
	case a.By != "":
		named = methodsOf(cells)
	default:
		named = methodsOf(s.cells)
	}
	var all []race.Race
	for i, c := range cells {
		entrants, err := s.entrants(c, a, named)
		if err != nil {
			return nil, err
		}
		v, maximize := s.ScoredOn(c.point[spec.TaskName], a.Objective)
		r := s.newRace(entrants, v, maximize)
		r.Candidate, r.Matches, r.NoWorse = a.Method, a.Matches != nil, a.NoWorseThan != nil
		r.Advice, r.Where = s.advice(v), s.where(c.point)
		if a.Within != nil {
			r.Within = *a.Within
		}
		if s.Command != nil && a.Method != "" && a.Over != spec.Average {
			r.Plan, r.SecondRerun = s.Plan(), s.library.raceRuns(c.entry(a.Method).reruns, v)
			r.SeedsAdvice = "The key budget adds seeds until the race is decided, and keeps the chance of error."
			if s.Budget > 0 {
				r.SeedsAdvice = "That is more than the budget."
			}
		}
		if len(cells) > 1 {
			r.ID = fmt.Sprint(i + 1)
		}
		all = append(all, r)
	}
	return all, nil
}

// entrants returns the cell with only the methods that a claim sets against each other.
func (s study) entrants(c cell, a spec.Claim, named []string) (cell, error) {
	if a.Method == "" && a.Over != spec.Average { // each cell ranks the methods that it has
		return c, nil
	}
	for _, method := range append([]string{a.Method}, named...) {
		if a.By == "" && s.IsReference(method, c.point[spec.TaskName]) {
			return c, spec.ReferenceError(method)
		}
	}
	if a.Method != "" && len(named) == 1 {
		only := "the only method"
		if a.By == "" && len(methodsOf(s.allCells)) > 1 {
			only += " that is no reference of normalize"
		}
		return c, fmt.Errorf("%s is %s, so it has none to beat", a.Method, only)
	}
	for _, method := range named {
		if c.entry(method) == nil {
			return c, fmt.Errorf("%s has no run%s; choose the cells with where, the rivals with beats, "+
				"or the best cell with tune", method, atPhrase(c.point.String()))
		}
	}
	isOther := func(en *entry) bool { return !slices.Contains(named, en.method) }
	c.entries = slices.DeleteFunc(slices.Clone(c.entries), isOther)
	return c, nil
}

// advice says how to ask a sharper question than "final": with flags for a comparison, and otherwise with values.
func (s study) advice(v value.Value) string {
	if s.isComparison {
		return "Ask for --at STEP, for --at end (each run's own last value), or for a --target."
	}
	x := value.Column{Name: s.library.main.X}
	const questions = "Ask for at(%[1]s, STEP, %[2]s), for last(%[2]s), or for first(%[1]s, %[2]s <= TARGET)."
	return words.Escape(fmt.Sprintf(questions, x, v.Y))
}

// ofClaim marks the findings about a claim's rivals as that claim's.
func (s study) ofClaim(id string, findings []claim.Finding) []claim.Finding {
	for i := range findings {
		findings[i].Claim = string(s.Claims[id].Says)
		if !s.isComparison { // a comparison has one claim, so the rival's name is enough
			findings[i].ID = id + "-" + findings[i].ID
		}
	}
	return findings
}

// controls sets one half of the candidate's seeds against the other, which needs no further run. There are none if
// the halves are too small for a verdict, or for logs, whose runs may differ in more than the seed.
func (s study) controls(standings race.Standings) []claim.Control {
	if s.Command == nil {
		return nil
	}
	controls := standings.SplitControls()
	if !slices.ContainsFunc(controls, func(c claim.Control) bool { return !c.Lenient }) {
		return nil // a lenient control alone does not show that the rule can reject a claim
	}
	return controls
}

// verdictsOf returns the verdicts that a summary of some findings rests on.
func verdictsOf(findings []claim.Finding) claim.Given {
	verdicts := map[claim.Outcome]claim.Verdict{
		claim.Pass: claim.Reproduced, claim.Fail: claim.NotReproduced, claim.Undecided: claim.Inconclusive,
	}
	given := claim.Given{}
	for _, finding := range findings {
		given[finding.ID] = verdicts[finding.Deciding().Outcome]
	}
	return given
}

// raceRemarks gives each cell's summary and warnings. A summary is shown only while the findings keep these
// verdicts.
func raceRemarks(races []race.Standings, findings []claim.Finding, headline bool) []claim.Remark {
	given := verdictsOf(findings)
	var remarks []claim.Remark
	for _, standings := range races {
		if summary := standings.Summary(); summary != "" {
			remarks = append(remarks, claim.Remark{Text: summary, Given: given, Headline: headline})
		}
		remarks = append(remarks, standings.Remarks()...)
	}
	return remarks
}
