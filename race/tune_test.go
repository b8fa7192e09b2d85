package race_test

import (
	"reflect"
	"testing"

	"github.com/reclaim-figures/reclaim/race"
)

// chain returns three cases, of which each is tuned on the one before. The method b has a range in the first and the
// last, and the middle case has the rival that is given.
func (b *bench) chain(rival race.Method) race.Contest {
	a := slowed("a", 1)
	contest := cases(b.race(a, searched("b", 2)), b.race(a, rival), b.race(a, searched("b", 3)))
	earlier := ""
	for i, id := range []string{"small", "middle", "large"} {
		one := &contest.Cases[i]
		one.ID, one.TunedOn, one.Seeds, one.Tuning = id, earlier, 6, race.Tuning{Trials: 4}
		earlier = id
	}
	return contest
}

func isSearchOfLarge(trial race.Trial) bool { return trial.Tuning && trial.Case == "large" }

func TestAChainOfCasesSearchesOnce(t *testing.T) {
	for name, rival := range map[string]race.Method{
		"a range": searched("b", 2), "fixed values": slowed("b", 2), "no space": {ID: "b"},
	} {
		b := newBench(1, 0.05)
		standings := b.play(t, b.chain(rival))
		if wasted := b.count(isSearchOfLarge); wasted > 0 {
			t.Errorf("with %s in the middle, the last case made %d trials", name, wasted)
		}
		first, last := standings[0].Methods[1], standings[2].Methods[1]
		if !reflect.DeepEqual(first.Winners, last.Winners) {
			t.Errorf("with %s in the middle, the winners are %v and %v", name, first.Winners, last.Winners)
		}
	}
}

func TestAChainEndsAtACaseThatLacksTheMethod(t *testing.T) {
	b := newBench(1, 0.05)
	last := b.play(t, b.chain(slowed("other", 2)))[2].Methods[1]
	if b.count(isSearchOfLarge) == 0 || last.Tuned.Borrowed {
		t.Error("the last case was not tuned itself")
	}
}
