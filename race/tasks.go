package race

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/num/stats"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
	"github.com/reclaim-figures/reclaim/race/internal/show"
)

// Tasks is one question asked on several tasks, such as data sets or games.
type Tasks struct {
	// ID is appended to the ids of its tables and its figure. It may be empty.
	ID string
	// Races has a race for each task, which its Title names. Each may have its own Goal, but all make the same claim.
	Races []Race
}

// Averages is tasks on which the methods have been compared on average.
type Averages struct {
	// Comparisons sets the candidate against each rival. With no candidate, it sets each method against the next in
	// the order of their averages.
	Comparisons []Average

	judged show.Averaged
}

// An Average sets one method against a rival over some tasks. It is a statement about those tasks.
type Average struct {
	Method, Rival string // their ids
	Outcome       Outcome
	// Interval is the geometric mean of the tasks' ratios if Ratio. That needs positive scores of which less is better,
	// and no miss by the method that is ahead. Otherwise it is the probability that one of the method's runs beats
	// one of the rival's on the same task, and the method is ahead above 0.5.
	stats.Interval
	Ratio bool
	// Bound is as in a Comparison.
	Bound string
	// Won and Lost count the tasks whose own 95% intervals decide.
	Won, Lost int
	// InGeneral is the interval for the mean over all tasks like these, of which these count as a sample.
	InGeneral stats.Interval
}

// Average compares the methods on average over the tasks. Every method needs runs on every task.
func (t Tasks) Average() (Averages, error) {
	scored, err := t.assessed()
	if err != nil {
		return Averages{}, err
	}
	methods, first := scored.Methods(), t.Races[0]
	for _, r := range t.Races {
		if r.ByMargin {
			return Averages{}, errors.New("an average over tasks does not take ByMargin")
		}
		if r.Candidate != first.Candidate || r.Matches != first.Matches || r.NoWorse != first.NoWorse {
			return Averages{}, fmt.Errorf("the tasks %q and %q make different claims", first.Title, r.Title)
		}
		if i := slices.IndexFunc(methods, func(m *score.Method) bool { return r.method(m.ID).ID == "" }); i >= 0 {
			return Averages{}, fmt.Errorf("%q has no runs on the task %q", methods[i].ID, r.Title)
		}
	}
	judged := show.Averaged{Tasks: scored}
	var averages []infer.Average
	candidate := slices.IndexFunc(methods, func(m *score.Method) bool { return m.ID == first.Candidate })
	if candidate >= 0 {
		averages = infer.AverageRivals(scored.Of(methods), candidate)
	} else {
		var order []int
		order, averages = infer.AverageRanking(scored.Of(methods))
		for _, i := range order {
			judged.Ranking = append(judged.Ranking, methods[i].Label)
		}
	}
	var comparisons []Average
	for _, average := range averages {
		a := show.NewAverage(average)
		judged.Averages = append(judged.Averages, a)
		comparisons = append(comparisons, Average{
			Method: a.Pairs[0].First.ID, Rival: a.Pairs[0].Second.ID, Outcome: a.Outcome, Interval: a.Interval,
			Ratio: a.Ratio, Bound: string(a.Bound), Won: a.Count(Better), Lost: a.Count(Worse), InGeneral: a.Population,
		})
	}
	return Averages{Comparisons: comparisons, judged: judged}, nil
}

// Medians is a paper's main table, with methods down, tasks across, and their average last. Each cell is a median with
// its interval. The best of a column is marked, and so is any that it does not beat. A method may lack a task.
func (t Tasks) Medians() (claim.Table, error) { return t.table(false) }

// Means is Medians with means and standard deviations.
func (t Tasks) Means() (claim.Table, error) { return t.table(true) }

func (t Tasks) table(means bool) (claim.Table, error) {
	scored, err := t.assessed()
	if err != nil {
		return claim.Table{}, err
	}
	return scored.Table(means), nil
}

// Normalized lists each method's mean, median and interquartile mean over the tasks. The score zero[i] counts as 0
// on task i, and one[i] as 1. These describe the runs, and have no intervals.
func (t Tasks) Normalized(zero, one []float64) (claim.Table, error) {
	scored, err := t.scored()
	if err != nil {
		return claim.Table{}, err
	}
	if len(zero) != len(t.Races) || len(one) != len(t.Races) {
		return claim.Table{}, errors.New("each task needs one score for 0, and one for 1")
	}
	for i, r := range t.Races {
		if zero[i] == one[i] || !score.Finite(one[i]-zero[i]) {
			return claim.Table{}, fmt.Errorf("on %s, %g cannot be 0 while %g is 1", r.Title, zero[i], one[i])
		}
	}
	return scored.Normalized(zero, one), nil
}

// assessed is scored with the allowances for tuning, which a comparison needs.
func (t Tasks) assessed() (show.Tasks, error) {
	scored, err := t.scored()
	if err != nil {
		return scored, err
	}
	for _, task := range scored.Races {
		assessAll(task)
	}
	return scored, nil
}

func (t Tasks) scored() (show.Tasks, error) {
	scored := show.Tasks{ID: t.ID}
	if len(t.Races) == 0 {
		return scored, errors.New("there is no task")
	}
	for _, r := range t.Races {
		task, err := r.scored()
		if err != nil {
			return scored, err
		}
		for i, m := range task.Methods {
			task.Methods[i].Scores = infer.AsLogged(task.Rule, m.Scored)
		}
		scored.Races = append(scored.Races, task)
	}
	return scored, nil
}

// Findings claims that the candidate beats, or matches, each rival on average. A finding's id is its rival's. With no
// candidate there are none.
func (a Averages) Findings() []claim.Finding { return a.judged.Findings() }

// Summary says who leads on average, and whether the tasks agree well enough to expect the same in general.
func (a Averages) Summary() string { return a.judged.Summary() }

// Tables lists the averages with the tasks won and lost, and then each task's own estimate.
func (a Averages) Tables() []claim.Table { return a.judged.Tables() }

// Forest draws each task's own estimate above the average, in a panel for each rival. It has no panel if no average
// has an estimate.
func (a Averages) Forest() claim.Figure { return a.judged.Forest() }
