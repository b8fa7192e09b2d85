package study

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/paper/spec"
	"github.com/reclaim-figures/reclaim/internal/paper/value"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// A study is an experiment whose runs have all been made or read.
type study struct {
	*settings
	library      *library
	cells        []cell // without the references of normalize
	allCells     []cell
	isComparison bool // it was made from the flags of compare
}

func (s study) result() (claim.Result, error) {
	var result, averaged claim.Result // the figures and tables of averages come after those of the file
	var shown []race.Standings        // the first race, in each of its cells
	if len(s.cells) == 0 {
		return result, config.At(errors.New("it names every method, so none is left to score"), "normalize")
	}
	for _, id := range s.ClaimIDs() {
		var err error
		switch a := s.Claims[id]; {
		case !a.HasObjective():
			err = s.addBound(&result, id)
		case a.Over == spec.Average:
			err = s.addAverage(&result, &averaged, id)
		default:
			var races []race.Standings
			if races, err = s.addRace(&result, id); shown == nil {
				shown = races
			}
		}
		if err != nil {
			return result, config.At(err, "claims", id)
		}
	}
	if err := s.illustrate(&result, averaged, shown); err != nil {
		return result, err
	}
	if err := s.addNormalized(&result); err != nil {
		return result, config.At(err, "normalize")
	}
	all := s.withReferences()
	if tuned := all.tunedTable(); tuned.Rows != nil {
		result.Tables = append(result.Tables, tuned)
	}
	checklist := []claim.Table{all.spacesTable(), all.computeTable()}
	addUnasked(&result, claim.Result{Tables: checklist})
	trials, err := all.trialsTable()
	if err != nil {
		return result, config.At(err, "tune")
	}
	// The default tables list only the trials of the cells that they show.
	result.Tables = slices.DeleteFunc(result.Tables, func(t claim.Table) bool { return t.ID == race.TrialsID })
	if trials.Rows != nil {
		result.Tables = append(result.Tables, trials)
	}
	result.Remarks = append(result.Remarks, all.edgeRemarks()...)
	for _, note := range s.library.notes {
		result.Remarks = append(result.Remarks, claim.Remark{Text: words.Escape(note)})
	}
	result.Logs = s.library.logs()
	if result.Findings != nil && result.Controls == nil {
		result.NoControl = "No method was run again on fresh seeds."
		if s.Command != nil {
			result.NoControl = "A bound or an average has none, and a race needs about ten runs that do not diverge."
		}
	}
	return result, nil
}

// addRace judges a claim in each of its cells, and returns the races.
func (s study) addRace(result *claim.Result, id string) ([]race.Standings, error) {
	races, err := s.judgeRace(s.Claims[id])
	if err != nil {
		return nil, err
	}
	findings := s.ofClaim(id, race.FindingsInEach(races...))
	result.Findings = append(result.Findings, findings...)
	result.Remarks = append(result.Remarks, raceRemarks(races, findings, s.isComparison)...)
	if result.Controls == nil && s.Claims[id].By == "" {
		result.Controls = s.controls(races[0])
	}
	return races, nil
}

func (s study) addBound(result *claim.Result, id string) error {
	finding, err := s.judgeBound(id, s.Claims[id])
	result.Findings = append(result.Findings, finding)
	return err
}

// addUnasked adds figures and tables that the file does not declare. One that it does declare keeps its id.
func addUnasked(result *claim.Result, more claim.Result) {
	taken := map[string]bool{}
	for _, figure := range result.Figures {
		taken[figure.ID] = true
	}
	for _, table := range result.Tables {
		taken[table.ID] = true
	}
	for _, figure := range more.Figures {
		if !taken[figure.ID] && figure.Panels != nil {
			result.Figures = append(result.Figures, figure)
		}
	}
	for _, table := range more.Tables {
		if !taken[table.ID] && table.Rows != nil {
			result.Tables = append(result.Tables, table)
		}
	}
}

// illustrate adds the figures and tables that the file declares, or else the default ones, and those of the averages.
func (s study) illustrate(result *claim.Result, averaged claim.Result, shown []race.Standings) error {
	if len(s.Figures) == 0 && len(s.Tables) == 0 {
		addUnasked(result, averaged)
		if s.TaskParameter() != "" || averaged.Tables != nil {
			return s.addTaskDefaults(result)
		}
		return s.addDefaults(result, shown)
	}
	var accompanying claim.Result
	for _, id := range s.FigureIDs() {
		drawn, tables, err := s.figure(id, s.Figures[id])
		if err != nil {
			return config.At(err, "figures", id)
		}
		result.Figures = append(result.Figures, drawn)
		accompanying.Tables = append(accompanying.Tables, tables...)
	}
	for _, id := range s.TableIDs() {
		filled, err := s.declaredTable(id, s.Tables[id])
		if err != nil {
			return config.At(err, "tables", id)
		}
		result.Tables = append(result.Tables, filled)
	}
	addUnasked(result, accompanying)
	addUnasked(result, averaged)
	return nil
}

// addDefaults adds the figures and tables that compare shows. They are those of the first race or, if there is
// none, of a ranking by the final value. If it is not known whether less or more is better, there is no ranking.
func (s study) addDefaults(result *claim.Result, shown []race.Standings) (err error) {
	const mostShown = 12
	if len(s.cells) > mostShown {
		const limit = "At most %d of the %d cells are shown. Declare figures and tables for the others."
		result.Remarks = append(result.Remarks, claim.Remark{Text: fmt.Sprintf(limit, mostShown, len(s.cells))})
		s.cells = s.cells[:mostShown]
		shown = shown[:min(len(shown), mostShown)]
	}
	y := value.Column{Name: s.library.main.Y}
	maximize, known := race.Direction(y.Name)
	if shown == nil && known {
		ranking := spec.Claim{Objective: spec.ObjectiveOf(value.Value{Function: value.Final, Y: y}, maximize)}
		if shown, err = s.judgeRace(ranking); err != nil {
			return err
		}
		result.Remarks = append(result.Remarks, raceRemarks(shown, nil, false)...)
	}
	if shown != nil {
		report := race.Report(shown...)
		result.Figures, result.Tables = report.Figures, report.Tables
	} else if err := s.addUnranked(result, y); err != nil {
		return err
	}
	if s.Command == nil {
		result.Tables = append(result.Tables, s.library.inputs())
	}
	return nil
}

func (s study) addUnranked(result *claim.Result, y value.Column) error {
	curves, _, err := s.figure("curves", spec.Figure{Panels: []spec.Panel{{Y: y.String()}}})
	if err != nil {
		return err
	}
	last := value.Value{Function: value.Last, Y: y}
	results, err := s.table("results", "", s.cells, []string{last.String()})
	result.Figures, result.Tables = []claim.Figure{curves}, []claim.Table{results}
	if len(s.Claims) == 0 && len(s.library.methods()) > 1 {
		result.Remarks = append(result.Remarks, claim.Remark{Text: fmt.Sprintf(
			"The name %s does not say whether less or more is better, so the methods are not ranked. "+
				"Give --minimize or --maximize, or in %s a claim.", words.Escape(y.Name), spec.FileName)})
	}
	return err
}
