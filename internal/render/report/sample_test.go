package report

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/render/chart"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/num/stats"
)

// labels are names that users may give their methods, each special in some format.
var labels = []string{
	`<b>&%_#=1+1`, `=1+1`, `-2+3`, `a|b`, `*bold* _it_ ~~no~~`, `[x](y) ![z](w)`, "`code`", `$5 and $6`, `1. first`,
	`{a}^~b\`, `"quoted" it's --x`, `:smile: &amp;`, `naïve β≤ℝ 優化 🚀 ħ`, `a b`, `a+20b`, `a/b`,
	`runs/2024/resnet50_imagenet_lr=0.001_batch=4096_warmup=5/` + strings.Repeat("0123456789abcdef", 4),
}

const level = claim.Alpha(0.05)

var exact = claim.Exact(claim.Rounding)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func around(x float64) stats.Interval { return stats.Interval{Value: x, Low: x - 0.02, High: x + 0.02} }

func curve(id, caption string) claim.Figure {
	return claim.Figure{ID: id, Caption: caption, Alt: "A falling curve.", Panels: []claim.Panel{{
		X: claim.Axis{Label: "$n$"}, Y: claim.Axis{Label: "loss"},
		Series: []claim.Series{{ID: "sgd", Label: "SGD", X: []float64{1, 2, 3}, Y: []float64{3, 1, 0.5}}},
	}}}
}

// surface has the lone symbol f beside the numbers of its upright axis.
func surface() claim.Figure {
	lines := []float64{-1, 0, 1}
	bowl := claim.Field{Label: "$f$", X: lines, Y: lines, Z: []float64{2, 1, 2, 1, 0, 1, 2, 1, 2}, Surface: true}
	return claim.Figure{ID: "surface", Caption: "A bowl.", Alt: "A bowl.", Panels: []claim.Panel{{Field: &bowl}}}
}

// training has seven curves, each within the intervals of its neighbours.
func training() claim.Figure {
	var panel claim.Panel
	for method := range 7 {
		series := claim.Series{ID: fmt.Sprint("m", method), Label: fmt.Sprint("method ", method), Band: "quartiles"}
		for step := range 40 {
			loss := math.Exp(-float64(step*(3+method)) / 200)
			series.X = append(series.X, float64(step))
			series.Y = append(series.Y, loss)
			series.Low = append(series.Low, 0.7*loss)
			series.High = append(series.High, 1.3*loss)
		}
		panel.Series = append(panel.Series, series)
	}
	return claim.Figure{ID: "training", Caption: "The loss.", Alt: "Seven curves.", Panels: []claim.Panel{panel}}
}

var samplePaper = claim.Paper{
	Name: "The sample", Title: "A paper made up for tests", Venue: "Unpublished",
	URL: "https://example.org/a_b%20c#d", Checked: "Only the first draft was read.",
	Background: "It studies how SGD settles.",
}

var (
	sgd   = claim.Term{Name: "SGD", Meaning: "stochastic gradient descent"}
	beta  = claim.Term{Name: `$\beta$`, Meaning: "the decay of the learning rate over the $n$ steps"}
	steps = claim.Term{Name: "$n$", Meaning: "how many steps there are"}
	eta   = claim.Term{Name: `$\eta$`, Meaning: "the learning rate"}
)

func wideTable() claim.Table {
	table := claim.Table{ID: "wide", Caption: "Many columns."}
	var row []claim.Cell
	for i := range 16 {
		table.Columns = append(table.Columns, fmt.Sprintf(`$\beta_{%d}$`, i))
		size := math.Exp(-float64(i))
		row = append(row, claim.Estimate(stats.Interval{Value: -size, Low: -1.1 * size, High: -0.9 * size}))
	}
	table.Add(row...)
	return table
}

func longTable() claim.Table {
	const remark = "a remark that is long enough that it has to wrap in its column, and goes on for some more words"
	table := claim.Table{ID: "long", Caption: "Many rows.", Columns: []string{"row", "remark", "$e^n$"}}
	for i := range 70 {
		table.Add(claim.Num(i), claim.Text(remark), claim.Num(math.Exp(float64(i))))
	}
	return table
}

func theoremFindings() []claim.Finding {
	var many []claim.Check
	for n := range 9 {
		many = append(many, exact.AtMost(fmt.Sprintf("the ratio at $n = %d$", n), 0.99502+0.001*float64(n), 1))
	}
	return []claim.Finding{
		{
			ID: "decay", Statement: `The decay is $O(n^{-\beta})$.`,
			Checks: []claim.Check{level.Decays("exponent", around(0.614), 0.6, 0.05)},
		},
		{
			ID: "limit", Claim: "The ratio is bounded.", Statement: "The ratio stays below one.",
			Scope: "reduced size", Checks: many,
			Repair: &claim.Repair{
				Statement: "It stays below two.", Checks: []claim.Check{exact.AtMost("greatest ratio", 1.003, 2)},
			},
		},
		{
			ID: "finite", Claim: "The sum converges.", Statement: "The sum is finite.",
			Checks: []claim.Check{exact.AtMost("sum", math.Inf(1), 1e12)},
		},
		{
			ID: "outside", Claim: "Paths stay near.", Statement: "The path stays near.",
			UnmetAssumption: "The start is outside the basin.",
		},
	}
}

// theorem is a record with one of everything.
func theorem() judge.Record {
	about := claim.About{
		ID: "rates", Title: `Rates at $\beta < 1$`, Source: samplePaper.At("Theorem 2"),
		Statement: `The error obeys $$e_n \le \frac{C}{n^\beta} + \sum_{j < n} |a_j|^2 + \|x_1 - x_p\|^2 +
			\|x_2 - x_p\|^2 + \|x_3 - x_p\|^2$$ for each $n$.`,
		Method:     "We iterate.\n\nThen we fit.",
		Terms:      []claim.Term{sgd, beta},
		References: []claim.Paper{{Name: "Another", Title: "An earlier paper", Venue: "Unpublished"}},
	}
	run := claim.Curve{Method: "SGD", Seed: "1", Steps: []float64{0}, Losses: []float64{1}}
	record := must(judge.NewRecord(about, claim.Result{
		Findings: theoremFindings(),
		Controls: []claim.Control{
			claim.MustFail("doubled", "The rate is twice as fast.", level.Decays("exponent", around(0.614), 1.2, 0.1)),
		},
		Remarks: []claim.Remark{
			{Text: "The main theorem stands.", Headline: true},
			{Text: "The bound is loose."},
			{Text: "Little is lost.", Discussion: true},
		},
		Errata: []claim.Erratum{
			{ID: "index", Title: "A wrong index", Place: "(3)", Consequence: claim.Misprint, Printed: "It has $a_n$."},
			{
				ID: "sum", Title: "The sum diverges", Place: "Lemma 1", Consequence: claim.BrokenStatement,
				Printed: "The sum is finite.", Counterexample: "Take $a_n = 1/n$.",
				Repair: "Square the terms.", Proof: `$$\sum_n n^{-2} = \pi^2/6.$$`,
			},
		},
		Figures: []claim.Figure{
			curve("decay", "The error $e_n$."), curve("closer", "A closer look."), surface(), training(),
		},
		Tables:     []claim.Table{wideTable(), longTable()},
		Logs:       []claim.Log{{ID: "runs", Caption: "Every run.", Runs: []claim.Curve{run}}},
		Deviations: []string{"The landscape is ours."},
	}, "9f2c"))
	record.Profile = "quick"
	record.Seed = 7
	record.Data = &judge.Data{Sum: "ab12"}
	record.Settings = []config.Setting{
		{Key: "paths", Value: "100", Comment: "How many paths to run.", Allowed: "1 to 1000"},
		{Key: "names", Value: `["it's", "a $b"]`, Changed: true},
	}
	return record
}

// race is a record of one claim, with a finding for each ratio, and an addition that holds.
func race(id string, ratios ...float64) judge.Record {
	result := claim.Result{
		NoControl: "Only logs exist.",
		Figures:   []claim.Figure{curve("curves", "The loss of SGD.")},
		Tables:    []claim.Table{{ID: "tuned", Caption: "Tuned parameters.", Columns: []string{"method", `$\eta$`}}},
	}
	result.Tables[0].Add(claim.Text("SGD"), claim.Num(0.1))
	for i, ratio := range ratios {
		result.Findings = append(result.Findings, claim.Finding{
			ID: fmt.Sprint("net-", i), Empirical: true,
			Claim: "It beats SGD at " + id + ".", Statement: fmt.Sprintf("It beats SGD on net %d.", i),
			Checks: []claim.Check{level.Above("ratio", around(ratio), 1)},
		})
	}
	result.Findings = append(result.Findings, claim.Finding{
		ID: "kick", Statement: "A kick helps.", Addition: true, Checks: []claim.Check{exact.AtLeast("gain", 2, 1)},
	})
	about := claim.About{ID: id, Title: "The race " + id, Source: samplePaper.At("Figure 1")}
	about.Terms = []claim.Term{sgd, eta, steps}
	record := must(judge.NewRecord(about, result, "5e"))
	record.Profile = "default"
	return record
}

// races has a claim of each kind that an overall verdict calls mixed.
func races() []judge.Record {
	return []judge.Record{race("won", 1.15, 1), race("lost", 0.42, 1), race("split", 1.2, 0.6, 1)}
}

// comparison is a record of a user's own curves, with a finding and a row for each name.
func comparison(names ...string) judge.Record {
	result := claim.Result{
		Controls: []claim.Control{
			claim.MustNotPass("itself", "A method beats itself.", level.Above("ratio", around(1), 1)),
		},
		Tables: []claim.Table{{ID: "costs", Caption: "Costs.", Columns: []string{"method", "gain"}}},
		Logs:   []claim.Log{{ID: "runs", Caption: "The points as read."}},
	}
	three := curve("three", "Three methods.")
	three.Panels[0].Series = nil
	for i, id := range []string{"ours", "theirs", "third"} {
		series := claim.Series{ID: id, Label: id, X: []float64{1, 2}, Y: []float64{3, float64(i)}}
		three.Panels[0].Series = append(three.Panels[0].Series, series)
	}
	result.Figures = []claim.Figure{three}
	for i, name := range names {
		result.Findings = append(result.Findings, claim.Finding{
			ID: name, Statement: words.Escape(name), Empirical: true,
			Checks: []claim.Check{level.Above(words.Escape(name), around(0.55+0.1*float64(i)), 1)},
		})
		result.Tables[0].Add(claim.Text(words.Escape(name)), claim.Num(-0.123456789))
		result.Deviations = append(result.Deviations, words.Escape(name))
	}
	about := claim.About{ID: "compare", Title: "A comparison", Statement: "The candidate is fastest."}
	record := must(judge.NewRecord(about, result, "77aa"))
	record.Kind = judge.Comparison
	return record
}

// defaultStyle has small PNGs, since the reports never look at their pixels.
func defaultStyle(t testing.TB) chart.Style {
	t.Helper()
	style, _, err := chart.ResolveStyle(must(config.Flags{Sets: []string{"style.dpi=36"}}.Request()))
	if err != nil {
		t.Fatal(err)
	}
	return style
}

// folder renders records into the files of an output folder, by name.
func folder(t testing.TB, style chart.Style, notices Notices, records ...judge.Record) map[string]string {
	t.Helper()
	var sections []Section
	var files []File
	for _, record := range records {
		section, err := Render(record, style, nil)
		if err != nil {
			t.Fatal(err)
		}
		sections = append(sections, section)
		files = append(files, section.Files...)
	}
	notices.Front = cmp.Or(notices.Front, front)
	return byName(append(files, must(Documents(sections, notices))...))
}

func byName(files []File) map[string]string {
	named := map[string]string{}
	for _, file := range files {
		named[file.Name] = string(file.Data)
	}
	return named
}

var front = judge.Front{Command: "figures", Title: "Do the claims hold?", Abstract: "We test a paper."}

var troubles = Notices{MixedBuilds: true, Failures: []Failure{
	{ID: "rates", Message: "panic: <index> $out$ of\nrange\x00 ```"},
	{ID: "lost", Message: "no data"},
}}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// labelledStyle calls SGD by another name.
func labelledStyle(t *testing.T) chart.Style {
	t.Helper()
	style := defaultStyle(t)
	style.Methods = map[string]chart.MethodStyle{"sgd": {Label: "Plain descent"}}
	return style
}

func sampleFolder(t *testing.T) string {
	t.Helper()
	records := slices.Concat([]judge.Record{theorem()}, races(), []judge.Record{comparison(labels...)})
	files := folder(t, labelledStyle(t), Notices{}, records...)
	files["compare/runs.csv"] = "method,seed,step,loss\n" // the user's points, which the store writes
	return write(t, files)
}

var keptSample = flag.String("sample", "", "an empty folder to write the sample into, for the browser tests")

func TestSampleIsAWholeFolder(t *testing.T) {
	dir := sampleFolder(t)
	text := string(must(os.ReadFile(filepath.Join(dir, "report.md"))))
	links := regexp.MustCompile(`\]\(([a-z]+/[a-z.]+)\)`).FindAllStringSubmatch(text, -1)
	if len(links) < 20 {
		t.Errorf("only %d links to files", len(links))
	}
	for _, link := range links {
		if _, err := os.Stat(filepath.Join(dir, link[1])); err != nil {
			t.Error(err)
		}
	}
	if *keptSample != "" {
		if err := os.CopyFS(*keptSample, os.DirFS(dir)); err != nil {
			t.Fatal(err)
		}
	}
}

// outputFolder is the real folder that RECLAIM_OUTPUT names, or else the sample.
func outputFolder(t *testing.T) string {
	t.Helper()
	if dir := os.Getenv("RECLAIM_OUTPUT"); dir != "" {
		return dir
	}
	return sampleFolder(t)
}
