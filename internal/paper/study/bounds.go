package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/present"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/num/stats"
	"github.com/reclaim-figures/reclaim/race"
)

const level claim.Alpha = 0.05

// A boundCase is one method in one cell, or in the cells that a law is fitted to.
type boundCase struct {
	subject string
	checks  func(claim.Alpha) []claim.Check // one for each limit
}

// judgeBound checks the median of a value, or the exponent of its law, for each method and cell that the claim is
// about. The checks go from the weakest to the strongest.
func (s study) judgeBound(id string, a spec.Claim) (claim.Finding, error) {
	var ofMethod spec.Filter
	if a.Method != "" {
		ofMethod = spec.Filter{spec.MethodName: {config.Literal(a.Method)}}
	}
	cells, err := s.cellsWhere(a.Where, ofMethod)
	if err != nil {
		return claim.Finding{}, err
	}
	var cases []boundCase
	var quantities []string
	for _, group := range groupCells(cells, lists.Without(s.GridNames(), a.X)) {
		a := s.in(group.point).Claims[id]
		quantity := phrase(*a.Value)
		if a.Fit != "" {
			quantity = fmt.Sprintf("exponent of %s in %s", words.Escape(a.X), quantity)
		}
		quantities = lists.AppendNew(quantities, quantity)
		for _, method := range methodsOf(group.cells) {
			subject := quantity
			if s.Methods != nil || s.Command == nil {
				subject += " of " + s.Label(method)
			}
			next, err := s.boundCase(subject+s.place(group.point), a, method, group.cells)
			if err != nil {
				return claim.Finding{}, err
			}
			cases = append(cases, next)
		}
	}
	subject := cases[0].subject
	if len(cases) > 1 {
		subject = fmt.Sprintf("%s, in each of %d cases,", words.Enumerate(quantities), len(cases))
	}
	if !s.Seedless() && a.Fit == "" {
		subject = "median " + subject
	}
	return claim.Finding{
		ID: id, Claim: string(a.Says), Empirical: true, Checks: checksOfAll(cases),
		Statement: fmt.Sprintf("The %s is %s.", subject, limits(a)),
	}, nil
}

// checksOfAll lets a case refute the claim only if it does at the level divided by the number of cases. That is the
// first step of Holm's method, and the later steps could not change the verdict.
func checksOfAll(cases []boundCase) []claim.Check {
	var all []claim.Check
	for _, c := range cases {
		strict := c.checks(level / claim.Alpha(len(cases)))
		for i, check := range c.checks(level) {
			if check.Outcome == claim.Fail && strict[i].Outcome != claim.Fail {
				check.Outcome = claim.Undecided
				check = check.Noting(fmt.Sprintf("Alone that would refute the claim, but as one of %d cases it "+
					"could be chance.", len(cases)))
			}
			all = append(all, check)
		}
	}
	if len(cases) > 1 {
		slices.SortStableFunc(all, func(a, b claim.Check) int { return cmp.Compare(slack(a), slack(b)) })
	}
	return all
}

// slack says how far a measurement is on the claimed side of its limit.
func slack(check claim.Check) float64 {
	excess := float64(*check.Measured - *check.Predicted)
	switch check.Relation {
	case `\ge`:
		return excess
	case `\le`:
		return -excess
	}
	return -math.Abs(excess)
}

// limits words the limits of a claim, as in "at most 0.5".
func limits(a spec.Claim) string {
	switch {
	case a.Near != nil:
		return fmt.Sprintf("within %s of %s", present.Exactly(*a.Within), present.Exactly(*a.Near))
	case a.AtMost != nil && a.AtLeast != nil:
		return fmt.Sprintf("between %s and %s", present.Exactly(*a.AtLeast), present.Exactly(*a.AtMost))
	case a.AtMost != nil:
		return "at most " + present.Exactly(*a.AtMost)
	}
	return "at least " + present.Exactly(*a.AtLeast)
}

// boundCase prepares the checks of one method. A run that diverged counts against either limit.
func (s study) boundCase(subject string, a spec.Claim, method string, cells []cell) (boundCase, error) {
	c := boundCase{subject: subject}
	if a.Fit != "" {
		law, err := s.powerLaw(method, a.X, *a.Value, cells)
		c.checks = func(alpha claim.Alpha) []claim.Check {
			if err != nil {
				unknown := stats.Unbounded(math.NaN())
				return []claim.Check{intervalChecks(alpha, "The "+subject, a, unknown, unknown)[0].
					Noting("Here " + words.Escape(err.Error()) + ".")}
			}
			exponent := law.Exponent(float64(alpha))
			return intervalChecks(alpha, "The "+subject, a, exponent, exponent)
		}
		if errors.Is(err, errNoLaw) {
			return c, nil
		}
		return c, err
	}
	runs := cells[0].entry(method).runs
	high, highErr := s.median(runs, *a.Value, false)
	low, lowErr := s.median(runs, *a.Value, true)
	c.checks = func(alpha claim.Alpha) []claim.Check {
		if s.Seedless() {
			return exactChecks("The "+subject, a, low, high)
		}
		checks := intervalChecks(alpha, subject, a, low.At(float64(alpha)), high.At(float64(alpha)))
		for i, check := range checks {
			median := high
			if i == 0 && a.AtLeast != nil {
				median = low
			}
			check.Label = median.Label(subject)
			checks[i] = s.withNotes(check, median, runs)
		}
		return checks
	}
	return c, cmp.Or(highErr, lowErr)
}

// intervalChecks checks each limit of a claim, the lower one first. It holds low to the lower, and high to the upper.
func intervalChecks(alpha claim.Alpha, label string, a spec.Claim, low, high stats.Interval) []claim.Check {
	var checks []claim.Check
	if a.Near != nil {
		both := stats.Interval{Value: high.Value, Low: min(low.Low, high.Low), High: max(low.High, high.High)}
		check := alpha.Within(label, both, *a.Near, *a.Within)
		if low.High < *a.Near-*a.Within || high.Low > *a.Near+*a.Within {
			check.Outcome = claim.Fail
		}
		checks = append(checks, check)
	}
	if a.AtLeast != nil {
		checks = append(checks, alpha.AtLeast(label, low, *a.AtLeast))
	}
	if a.AtMost != nil {
		checks = append(checks, alpha.AtMost(label, high, *a.AtMost))
	}
	return checks
}

// withNotes says in a check how many runs it rests on, and what keeps it from deciding.
func (s study) withNotes(check claim.Check, median race.Estimate, runs []*run) claim.Check {
	size, unit := len(runs), "run"
	if s.Repeats() > 1 && runs[0].tuning > 0 {
		size, unit = s.Repeats(), "tuning"
	}
	check = check.Noting(fmt.Sprintf("It is the median of %s.", words.Counted(size, unit)))
	if !median.Known() {
		check.Bound = median.Bound()
		check = check.Noting("Some runs have no value: they ended too soon, or it is undefined.")
	}
	if needed := stats.SampleNeeded(float64(level)); size < needed {
		check.Low, check.High = nil, nil
		check = check.Noting(fmt.Sprintf("A verdict needs at least %s.", words.Counted(needed, unit)))
	}
	return check
}

// exactChecks judges the one run of a program that takes no seed.
func exactChecks(label string, a spec.Claim, low, high race.Estimate) []claim.Check {
	rule := claim.Exact(claim.Rounding)
	if a.Near != nil {
		a.AtLeast, a.AtMost = new(*a.Near-*a.Within), new(*a.Near+*a.Within)
	}
	var checks []claim.Check
	if a.AtLeast != nil {
		checks = append(checks, rule.AtLeast(label, valueAgainst(low, *a.AtLeast), *a.AtLeast))
	}
	if a.AtMost != nil {
		checks = append(checks, rule.AtMost(label, valueAgainst(high, *a.AtMost), *a.AtMost))
	}
	return checks
}

// valueAgainst returns the number to check against a limit, or NaN if there is none. A cost of "more than T" can be
// checked only against a limit below T.
func valueAgainst(score race.Estimate, limit float64) float64 {
	if score.Known() || score.Value > limit {
		return score.Value
	}
	return math.NaN()
}
