package study

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/driver"
	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/render/chart"
	"github.com/reclaim-figures/reclaim/internal/render/report"
)

func writeFile(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// writeLog writes the steps 1 to 100 of a run whose loss is scale / step.
func writeLog(t *testing.T, dir, name string, scale float64) {
	t.Helper()
	text := "step,seconds,loss,acc\n"
	for step := 1; step <= 100; step++ {
		text += fmt.Sprintf("%d,%d,%g,%g\n", step, step/2, scale/float64(step), 1-scale/float64(100*step))
	}
	writeFile(t, dir, name, text)
}

// problems writes eight seeds of two methods on three problems. The scale of a is 2 everywhere, and
// that of b is 1 on the first problem and then 4 and 8.
func problems(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for seed := range 8 {
		for size, scale := range map[int]float64{10: 1, 20: 4, 100: 8} {
			writeLog(t, dir, fmt.Sprintf("a/n%d/%d.csv", size, seed), 2)
			writeLog(t, dir, fmt.Sprintf("b/n%d/%d.csv", size, seed), scale)
		}
	}
	return dir
}

func execute(t *testing.T, dir, text string) (judge.Record, error) {
	t.Helper()
	writeFile(t, dir, spec.FileName, text)
	paper, err := Load(filepath.Join(dir, spec.FileName))
	if err != nil {
		return judge.Record{}, err
	}
	return executeFirst(paper)
}

// executeFirst runs a paper's first experiment.
func executeFirst(paper Paper) (judge.Record, error) {
	plan, err := driver.NewPlan(paper.Experiments[0], config.Request{Profile: "default", Seed: 1})
	if err == nil {
		err = plan.Load("")
	}
	if err != nil {
		return judge.Record{}, err
	}
	return plan.Execute(nil)
}

// judged also draws the record, which checks its text and its figures.
func judged(t *testing.T, dir, text string) judge.Record {
	t.Helper()
	record, err := execute(t, dir, text)
	if err != nil {
		t.Fatal(err)
	}
	draw(t, record)
	return record
}

func draw(t *testing.T, record judge.Record) {
	t.Helper()
	style, _, _ := chart.ResolveStyle(config.Request{})
	style.Formats = []chart.Format{chart.SVG}
	if _, err := report.Render(record, style, nil); err != nil {
		t.Error(err)
	}
}

const byProblem = "[e]\nlogs = '{method}/n{n}/{seed}.csv'\n"

func TestClaims(t *testing.T) {
	dir := problems(t)
	const holds, fails, open = claim.Reproduced, claim.NotReproduced, claim.Inconclusive
	for text, want := range map[string]struct {
		verdict  claim.Verdict
		measured float64
	}{
		`minimize = "final(loss)", method = "a"`:                                                  {fails, 0.5},
		`minimize = "final(loss)", method = "a", where.n = [20, 1e2]`:                             {holds, 2},
		`minimize = "first(step, loss <= 0.1)", method = "a", where.n = 100`:                      {holds, 4},
		`minimize = "first(step, acc >= 0.999)", method = "a", where.n = 100`:                     {holds, 4},
		`minimize = "mean(loss)", method = "b", where.n = 10`:                                     {holds, 2},
		`maximize = "max(loss)", method = "b", where.n = 100`:                                     {holds, 6},
		`minimize = "last(loss + 1)", method = "a", matches = "b", within = 0.05, where.n = 20`:   {holds, 1.04 / 1.02},
		`minimize = "last(loss + 1)", method = "a", matches = "b", within = 0.05, where.n = 100`:  {fails, 1.08 / 1.02},
		`value = "slope(step, loss)", near = -1, within = 1e-6`:                                   {holds, -1},
		`value = "at(step, 4, loss)", at_most = 1`:                                                {fails, 2},
		`value = "at(step, 4, loss)", at_most = 0.5, at_least = 0.5, method = "a"`:                {holds, 0.5},
		`value = "at(seconds, 2, loss)", at_most = 0.4, method = "a"`:                             {holds, 0.4},
		`value = "min(loss - 0.01)", at_least = 0.02, where = {method = "a", n = 10}`:             {fails, 0.01},
		`value = "first(step, loss <= 1e-9)", at_most = 50, where = {method = "a", n = 10}`:       {fails, 100},
		`value = "first(step, loss <= 1e-9)", at_most = 500, where = {method = "a", n = 10}`:      {open, 100},
		`value = "at(step, 500, loss)", at_most = 1, where = {method = "a", n = 10}, says = 'No'`: {open, math.NaN()},
	} {
		record, err := execute(t, dir, byProblem+"claims.c = {"+text+"}")
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		finding := record.Findings[0]
		got := float64(*finding.Deciding().Measured)
		differs := math.Abs(got-want.measured) > 1e-9 || math.IsNaN(got) != math.IsNaN(want.measured)
		if finding.Verdict != want.verdict || differs {
			t.Errorf("%s: %s measured %g and is %s, want %+v", text, finding.ID, got, finding.Verdict, want)
		}
	}
}

func TestADivergedRunCountsAgainstEitherBound(t *testing.T) {
	dir := t.TempDir()
	text := "method,seed,step,acc\n"
	for seed := range 6 {
		text += fmt.Sprintf("a,%d,0,0.5\na,%[1]d,1,nan\n", seed)
	}
	writeFile(t, dir, "runs.csv", text)
	for _, bound := range []string{"at_least = 0.1", "at_most = 0.9", "near = 0.5, within = 1"} {
		record := judged(t, dir, "[e]\nlogs = 'runs.csv'\nclaims.c = {value = 'final(acc)', "+bound+"}")
		if record.Verdict != claim.NotReproduced {
			t.Errorf("%s is %s", bound, record.Verdict)
		}
	}
}

func TestPanelsAndTables(t *testing.T) {
	record := judged(t, problems(t), "paper.methods.a = '$A$'\n"+byProblem+`
		figures.z.panels = [{profile = "first(step, loss <= 0.05)"}, {x = "n", y = "final(loss)"}]
		figures.y = {panels = {x = "seconds", y = "acc"}, where.n = [10, 20]}
		tables.t = {columns = "first(step, loss <= 0.05)", where.method = "b"}`)

	// The costs of a are 40, 40 and 40, and those of b are 20, 80 and a miss.
	profile, against := record.Figures[0].Panels[0], record.Figures[0].Panels[1]
	for _, c := range []struct {
		series claim.Series
		x, y   []float64
	}{
		{profile.Series[0], []float64{1, 2, 2, 2.4}, []float64{2. / 3, 2. / 3, 1, 1}},
		{profile.Series[1], []float64{1, 2, 2, 2.4}, []float64{1. / 3, 1. / 3, 2. / 3, 2. / 3}},
		{against.Series[1], []float64{10, 20, 100}, []float64{0.01, 0.04, 0.08}},
	} {
		if !slices.Equal(c.series.X, c.x) || !slices.Equal(c.series.Y, c.y) {
			t.Errorf("%s is %v, %v; want %v, %v", c.series.ID, c.series.X, c.series.Y, c.x, c.y)
		}
	}
	panels := record.Figures[1].Panels
	if len(panels) != 2 || panels[1].Title != "n = 20" || panels[1].Series[0].Label != "$A$" {
		t.Errorf("the cells gave %d panels, the last %q", len(panels), panels[len(panels)-1].Title)
	}
	if rows := record.Tables[0].Rows; len(rows) != 3 || *rows[1][2].Number != 80 || rows[2][2].Text != "$> 100$" {
		t.Errorf("the table is %+v", rows)
	}
}

func TestLogsAreTunedOnSomeSeedsAndJudgedOnTheOthers(t *testing.T) {
	dir := t.TempDir()
	for seed := range 9 {
		lucky := 50.0 // the rate 1 is best on the seeds of tuning alone
		if seed < 3 {
			lucky = 1
		}
		for rate, scale := range map[string]float64{"1e-2": 9, "0.1": 3, "1": lucky} {
			writeLog(t, dir, fmt.Sprintf("a/lr%s/%d.csv", rate, seed), scale)
		}
		writeLog(t, dir, fmt.Sprintf("b/lr0.5/%d.csv", seed), 5)
	}
	const file = `[e]
		logs = "{method}/lr{lr}/{seed}.csv"
		tune.minimize = "final(loss)"
		claims.c = {minimize = "final(loss)", method = "a"}
		figures.f.panels = {x = "lr", y = "final(loss)"}
		`
	record := judged(t, dir, file)
	if got := *record.Findings[0].Checks[0].Measured; got != 0.1 || *record.Tables[0].Rows[0][1].Number != 1 {
		t.Errorf("the ratio is %g at %+v", got, record.Tables[0].Rows)
	}
	if series := record.Figures[0].Panels[0].Series[0]; !slices.Equal(series.Y, []float64{0.09, 0.03, 0.01}) {
		t.Errorf("the trials are %v", series.Y)
	}
	if last := record.Remarks[len(record.Remarks)-1].Text; !strings.Contains(last, "edge of the space for lr of a") {
		t.Errorf("the last remark is %q", last)
	}
	if record = judged(t, dir, file+"tune.space.a.lr = [0.01, 0.1]"); record.Verdict != claim.Reproduced {
		t.Errorf("without the lucky rate the claim is %s", record.Verdict)
	}
	_, err := execute(t, dir, file+"tune.seeds = 9")
	if err == nil || !strings.Contains(err.Error(), "no seed to be judged on") {
		t.Errorf("got %v", err)
	}
}

func TestWhatOnlyTheLogsShowToBeWrong(t *testing.T) {
	dir := problems(t)
	for text, want := range map[string]string{
		`claims.c = {minimize = "final(loss)", method = "ab"}`:       `line 3: e.claims.c.method: unknown method "ab"`,
		`claims.c = {value = "min(loss)", at_most = 1, where.n = 2}`: `line 3: e.claims.c.where.n: unknown value "2"`,
		`methods = ["a", "c"]`:                       `line 3: e.methods: unknown method "c"`,
		`grid.n = [10, 30]`:                          "line 3: e.grid.n: no run has the value 30",
		`tables.t.columns = "final(los)"`:            `"loss"`,
		`figures.f.panels = {x = "loss", y = "acc"}`: "loss does not grow",
	} {
		if _, err := execute(t, dir, byProblem+text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
