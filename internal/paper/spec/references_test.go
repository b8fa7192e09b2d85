package spec

import (
	"strings"
	"testing"
)

const withReferences = `[e]
command = "train {method} {task} {seed}"
methods = ["random", "old", "older", "new"]
tasks = {maze = {best = "old"}, pong = {best = "older"}}
normalize = {zero = "random", one = "{best}"}

[e.claims.c]
maximize = "final(reward)"
`

func TestAClaimOnAReferenceIsRefusedBeforeAnyRun(t *testing.T) {
	const want = "line 7: e.claims.c: random is a reference of normalize"
	for _, claim := range []string{"method = 'random'", "method = 'new'\nbeats = ['random']"} {
		_, err := load(t, t.TempDir(), withReferences+claim)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", claim, err, want)
		}
	}
}

func TestAClaimMayNameTheReferenceOfAnotherTask(t *testing.T) {
	const claim = "method = 'new'\nbeats = ['old']\nwhere.task = 'pong'"
	if _, err := load(t, t.TempDir(), withReferences+claim); err != nil {
		t.Error(err)
	}
}
