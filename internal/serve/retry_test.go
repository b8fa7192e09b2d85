package serve

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/runs"
)

const outage = "the disk is away"

// A flakySource fails in one kind of reading, for as long as it has an error. None of its files ever changes.
type flakySource struct {
	*fakeSource
	kind     string
	err      error
	readings int // of that kind
}

func (f *flakySource) read(kind string) error {
	if kind != f.kind {
		return nil
	}
	f.readings++
	return f.err
}

func (f *flakySource) Results() (*Results, error) { return &f.results, f.read("results") }

func (f *flakySource) WithPoints(record judge.Record) (judge.Record, error) {
	return record, f.read("points")
}

func (f *flakySource) Runs() ([]Run, error) {
	run := runOf("a", 3, 2)
	curves, _ := run.Read()
	run.Read = func() (*runs.Curves, error) { return curves, f.read("log") }
	return []Run{run}, nil
}

func TestAnErrorThatHasPassedIsForgotten(t *testing.T) {
	for kind, address := range map[string]string{
		"results": "", "points": "figure.json?result=heads&figure=draws&seeds=on", "log": "runs.json?result=live",
	} {
		c := newClient(t)
		c.source.results.Records[0].Kind = judge.Comparison
		source := &flakySource{fakeSource: c.source, kind: kind, err: errors.New(outage)}
		c.Server = New(source)
		check := func(when string, wantsError bool, readings int) {
			body := c.request(http.MethodGet, "http://localhost/"+c.token+"/"+address).Body.String()
			if got := strings.Contains(body, outage); got != wantsError || source.readings != readings {
				t.Errorf("%s, %s: error shown: %v; %d readings, want %d", kind, when, got, source.readings, readings)
			}
		}
		synctest.Test(t, func(*testing.T) {
			check("at first", true, 1)
			check("at once again", true, 1)
			source.err = nil
			time.Sleep(time.Minute)
			check("when the error has passed", false, 2)
			time.Sleep(time.Minute)
			check("later", false, 2)
		})
	}
}
