package study

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race"
)

const withBaseline = `[e]
logs = "scores.csv"
tasks = "game"
normalize = {zero = "random", one = "base"}
`

// scoresOfGames writes three seeds on two games. The methods new and base have three rates, of which the greatest is
// best, and random has one row for each seed, at a step of its own.
func scoresOfGames(t *testing.T) string {
	t.Helper()
	text := "method,game,lr,seed,step,reward\n"
	for _, game := range []string{"maze", "pong"} {
		for seed := range 3 {
			text += fmt.Sprintf("random,%s,1,%d,0,0\n", game, seed)
			for rate := 1; rate <= 3; rate++ {
				text += fmt.Sprintf("base,%s,%d,%d,9,%d\n", game, rate, seed, 10*rate+seed)
				text += fmt.Sprintf("new,%s,%d,%d,9,%d\n", game, rate, seed, 20*rate+seed)
			}
		}
	}
	dir := t.TempDir()
	writeFile(t, dir, "scores.csv", text)
	return dir
}

const tunedOnRates = "tune = {maximize = 'at(step, 9, reward)', space.all.lr = [1, 2, 3]}\n"

func TestAReferenceIsListedWithWhatWasTunedAndRead(t *testing.T) {
	record, err := execute(t, scoresOfGames(t), withBaseline+tunedOnRates)
	if err != nil {
		t.Fatal(err)
	}
	mentionsBase := func(table claim.Table) bool {
		isOfBase := func(row []claim.Cell) bool { return strings.HasPrefix(row[0].Text, "base") }
		return slices.Contains(table.Columns, "base") || slices.ContainsFunc(table.Rows, isOfBase)
	}
	var got []string
	for _, table := range record.Tables {
		if mentionsBase(table) {
			got = append(got, table.ID)
		}
	}
	if want := []string{"inputs", "tuned", race.TrialsID}; !slices.Equal(got, want) {
		t.Errorf("the reference is in the tables %q, want %q", got, want)
	}
	warnsOfBase := func(r claim.Remark) bool { return strings.Contains(r.Text, "lr of base") }
	if !slices.ContainsFunc(record.Remarks, warnsOfBase) {
		t.Errorf("no remark says that the reference's winner is on the edge: %+v", record.Remarks)
	}
}

func TestWhatNeedsAReferenceSaysWhyItCannotHaveIt(t *testing.T) {
	const isReference, reward = "base is a reference of normalize", "maximize = 'final(reward)'"
	const isAlone = "new is the only method that is no reference of normalize"
	dir := scoresOfGames(t)
	for line, want := range map[string]string{
		"claims.c = {" + reward + ", method = 'new', beats = ['base']}":                   isReference,
		"claims.c = {" + reward + ", method = 'new', beats = ['base'], over = 'average'}": isReference,
		"claims.c = {" + reward + ", method = 'base'}":                                    isReference,
		"claims.c = {value = 'final(reward)', method = 'base', at_least = 1}":             isReference,
		"figures.f = {where.method = 'base', panels = {y = 'reward'}}":                    isReference,
		"tables.t = {where.method = 'base', columns = ['final(reward)']}":                 isReference,
		"tables.t = {where.method = 'base', across = 'task', " + reward + "}":             isReference,
		"claims.c = {" + reward + ", method = 'new'}":                                     isAlone,
	} {
		_, err := execute(t, dir, withBaseline+tunedOnRates+line)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

// The file alone does not rule such a claim out, since the method races on the other task.
func TestAClaimCannotUseAMethodOnTheTaskWhoseReferenceItIs(t *testing.T) {
	text := "method,task,seed,step,reward\n"
	for reward, method := range []string{"old", "older", "new"} {
		text += fmt.Sprintf("%[1]s,maze,0,9,%[2]d\n%[1]s,pong,0,9,%[2]d\n", method, reward+1)
	}
	dir := t.TempDir()
	writeFile(t, dir, "scores.csv", text)
	const file = `[e]
logs = "scores.csv"
tasks = {maze = {best = "old"}, pong = {best = "older"}}
normalize = {zero = 0, one = "{best}"}
`
	const want = "old is a reference of normalize"
	for _, claim := range []string{
		"maximize = 'final(reward)', method = 'new', beats = ['old']",
		"maximize = 'final(reward)', method = 'new', beats = ['old'], over = 'average'",
		"maximize = 'final(reward)', method = 'old'",
		"value = 'final(reward)', method = 'old', at_least = 1, where.task = 'maze'",
	} {
		_, err := execute(t, dir, file+"claims.c = {"+claim+"}")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", claim, err, want)
		}
	}
}
