package serve

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/publish"
	"github.com/reclaim-figures/reclaim/internal/render/chart"
	"github.com/reclaim-figures/reclaim/internal/render/report"
	"github.com/reclaim-figures/reclaim/internal/store"
)

// A reportCache holds the report, and makes it again when a file that it comes from has changed, or to retry
// after a problem.
type reportCache struct {
	mutex   sync.Mutex
	version string
	retry   retry
	latest  drawnReport
}

// A drawnReport is the last results that could be drawn, and what has gone wrong since.
type drawnReport struct {
	Results
	sections []drawnSection
	title    string
	body     template.HTML
	problem  error
}

// A drawnSection is kept for as long as its record and the style stay the same.
type drawnSection struct {
	report.Section
	checksum string
	// withPoints returns the record with its single runs, which are read when they are first asked for.
	withPoints func() (judge.Record, error)
}

func (s *Server) report() drawnReport {
	c := &s.reports
	c.mutex.Lock()
	defer c.mutex.Unlock()
	version := VersionOf(s.source.Files()...)
	if version == c.version && !c.retry.isDue() {
		return c.latest
	}
	start := time.Now()
	results, problem := s.source.Results()
	if results != nil {
		drawn, err := s.draw(*results, c.latest.sections)
		if problem = errors.Join(problem, err); err == nil {
			c.latest = drawn
		}
	}
	c.latest.problem = problem
	c.version, c.retry = version, retryAfter(start, problem)
	return c.latest
}

// VersionOf returns a text that changes when any of some files is written, made or removed.
func VersionOf(names ...string) string {
	var version []byte
	for _, name := range names {
		version = fmt.Appendln(version, name)
		if info, err := os.Stat(name); err == nil {
			version = fmt.Appendln(version, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(version)
}

func (s *Server) draw(results Results, earlier []drawnSection) (drawnReport, error) {
	results.Style.Formats = []chart.Format{chart.SVG, chart.PDF} // a PNG would take most of the time
	drawn := drawnReport{Results: results, sections: make([]drawnSection, len(results.Records))}
	problems := make([]error, len(results.Records))
	var drawing sync.WaitGroup
	for i, record := range results.Records {
		drawing.Go(func() { drawn.sections[i], problems[i] = s.drawSection(record, results.Style, earlier) })
	}
	drawing.Wait()
	if err := errors.Join(problems...); err != nil {
		return drawn, err
	}
	document := report.Compose(drawn.plainSections(), results.Notices)
	body, err := document.HTMLBody()
	drawn.title, drawn.body = document.PlainTitle(), template.HTML(body) // package doc has escaped it
	return drawn, err
}

func (s *Server) drawSection(whole judge.Record, style chart.Style, earlier []drawnSection) (drawnSection, error) {
	record := publish.WithoutPoints(whole)
	stored, err := store.Encode(record)
	if err != nil {
		return drawnSection{}, err
	}
	checksum := store.Checksum(fmt.Append(stored, style))
	if i := slices.IndexFunc(earlier, func(d drawnSection) bool { return d.checksum == checksum }); i >= 0 {
		return earlier[i], nil
	}
	section, err := report.Render(record, style, nil)
	if err != nil {
		return drawnSection{}, fmt.Errorf("%s: %w", record.ID, err)
	}
	section.CloseUp = func(figure claim.Figure) string {
		if !slices.ContainsFunc(figure.Panels, hasAxes) {
			return ""
		}
		return address("figure", "result", record.ID, "figure", figure.ID)
	}
	withPoints := untilSuccess(func() (judge.Record, error) {
		if record.Kind.HasUserRuns() {
			return s.source.WithPoints(whole)
		}
		return record, nil
	})
	return drawnSection{Section: section, checksum: checksum, withPoints: withPoints}, nil
}

func (d drawnReport) plainSections() []report.Section {
	sections := make([]report.Section, len(d.sections))
	for i, section := range d.sections {
		sections[i] = section.Section
	}
	return sections
}

func (d drawnReport) section(id string) (drawnSection, bool) {
	i := slices.IndexFunc(d.sections, func(s drawnSection) bool { return s.Record.ID == id })
	if i < 0 {
		return drawnSection{}, false
	}
	return d.sections[i], true
}

func (s *Server) reportPage(*http.Request) (response, error) {
	drawn := s.report()
	if len(drawn.Records) == 0 {
		drawn.body = ""
	}
	return page[template.HTML]{
		Title: cmp.Or(drawn.title, "Report"), Kind: "report", Problem: messageOf(drawn.problem), Content: drawn.body,
	}.render()
}

// reportFile answers with a file that the report links to, as the page shows it. Only the user's own points
// are read from the folder.
func (s *Server) reportFile(r *http.Request) (response, error) {
	drawn, name := s.report(), r.PathValue("name")
	var known []report.File
	for _, section := range drawn.sections {
		known = append(known, section.Files...)
	}
	if name == report.NumbersFile {
		documents, err := report.Documents(drawn.plainSections(), drawn.Notices)
		if err != nil {
			return response{}, err
		}
		known = documents
	}
	if i := slices.IndexFunc(known, func(file report.File) bool { return file.Name == name }); i >= 0 {
		return response{name: name, data: known[i].Data}, nil
	}
	for _, record := range drawn.Records {
		if slices.ContainsFunc(record.Logs, func(log claim.Log) bool { return publish.LogFile(record, log) == name }) {
			data, err := readWithin(drawn.Dir, name)
			return response{name: name, data: data}, err
		}
	}
	return response{}, notFound("The report has no such file.")
}

// readWithin follows no link out of the folder, which may have come from someone else.
func readWithin(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // only read
	return root.ReadFile(name)
}
