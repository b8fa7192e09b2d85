package claim

import (
	"fmt"
	"slices"
)

// NewRecord judges a result: it computes every verdict, and drops the prose that rests on a
// verdict that was not given.
func NewRecord(about About, result Result, digest string) (Record, error) {
	record := Record{Format: Format, About: about, Digest: digest, Result: result}
	record.Findings = slices.Clone(result.Findings)
	given := Given{}
	for i := range record.Findings {
		finding := &record.Findings[i]
		finding.Verdict, finding.Reason = judge(*finding, result.Controls)
		given[finding.ID] = finding.Verdict
	}
	record.Verdict = overall(record.Findings)
	record.Remarks = slices.DeleteFunc(slices.Clone(result.Remarks), func(r Remark) bool { return !given.includes(r.Given) })
	record.Errata = slices.DeleteFunc(slices.Clone(result.Errata), func(e Erratum) bool { return !given.includes(e.Given) })
	return record, record.Validate()
}

func (g Given) includes(needed Given) bool {
	for id, verdict := range needed {
		if g[id] != verdict {
			return false
		}
	}
	return true
}

// judge returns a finding's verdict and, if that is inconclusive, the reason.
func judge(f Finding, controls []Control) (Verdict, string) {
	if f.Outside != "" {
		return Inconclusive, f.Outside
	}
	if len(controls) == 0 {
		return Inconclusive, "No control showed that the rule can reject a false claim."
	}
	if outcome(f.Checks) == Undecided {
		return Inconclusive, whyUndecided(f.Checks)
	}
	for _, control := range controls {
		if !control.Rejected {
			return Inconclusive, fmt.Sprintf("The control “%s” was not rejected, so at these settings the rule "+
				"has not shown that it can tell a false claim from a true one.", control.ID)
		}
	}
	switch {
	case outcome(f.Checks) == Pass:
		return Reproduced, ""
	case f.Repair != nil && outcome(f.Repair.Checks) == Pass:
		return Corrected, ""
	case f.Repair != nil && outcome(f.Repair.Checks) == Fail:
		return Inconclusive, "The printed statement failed a check, and so did the repair."
	case f.Repair != nil:
		return Inconclusive, "The printed statement failed a check, but the repair was not confirmed. " + whyUndecided(f.Repair.Checks)
	case f.Empirical:
		return NotReproduced, ""
	}
	return Refuted, ""
}

func whyUndecided(checks []Check) string {
	if len(checks) == 0 {
		return "These settings leave nothing to check."
	}
	check := deciding(checks)
	why := Check{Note: fmt.Sprintf("The evidence does not decide “%s”.", check.Label)}
	if check.Note != "" {
		why = why.Noting(check.Note)
	}
	return why.Note
}

// overall is the verdict that all findings share; corrected if they all hold, some of them
// after repair; else mixed.
func overall(findings []Finding) Verdict {
	var shared Verdict
	holds := func(v Verdict) bool { return v == Reproduced || v == Corrected }
	for _, f := range findings {
		switch {
		case shared == "" || shared == f.Verdict:
			shared = f.Verdict
		case holds(shared) && holds(f.Verdict):
			shared = Corrected
		default:
			return Mixed
		}
	}
	return shared
}
