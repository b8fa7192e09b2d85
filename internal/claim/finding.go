package claim

// A Verdict is what the evidence says of a finding or an experiment.
type Verdict string

// The verdicts. Only an experiment can be Mixed.
const (
	Reproduced    Verdict = "reproduced"     // holds as printed
	Corrected     Verdict = "corrected"      // fails as printed; a stated repair holds
	Refuted       Verdict = "refuted"        // has a counterexample, and we know of no repair
	NotReproduced Verdict = "not-reproduced" // an empirical result came out the other way
	Inconclusive  Verdict = "inconclusive"   // the evidence does not decide
	Mixed         Verdict = "mixed"
)

// A Finding is one checkable statement and the evidence on it.
type Finding struct {
	ID        string `json:"id"`
	Statement string `json:"statement"`
	// Empirical marks an observation rather than a theorem: failing makes it not reproduced.
	Empirical bool `json:"empirical,omitempty"`
	// Scope limits the verdict in a few words: "reduced size", "poster only".
	Scope string `json:"scope,omitempty"`
	// Outside says how the settings leave the claim's assumptions, if they do. The finding is
	// then inconclusive, whatever its checks say, and may have none.
	Outside string  `json:"outside,omitempty"`
	Checks  []Check `json:"checks,omitempty"` // of the statement as printed, the most telling first
	Repair  *Repair `json:"repair,omitempty"`

	// Verdict and Reason are filled in by NewRecord.
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"` // why it is inconclusive
}

// A Repair is a statement offered in place of one that fails.
type Repair struct {
	Statement string  `json:"statement"`
	Checks    []Check `json:"checks"`
}

// Deciding returns the check whose numbers stand for the finding: the first that failed, else
// the first that was undecided, else the first.
func (f Finding) Deciding() Check {
	return deciding(f.Checks)
}

// A Control is a false claim put through the same rule as the findings. Unless every control is
// rejected, the rule has not shown that it can say no, and the findings are inconclusive.
type Control struct {
	ID        string  `json:"id"`
	Statement string  `json:"statement"`
	Checks    []Check `json:"checks"`
	Rejected  bool    `json:"rejected"`
}

// MustFail is a control that is rejected only if one of its checks fails.
func MustFail(id, statement string, checks ...Check) Control {
	return Control{ID: id, Statement: statement, Checks: checks, Rejected: outcome(checks) == Fail}
}

// MustNotPass is a control that is rejected unless all its checks pass. It suits rules on so few
// seeds that they often cannot decide.
func MustNotPass(id, statement string, checks ...Check) Control {
	return Control{ID: id, Statement: statement, Checks: checks, Rejected: len(checks) > 0 && outcome(checks) != Pass}
}
