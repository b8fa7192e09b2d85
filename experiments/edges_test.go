package experiments

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/driver/drivertest"
	"github.com/reclaim-figures/reclaim/internal/driver/pool"
	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/render/chart"
	"github.com/reclaim-figures/reclaim/internal/render/report"
	"github.com/reclaim-figures/reclaim/internal/task"
	"github.com/reclaim-figures/reclaim/num/rng"
)

// Each setting in turn goes to its least, its greatest, a huge and an odd value. The outcome is a
// refusal that names the experiment, or a result that can be drawn and accuses no theorem that
// stood before.
func TestEverySettingAtItsEdges(t *testing.T) {
	usualGC := debug.SetGCPercent(800) // the heap is small, and collecting it took a fifth of the time
	t.Cleanup(func() { debug.SetGCPercent(usualGC) })
	request, _ := config.Flags{Sets: []string{"style.formats=svg"}}.Request()
	style, _, err := chart.ResolveStyle(request)
	if err != nil {
		t.Fatal(err)
	}
	for _, experiment := range all {
		t.Run(experiment.ID, func(t *testing.T) {
			t.Parallel()
			e := edgeTest{experiment: experiment, small: smallSettings(t, experiment.ID), style: style}
			e.usual = drivertest.Run(t, experiment, e.small)
			e.drawn = map[[sha256.Size]byte]bool{}
			e.run(t)
		})
	}
}

// A fate is how far a value got.
type fate string

const (
	refused fate = "refused"
	tooLong fate = "too long"
	ran     fate = "ran"
)

type edgeTest struct {
	experiment claim.Experiment
	small      string // the file of settings that each value is laid over
	style      chart.Style
	usual      judge.Record
	drawn      map[[sha256.Size]byte]bool
}

func (e edgeTest) run(t *testing.T) {
	stream := rng.New(1, "edges", e.experiment.ID)
	fates, settingsRun := map[fate]int{}, map[string]bool{}
	for _, setting := range e.usual.Settings {
		for _, value := range edges(setting, e.isCount(setting), stream) {
			if testing.Short() && stream.IntN(20) > 0 {
				continue
			}
			override := setting.Key + "=" + value
			var got fate
			err := pool.Protect(func() (err error) {
				got, err = e.try(override)
				return err
			})
			if bug, ok := errors.AsType[*pool.Panic](err); ok {
				t.Errorf("%s: %v\n%s", override, err, bug.Stack)
			} else if err != nil {
				t.Errorf("%s: %v", override, err)
			}
			fates[got]++
			if got == ran {
				settingsRun[setting.Key] = true
			}
		}
	}
	t.Logf("values: %v; %d of %d settings ran", fates, len(settingsRun), len(e.usual.Settings))
	// A value that is refused or too long tests little, so most settings must have one that ran.
	if !testing.Short() && 2*len(settingsRun) < len(e.usual.Settings) {
		t.Error("the test has gone hollow")
	}
}

func (e edgeTest) isCount(setting config.Setting) bool {
	_, err := drivertest.Plan(e.experiment, e.small, setting.Key+"="+number.ReplaceAllString(setting.Value, "$0.5"))
	return err != nil && strings.Contains(err.Error(), "whole number")
}

func (e edgeTest) try(override string) (fate, error) {
	plan, err := drivertest.Plan(e.experiment, e.small, override)
	if err != nil && strings.Contains(err.Error(), e.experiment.ID) {
		return refused, nil
	} else if err != nil {
		return refused, err
	}
	record, err := plan.Execute(briefly)
	if errors.Is(err, errLong) {
		return tooLong, nil
	} else if err != nil {
		return ran, err
	}
	return ran, errors.Join(e.checkAccusations(record), e.draw(record))
}

func (e edgeTest) checkAccusations(record judge.Record) error {
	for _, finding := range record.Findings {
		accused := finding.Verdict == claim.Refuted || finding.Verdict == claim.Corrected
		stood := slices.ContainsFunc(e.usual.Findings, func(f claim.Finding) bool {
			return f.ID == finding.ID && f.Verdict == claim.Reproduced
		})
		if accused && stood {
			return fmt.Errorf("%s is now %s by %s", finding.ID, finding.Verdict, finding.Deciding().Label)
		}
	}
	return nil
}

// draw draws only the figures and tables that are new. Many settings leave them as they were.
func (e edgeTest) draw(record judge.Record) error {
	if _, err := json.Marshal(record); err != nil {
		return err
	}
	record.Figures = slices.DeleteFunc(record.Figures, func(f claim.Figure) bool { return seenBefore(e.drawn, f) })
	record.Tables = slices.DeleteFunc(record.Tables, func(t claim.Table) bool { return seenBefore(e.drawn, t) })
	_, err := report.Render(record, e.style, nil)
	return err
}

func seenBefore[T any](seen map[[sha256.Size]byte]bool, item T) bool {
	encoded, _ := json.Marshal(item) // the whole record has been encoded
	sum := sha256.Sum256(encoded)
	before := seen[sum]
	seen[sum] = true
	return before
}

var errLong = errors.New("valid, but too long for a test")

// briefly declines a Map that says that it is long, so a test that hangs has found a wrong estimate.
func briefly(name string, tasks []task.Task) ([][]byte, error) {
	var work float64
	for _, task := range tasks {
		work += task.Work
	}
	if work > 3e8 {
		return nil, errLong
	}
	return task.Serial(name, tasks)
}

var (
	bounds = regexp.MustCompile(`^([\[(])(.+), *(.+)([\])])$`)
	number = regexp.MustCompile(`-?\d[\d.]*(e[-+]?\d+)?`)
)

// edges lists the values to try for one setting. A count is spared its greatest, which is valid
// and slow.
func edges(setting config.Setting, isCount bool, stream *rng.Stream) []string {
	if setting.Value == "true" || setting.Value == "false" {
		return []string{strconv.FormatBool(setting.Value == "false")}
	}
	limits := bounds.FindStringSubmatch(setting.Allowed)
	if limits == nil && setting.Allowed != "" {
		return strings.Split(setting.Allowed, ", ")
	}
	// In a list, or in text such as "ring(4)", one number stands for the rest.
	at := number.FindStringIndex(setting.Value)
	if at == nil {
		return []string{`""`}
	}
	usual, _ := strconv.ParseFloat(setting.Value[at[0]:at[1]], 64)
	values := []float64{0, 1e15, usual + float64(1+2*stream.IntN(4))}
	if limits != nil {
		low, _ := strconv.ParseFloat(limits[2], 64)
		high, _ := strconv.ParseFloat(limits[3], 64)
		if limits[1] == "(" {
			low += 1e-12
		}
		if limits[4] == ")" {
			high -= 1e-12
		}
		values[0] = low
		if !isCount {
			values[2] = low + min(high-low, 3*(usual-low))*stream.Float64()
			values = append(values, high)
		}
	}
	var spelt []string
	for _, value := range values {
		spelt = append(spelt, setting.Value[:at[0]]+strconv.FormatFloat(value, 'g', -1, 64)+setting.Value[at[1]:])
	}
	return spelt
}

// smallSettings writes a file that makes an experiment take milliseconds. It holds only that experiment's tables,
// since it is read again for each value.
func smallSettings(t *testing.T, id string) string {
	t.Helper()
	ownTable := regexp.MustCompile(`(?m)^\[` + id + `[.\]].*\n(?:(?:[^\[\n].*)?\n)*`)
	var tables []byte
	files, _ := filepath.Glob("*/testdata/small.toml")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		tables = append(tables, bytes.Join(ownTable.FindAll(text, -1), nil)...)
	}
	path := filepath.Join(t.TempDir(), "small.toml")
	if err := os.WriteFile(path, tables, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
