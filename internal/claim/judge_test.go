package claim

import (
	"slices"
	"strings"
	"testing"
)

var (
	passed   = []Check{Exact(0).Equal("true", 1, 1)}
	failed   = []Check{Exact(0).Equal("false", 1, 2)}
	open     = []Check{failed[0].CannotRefute("It cannot tell.")}
	rejected = []Control{MustFail("control", "", failed...)}
)

func judged(t *testing.T, result Result) Record {
	t.Helper()
	record, err := NewRecord(About{ID: "test"}, result, "")
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestVerdictOfAFinding(t *testing.T) {
	for name, c := range map[string]struct {
		finding  Finding
		controls []Control
		want     Verdict
	}{
		"passes":               {Finding{Checks: passed}, rejected, Reproduced},
		"one of two fails":     {Finding{Checks: slices.Concat(passed, failed)}, rejected, Refuted},
		"one is undecided":     {Finding{Checks: slices.Concat(passed, open)}, rejected, Inconclusive},
		"empirical":            {Finding{Checks: failed, Empirical: true}, rejected, NotReproduced},
		"repaired":             {Finding{Checks: failed, Repair: &Repair{Checks: passed}}, rejected, Corrected},
		"repair fails":         {Finding{Checks: failed, Repair: &Repair{Checks: failed}}, rejected, Inconclusive},
		"repair is undecided":  {Finding{Checks: failed, Repair: &Repair{Checks: open}}, rejected, Inconclusive},
		"repair is unneeded":   {Finding{Checks: passed, Repair: &Repair{Checks: passed}}, rejected, Reproduced},
		"outside assumptions":  {Finding{Checks: failed, Outside: "Beta is too small."}, rejected, Inconclusive},
		"no checks":            {Finding{}, rejected, Inconclusive},
		"verdict written down": {Finding{Checks: failed, Verdict: Reproduced}, rejected, Refuted},
		"no control":           {Finding{Checks: passed}, nil, Inconclusive},
		"control passes":       {Finding{Checks: passed}, []Control{MustNotPass("c", "", passed...)}, Inconclusive},
		"control is empty":     {Finding{Checks: passed}, []Control{MustNotPass("c", "")}, Inconclusive},
		"control did not fail": {Finding{Checks: passed}, []Control{MustFail("c", "", open...)}, Inconclusive},
		"control did not pass": {Finding{Checks: passed}, []Control{MustNotPass("c", "", open...)}, Reproduced},
	} {
		c.finding.ID = "finding"
		got := judged(t, Result{Findings: []Finding{c.finding}, Controls: c.controls}).Findings[0]
		if got.Verdict != c.want || (got.Reason != "") != (c.want == Inconclusive) {
			t.Errorf("%s: got %s (%q), want %s", name, got.Verdict, got.Reason, c.want)
		}
	}
}

func TestVerdictOfAnExperiment(t *testing.T) {
	for _, c := range [][]Verdict{ // the last is that of the others together
		{Refuted, Refuted, Refuted},
		{Reproduced, Corrected, Reproduced, Corrected},
		{Reproduced, Inconclusive, Mixed},
		{Corrected, Reproduced, NotReproduced, Mixed},
	} {
		var findings []Finding
		for _, verdict := range c[:len(c)-1] {
			findings = append(findings, Finding{Verdict: verdict})
		}
		if got := overall(findings); got != c[len(c)-1] {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestProseNeedsItsVerdict(t *testing.T) {
	record := judged(t, Result{
		Findings: []Finding{{ID: "a", Checks: passed}},
		Controls: rejected,
		Remarks:  []Remark{{Text: "always"}, {Text: "holds", Given: Given{"a": Reproduced}}, {Text: "fails", Given: Given{"a": Refuted}}},
		Errata:   []Erratum{{ID: "slip", Given: Given{"a": Corrected}}},
	})
	if len(record.Remarks) != 2 || record.Remarks[1].Text != "holds" || len(record.Errata) != 0 {
		t.Errorf("kept %+v and %+v", record.Remarks, record.Errata)
	}
}

func TestMalformedResultsAreRefused(t *testing.T) {
	panel := Panel{Series: []Series{{X: Numbers{1, 2}, Y: Numbers{1}}}}
	for want, result := range map[string]Result{
		"used twice":       {Tables: []Table{{ID: "x"}}, Logs: []Log{{ID: "x"}}},
		"no valid id":      {Tables: []Table{{ID: "../x"}}},
		"differ in length": {Figures: []Figure{{ID: "x", Panels: []Panel{panel}}}},
		"0 cells for 1":    {Tables: []Table{{ID: "x", Columns: []string{"a"}, Rows: [][]Cell{{}}}}},
		"no columns":       {Tables: []Table{{ID: "x"}}},
	} {
		if _, err := NewRecord(About{ID: "test"}, result, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
