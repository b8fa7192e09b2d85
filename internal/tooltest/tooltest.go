// Package tooltest owns the rule for tests that need another program: a test is skipped if the
// program, or any part of it that the test uses, is not installed. If RECLAIM_REQUIRE_TOOLS is set,
// as it is in CI, the test fails instead.
package tooltest

import (
	"os"
	"os/exec"
	"testing"
)

// GoFlags is a variable for tests that build a program. The flags are the Makefile's: with others, Go would compile
// every package again. Debugging data would double the time of a link.
const GoFlags = "GOFLAGS=-trimpath -buildvcs=false -ldflags=-w"

// Required reports whether a missing tool is a failure.
func Required() bool { return os.Getenv("RECLAIM_REQUIRE_TOOLS") != "" }

// Missing ends a test for want of a tool, and says what is missing.
func Missing(t testing.TB, what string) {
	t.Helper()
	if Required() {
		t.Fatalf("RECLAIM_REQUIRE_TOOLS is set, and a tool is missing: %s", what)
	}
	t.Skipf("a tool is missing: %s", what)
}

// Need ends the test unless a program is installed and works; see Check.
func Need(t testing.TB, program string, trial ...string) {
	t.Helper()
	if err := Check(program, trial...); err != nil {
		Missing(t, program+": "+err.Error())
	}
}

// Check returns an error if a program is not installed. Given trial arguments it also runs the
// program with them, which finds a version that lacks an option, or a system that forbids it.
func Check(program string, trial ...string) error {
	if _, err := exec.LookPath(program); err != nil || len(trial) == 0 {
		return err
	}
	return exec.Command(program, trial...).Run()
}
