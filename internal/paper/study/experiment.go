// Package study turns an experiment's table and its runs into a result. It asks for the runs, tunes the methods,
// judges the claims, and fills the figures and tables.
package study

import (
	"fmt"

	"github.com/reclaim-figures/reclaim/internal/judge"
	"github.com/reclaim-figures/reclaim/internal/logs"
	"github.com/reclaim-figures/reclaim/internal/words"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
)

// ComparisonClaim is the id of the claim that the flags of compare make.
const ComparisonClaim = "compare"

// settings is an experiment's table, with the methods that this package adds to it.
type settings struct{ spec.Experiment }

// An experiment is a table of a paper's file, together with the source of its runs.
type experiment struct {
	settings
	kind judge.Kind

	dir    string            // the folder of the paper's file
	locate func(error) error // adds the file and the line to an error about a key
	// obtain, if set, supplies the runs, and the command or logs in the settings are not used.
	obtain func(*settings) (*library, error)

	library *library // nil until a command's first log is read
	source
}

// A Paper is the experiments of a paper's file. Its suite has no Name.
type Paper struct {
	claim.Suite
	Path, Store string // of the file, and of the store of its runs
}

// Load reads a paper's file.
func Load(path string) (Paper, error) {
	paper, err := spec.Read(path)
	if err != nil {
		return Paper{}, err
	}
	suite := paper.Suite
	for _, d := range paper.Definitions {
		e := experiment{kind: judge.PaperExperiment, dir: paper.Dir, locate: d.Locate}
		e.spellings = d.Spellings
		for _, other := range paper.Definitions {
			if other.About.ID != d.About.ID {
				e.others = append(e.others, other.Command...)
			}
		}
		suite.Experiments = append(suite.Experiments, define(d.About, d.Text, e))
	}
	return Paper{Suite: suite, Path: path, Store: paper.Store}, nil
}

// OfComparison returns the experiment whose table is the TOML text, and whose logs have been read already.
func OfComparison(id, text string, set logs.Set) claim.Experiment {
	obtain := func(s *settings) (*library, error) { return s.libraryOf(set) }
	return define(claim.About{ID: id}, text, experiment{kind: judge.Comparison, obtain: obtain})
}

// define makes an experiment whose settings are the TOML text.
func define(about claim.About, text string, e experiment) claim.Experiment {
	return claim.Experiment{
		About: about, Settings: text,
		NewParams: func() any { return new(e) },
		Run:       func(run *claim.Run, params any) (claim.Result, error) { return params.(*experiment).run(run) },
	}
}

// Load implements claim.Loader, so that missing logs are reported before any experiment starts. It
// returns no checksum, since the result's digest covers the runs.
func (e *experiment) Load(string) (sum string, err error) {
	switch {
	case e.obtain != nil:
		e.library, err = e.obtain(&e.settings)
	case e.Command != nil:
		err = e.locate(e.openProgram())
	default:
		err = e.locate(e.readLogs())
	}
	return "", err
}

func (e *experiment) run(run *claim.Run) (claim.Result, error) {
	var cells []cell
	var err error
	if e.Command != nil {
		cells, err = e.commandCells(run)
	} else {
		cells, err = e.groupLogs()
	}
	if err != nil {
		return claim.Result{}, err
	}
	var unseeded []string
	if e.Command != nil {
		unseeded = mergeEqualSeeds(cells)
	}
	s := e.study(cells)
	result, err := s.result()
	s.noteIgnoredSeeds(&result, unseeded)
	return result, err
}

func (e *experiment) study(cells []cell) study {
	return study{
		settings: &e.settings, library: e.library, cells: e.withoutReferences(cells), allCells: cells,
		isComparison: e.kind == judge.Comparison,
	}
}

// Kind implements driver.Study.
func (e *experiment) Kind() judge.Kind { return e.kind }

// Annotate implements driver.Study.
func (e *experiment) Annotate(record *judge.Record) {
	record.Origins = e.library.origins()
	if e.kind == judge.PaperExperiment && !e.library.hasOneLogAnAxis {
		origin := record.Origins[spec.RunsID]
		origin.Columns = e.library.columnNames()
		record.Origins = map[string]judge.Origin{spec.RunsID: origin}
		record.Logs = []claim.Log{{ID: spec.RunsID, Caption: "The points of every run, as they were read."}}
		record.Points = new(e.library.table(e.Command != nil))
	}
	if e.hasRecordedSearches || e.obtain == nil {
		record.Searches = e.searches
	}
	if e.library.showsCosts {
		for _, r := range e.library.runs {
			record.Costs = append(record.Costs, r.cost)
		}
	}
}

// Describe implements driver.Study. The text depends only on the settings and the runs, so verify can check it
// too.
func (e *experiment) Describe(id string) claim.About {
	if e.kind == judge.Comparison {
		return e.describeComparison(id, e.library.main.Y)
	}
	return e.Experiment.Describe(id)
}

func (s *settings) describeComparison(id, y string) claim.About {
	about := claim.About{
		ID: id, Title: "Comparison of " + words.Escape(y),
		Statement: "No method was named as the candidate, so there is no verdict.",
		Method: "The runs were read from their logs. Two methods are scored on the coarser of their logging grids, " +
			"and a verdict holds whatever the scores that were not seen.",
	}
	if candidate := s.Claims[ComparisonClaim].Method; candidate != "" {
		about.Statement = fmt.Sprintf("%s does better in %s than each of the other methods.",
			words.Escape(candidate), words.Escape(y))
	}
	return about
}
