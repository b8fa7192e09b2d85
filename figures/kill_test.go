package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/reclaim-figures/reclaim/num/rng"
)

func TestAKilledRunResumesToTheSameBytes(t *testing.T) {
	t.Parallel()
	small := smallSettings(t)
	command := func(out string) *exec.Cmd {
		return exec.Command("figures", "run", "stability", "nc-finder", "--config", small, "--out", out)
	}
	finish := func(out string) {
		if log, err := command(out).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, log)
		}
	}
	undisturbed, start := t.TempDir(), time.Now()
	finish(undisturbed)
	whole := time.Since(start)

	moments := rng.New(1, "kills")
	for range 20 {
		out := t.TempDir()
		victim := command(out)
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(moments.Float64() * float64(whole)))
		_ = victim.Process.Kill() // it may have ended
		_ = victim.Wait()
		finish(out)
		if err := sameFolders(undisturbed, out); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnInterruptLeavesTheFolderAsItWas(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send an interrupt to another process")
	}
	out, before := t.TempDir(), t.TempDir()
	short := exec.Command("figures", "run", "flat-basin", "--set", "flat-basin.angles=12", "--out", out)
	if log, err := short.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	if err := copyFiles(out, before); err != nil {
		t.Fatal(err)
	}
	long := exec.Command("figures", "run", "flat-basin", "table1-rates",
		"--seed", "2", "--profile", "paper", "--out", out)
	if err := long.Start(); err != nil {
		t.Fatal(err)
	}
	for { // until it has the folder
		if _, err := os.Stat(filepath.Join(out, ".tmp")); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if second := exec.Command("figures", "report", out).Run(); exitStatus(second) != 2 {
		t.Errorf("a second writer got %v", second)
	}
	if err := long.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := long.Wait(); exitStatus(err) != 130 {
		t.Errorf("it ended with %v", err)
	}
	if err := sameFolders(before, out); err != nil {
		t.Error(err)
	}
}
