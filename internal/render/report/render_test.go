package report

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/sfnt"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/render/chart"
)

func TestReportsWorkWithAnyFormats(t *testing.T) {
	for _, c := range []struct {
		asked                    []chart.Format
		written, markdown, latex string
	}{
		{[]chart.Format{chart.SVG, chart.PNG, chart.PDF}, "csv pdf png svg", "svg", "pdf"},
		{[]chart.Format{chart.PNG}, "csv png", "png", "png"},
		{[]chart.Format{chart.SVG}, "csv pdf svg", "svg", "pdf"},
		{[]chart.Format{chart.PDF}, "csv pdf svg", "svg", "pdf"},
	} {
		style := defaultStyle(t)
		style.Formats = c.asked
		files := folder(t, style, Notices{}, theorem())
		var written []string
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if extension, ok := strings.CutPrefix(name, "rates/decay."); ok && files[name] != "" {
				written = append(written, extension)
			}
		}
		if got := strings.Join(written, " "); got != c.written {
			t.Errorf("formats %v wrote %s", c.asked, got)
		}
		contains(t, "report.html", files["report.html"], "data:image/"+c.markdown)
		contains(t, "report.md", files["report.md"], "(rates/decay."+c.markdown+")")
		contains(t, "report.tex", files["report.tex"], "{rates/decay."+c.latex+"}")
	}
}

func TestThePageEmbedsItsThreeFonts(t *testing.T) {
	page := folder(t, defaultStyle(t), Notices{})["report.html"]
	fonts := strings.Split(page, "data:font/otf;base64,")[1:]
	if len(fonts) != 3 {
		t.Errorf("the page has %d fonts", len(fonts))
	}
	for _, rest := range fonts {
		encoded, _, _ := strings.Cut(rest, ")")
		if _, err := sfnt.Parse(must(base64.StdEncoding.DecodeString(encoded))); err != nil {
			t.Error(err)
		}
	}
}

func TestALogWithoutRunsIsLeftAlone(t *testing.T) {
	if _, written := folder(t, defaultStyle(t), Notices{}, comparison("a"))["compare/runs.csv"]; written {
		t.Error("it would overwrite the user's points")
	}
}

// Every string of prose in the stored record is spoilt in turn.
func TestBadTeXAnywhereIsAnError(t *testing.T) {
	record := theorem()
	record.Figures = record.Figures[:1]
	record.Tables = []claim.Table{closeRace()}
	record.NoControl = "None."
	stored := must(json.Marshal(record))
	style := defaultStyle(t)
	style.Formats = []chart.Format{chart.SVG}
	prose := regexp.MustCompile(`"(title|name|venue|checked|background|place|statement|claim|meaning|scope|outside|` +
		`reason|label|text|note|printed|counterexample|repair|proof|caption|alt|columns|deviations|no_control)":\[?"`)
	places := prose.FindAllIndex(stored, -1)
	if len(places) < 50 {
		t.Fatalf("only %d strings", len(places))
	}
	for _, at := range places {
		var spoilt judge.Record
		text := slices.Concat(stored[:at[1]], []byte(`$\\oops$ `), stored[at[1]:])
		if err := json.Unmarshal(text, &spoilt); err != nil {
			t.Fatal(err)
		}
		if _, err := Render(spoilt, style, nil); err == nil || !strings.Contains(err.Error(), `\oops`) {
			t.Errorf("bad TeX in %.60s gave %v", stored[at[0]:], err)
		}
	}
	record.Findings[1].Repair.Checks[0].Label = "$x"
	_, err := Render(record, style, nil)
	if err == nil || !strings.HasPrefix(err.Error(), `repair of finding "limit", check 1: `) {
		t.Errorf("the error does not name the place: %v", err)
	}
}

func TestStyleOfAnUnknownFigure(t *testing.T) {
	dir := write(t, map[string]string{"style.toml": "[style.figures.rates.decai.y]\nlabel = 'loss'\n"})
	style, _, err := chart.ResolveStyle(must(config.Flags{File: dir + "/style.toml"}.Request()))
	if err != nil {
		t.Fatal(err)
	}
	_, err = Render(theorem(), style, nil)
	if !errors.Is(err, chart.ErrStyle) || !strings.Contains(err.Error(), `did you mean "decay"`) {
		t.Errorf("got %v", err)
	}
}

// Images differ between platforms, so whoever checks a folder must get its text from those it holds.
func TestTextFollowsFromTheImagesOfTheFolder(t *testing.T) {
	for _, formats := range [][]chart.Format{{chart.SVG, chart.PNG, chart.PDF}, {chart.PNG}} {
		style := defaultStyle(t)
		style.Formats = formats
		section := must(Render(theorem(), style, func(string) []byte { return []byte("as found") }))
		files := byName(must(Documents([]Section{section}, Notices{Front: front})))
		images := regexp.MustCompile(`<img [^>]*base64,([^"]*)"`).FindAllStringSubmatch(files["report.html"], -1)
		if len(images) != len(theorem().Figures) {
			t.Fatalf("the page has %d images", len(images))
		}
		for _, image := range images {
			if string(must(base64.StdEncoding.DecodeString(image[1]))) != "as found" {
				t.Errorf("with %v, the page embeds an image that is not in the folder", formats)
			}
		}
		if files["report.md"] != folder(t, style, Notices{}, theorem())["report.md"] {
			t.Error("report.md depends on the images")
		}
	}
}

func TestLogCSV(t *testing.T) {
	got := LogCSV(claim.Log{Runs: []claim.Curve{
		{Method: `a, "b"`, Seed: "1", Steps: []float64{0, 1e6}, Losses: []float64{-0.1, math.NaN()}},
		{Method: "=1+1", Steps: []float64{2.5}, Losses: []float64{1e-300}},
	}})
	want := "method,seed,step,loss\n\"a, \"\"b\"\"\",1,0,-0.1\n\"a, \"\"b\"\"\",1,1000000,nan\n'=1+1,,2.5,1e-300\n"
	if string(got) != want {
		t.Errorf("got\n%s", got)
	}
}

func BenchmarkLogCSV(b *testing.B) {
	run := claim.Curve{Method: "SGD", Seed: "1"}
	for i := range 1_000_000 {
		run.Steps, run.Losses = append(run.Steps, float64(i)), append(run.Losses, 1/float64(i+3))
	}
	log := claim.Log{Runs: slices.Repeat([]claim.Curve{run}, 10)}
	for b.Loop() {
		LogCSV(log)
	}
}
