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
	for claim, want := range map[string]string{
		"method = 'random'":                  "line 9: e.claims.c.method: random is a reference of normalize",
		"method = 'new'\nbeats = ['random']": "line 10: e.claims.c.beats: random is a reference of normalize",
	} {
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
