package race

import (
	"cmp"
	"fmt"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
	"github.com/reclaim-figures/reclaim/race/internal/show"
)

// rerunLabel names the candidate's Rerun in the controls.
const rerunLabel = "itself on fresh seeds"

// Judge scores the runs and compares the methods.
func (r Race) Judge() (Standings, error) {
	judged, err := r.scored()
	if err != nil {
		return Standings{}, err
	}
	assessAll(judged)
	var methods []score.Scored
	for _, m := range judged.Methods {
		methods = append(methods, m.Scored)
	}
	ranked := judged.Rank(methods)
	for _, m := range ranked {
		judged.Ranking = append(judged.Ranking, m.ID)
	}
	plan := r.plannedAnalyses()
	switch candidate, rivals := contestants(judged); {
	case candidate == nil:
		judged.Comparisons = judged.Neighbours(ranked)
	case plan == nil:
		judged.Comparisons = judged.Rivals(candidate, rivals)
	default:
		judged.Comparisons = judged.RivalsAsPlanned(candidate, rivals, plan)
	}
	judged.ShowAsCompared()
	r.X, r.Y = judged.X, judged.Y
	s := Standings{Race: r, Ranking: judged.Ranking, judged: judged}
	for _, c := range judged.Comparisons {
		s.Comparisons = append(s.Comparisons, newComparison(c))
	}
	return s, nil
}

// MedianCurves draws what [Standings.Curves] does, without comparing the methods.
func (r Race) MedianCurves() (claim.Panel, error) {
	scored, err := r.scored()
	if err != nil {
		return claim.Panel{}, err
	}
	return scored.Curves(), nil
}

// Sensitivity draws the scores of the trials against one of their parameters, with the curve that the search fitted
// to them and with the winner. It has no series unless some method was tuned over a range of that parameter.
func (r Race) Sensitivity(parameter string) (claim.Panel, error) {
	scored, err := r.scored()
	if err != nil {
		return claim.Panel{}, err
	}
	for i, m := range scored.Methods {
		if m.SearchedRangeOf(parameter) {
			assess(&scored.Methods[i], scored.Rule)
		}
	}
	return scored.Sensitivity(parameter), nil
}

// scored checks the race, and scores each method by itself. The methods must be assessed before they are compared.
func (r Race) scored() (show.Race, error) {
	if err := r.check(); err != nil {
		return show.Race{}, r.locate(err)
	}
	r.X.Label, r.Y.Label = cmp.Or(r.X.Label, "step"), cmp.Or(r.Y.Label, "value")
	rule := r.Goal.rule()
	scored := r.withWords(show.Race{
		Question: infer.Question{
			Rule: rule, Within: r.margin(), Matches: r.Matches || r.NoWorse, OneSided: r.NoWorse, ByMargin: r.ByMargin,
		},
		Candidate: r.Candidate,
	})
	for _, method := range r.Methods {
		m, err := r.Goal.prepare(method.ID, cmp.Or(method.Label, method.ID), method.Runs)
		if err != nil {
			return show.Race{}, r.locate(err)
		}
		tuning, err := method.Tuned.record(r.Goal)
		if err != nil {
			return show.Race{}, r.locate(fmt.Errorf("the tuning of %q: %w", method.ID, err))
		}
		scored.Methods = append(scored.Methods, show.Method{
			Scored: rule.Alone(m), Space: method.Space.parameters(), Winners: points(method.Winners), Tuning: tuning,
		})
	}
	var first, second error
	scored.Rerun, first = r.prepareRerun(r.Rerun)
	scored.SecondRerun, second = r.prepareRerun(r.SecondRerun)
	return scored, cmp.Or(first, second)
}

// prepareRerun returns nil if there are no runs.
func (r Race) prepareRerun(runs []Run) (rerun *score.Method, err error) {
	if len(runs) == 0 {
		return rerun, nil
	}
	if rerun, err = r.Goal.prepare("the rerun", rerunLabel, runs); err != nil {
		return nil, r.locate(err)
	}
	return rerun, nil
}

// withWords copies the fields that affect only how a race is shown.
func (r Race) withWords(shown show.Race) show.Race {
	shown.ID, shown.Where, shown.Title, shown.Advice = r.ID, r.Where, r.Title, r.Advice
	shown.X, shown.Y, shown.ScoreName = r.X, r.Y, r.Goal.Given
	shown.SeedsAdvice = r.SeedsAdvice
	return shown
}

// contestants returns the candidate, which is nil if there is none, and the other methods.
func contestants(r show.Race) (candidate *score.Method, rivals []*score.Method) {
	for _, m := range r.Methods {
		if m.ID == r.Candidate {
			candidate = m.Method
		} else {
			rivals = append(rivals, m.Method)
		}
	}
	return candidate, rivals
}
