package race_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race"
)

// stopped is a method whose first runs end for the given reasons, and whose others reach the target 0.5.
func stopped(id string, stops ...race.Stop) race.Method {
	method := logged(id, 8, 10, 200, falling(100))
	for i, stop := range stops {
		method = cut(method, 2, i)
		method.Runs[i].Stop = stop
	}
	return method
}

func TestAForestSaysWhyARowHasNoBar(t *testing.T) {
	trapped, diverged := slices.Repeat([]race.Stop{race.Trapped}, 8), slices.Repeat([]race.Stop{race.Diverged}, 8)
	a, b, c := stopped("a", trapped...), stopped("b"), stopped("c", trapped[:1]...)
	d, e := stopped("d", diverged[:6]...), stopped("e", slices.Concat(trapped[:4], diverged[:4])...)
	for _, test := range []struct {
		candidate string
		methods   []race.Method
		want      []string
	}{
		{"b", []race.Method{a, b, c, d, e},
			[]string{"a (all runs trapped)", "c", "d (6 of 8 runs diverged)", "e (all runs trapped or diverged)"}},
		{"d", []race.Method{b, d, stopped("f", diverged[:6]...)}, []string{"b (d: 6 of 8 runs diverged)", "f"}},
		{"", []race.Method{b, c, a}, []string{"b against c", "c against a (a: all runs trapped)"}},
	} {
		s := judge(t, race.Race{Goal: race.Goal{Target: new(0.5)}, Candidate: test.candidate, Methods: test.methods})
		if got := race.Forest(s).Panels[0].Y.Categories; !slices.Equal(got, test.want) {
			t.Errorf("the rows are %q, want %q", got, test.want)
		}
	}
}

func TestPanelsOfSingleMethodsShareAnAxisAndGoByParameter(t *testing.T) {
	b := newBench(1, 0.05)
	one := b.race(searched("a", 1), searched("b", 2), searched("c", 3), searched("d", 400))
	one.Methods[1].Space.Log["decay"] = []float64{0.1, 1}
	one.Seeds, one.Tuning = 3, race.Tuning{Trials: 4}
	figures := race.Report(b.play(t, cases(one))...).Figures
	figure := figures[slices.IndexFunc(figures, func(f claim.Figure) bool { return f.ID == "sensitivity" })]
	var got []string
	for _, panel := range figure.Panels {
		got = append(got, panel.Title+" "+panel.X.Label)
		if !figure.ShareY || !reflect.DeepEqual(panel.Y, figure.Panels[0].Y) {
			t.Errorf("the panel of %s has an axis of its own: %+v", panel.Title, panel.Y)
		}
	}
	if want := []string{"a rate", "b rate", "c rate", "d rate", "b decay"}; !slices.Equal(got, want) {
		t.Errorf("the panels are %q, want %q", got, want)
	}
}
