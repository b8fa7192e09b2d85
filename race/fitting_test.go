package race_test

import (
	"testing"

	"github.com/reclaim-figures/reclaim/race"
)

// A fit leaves no trace in a result that ignores it, so this test goes by allocations, of which it makes far the most.
func TestTrialsAreModelledOnlyWhereTheModelIsUsed(t *testing.T) {
	b := newBench(1, 0.05)
	one := b.race(searched("a", 1), searched("b", 2))
	one.Seeds, one.Tuning = 3, race.Tuning{Trials: 6}
	r := b.play(t, cases(one))[0].Race
	tasks := race.Tasks{Races: []race.Race{r}}
	withFit := testing.AllocsPerRun(1, func() { _, _ = r.Sensitivity("rate") })
	var err error
	for name, describe := range map[string]func(){
		"MedianCurves":                 func() { _, err = r.MedianCurves() },
		"Trials":                       func() { _, err = race.Trials(r) },
		"Normalized":                   func() { _, err = tasks.Normalized([]float64{0}, []float64{1}) },
		"Sensitivity to a fixed value": func() { _, err = r.Sensitivity("slowness") },
	} {
		if got := testing.AllocsPerRun(1, describe); err != nil || got > withFit/4 {
			t.Errorf("%s allocates %v times, and a fit %v times; error %v", name, got, withFit, err)
		}
	}
}
