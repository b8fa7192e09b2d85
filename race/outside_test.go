package race_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/tooltest"
)

// A module of its own can import nothing internal, so examples/race shows that the public API suffices.
func TestAnOutsideModuleRacesItsOwnOptimiser(t *testing.T) {
	const module = "../examples/race"
	if lines := bytes.Count(contents(t, module, "main.go"), []byte("\n")); lines >= 80 {
		t.Errorf("the example has %d lines", lines)
	}
	// In a workspace it shares the checkout's compiled packages, and follows its dependencies.
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	scratch := t.TempDir()
	workspace := "GOWORK=" + filepath.Join(scratch, "go.work")
	out := filepath.Join(scratch, "output")
	for _, args := range [][]string{
		{"work", "init", checkout, filepath.Join(checkout, "examples", "race")},
		{"run", ".", "run", "--no-cache", "--out", out},
	} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir = module
		command.Env = append(os.Environ(), workspace, tooltest.GoFlags)
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	var result claim.Result
	if err := json.Unmarshal(contents(t, out, "nesterov", "result.json"), &result); err != nil {
		t.Fatal(err)
	}
	if finding := result.Findings[0]; finding.Verdict != claim.Reproduced || finding.RaceOutcome != "better" {
		t.Errorf("the finding is %+v", finding)
	}
	if result.Figures[0].Panels[0].Series[0].Band == "" || len(result.Controls) != 2 {
		t.Error("there is no band, or a control is missing")
	}
	for file, want := range map[string]string{"results.csv": "Median cost", "parameters.csv": "momentum"} {
		if !bytes.Contains(contents(t, out, "nesterov", file), []byte(want)) {
			t.Errorf("%s lacks %q", file, want)
		}
	}
}

func contents(t *testing.T, path ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return text
}
