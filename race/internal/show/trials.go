package show

import (
	"fmt"
	"maps"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
	"github.com/reclaim-figures/reclaim/race/internal/search"
)

// TrialsID is the id of the table of trials.
const TrialsID = "tuned-trials"

// hasOwnTrials reports whether the method was tuned in this race, and its trials are known.
func (m Method) hasOwnTrials() bool { return m.Tuning != nil && !m.Tuning.Borrowed }

// tunedMethods returns the methods that have trials of their own.
func (r Race) tunedMethods() []Method {
	return slices.DeleteFunc(slices.Clone(r.Methods), func(m Method) bool { return !m.hasOwnTrials() })
}

// tunedNames lists, in order, the parameters that any method of the races had to choose.
func tunedNames(races ...Race) []string {
	var names []string
	for _, r := range races {
		for _, m := range r.tunedMethods() {
			names = append(names, m.Tuning.Space.Free()...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// medianScore returns the median score of a trial's runs, of which less is better.
func medianScore(trial search.Trial) float64 {
	scores := make([]float64, len(trial.Outcomes))
	for i, o := range trial.Outcomes {
		scores[i] = o.Score
	}
	return infer.Median(scores)
}

// Trials lists every trial of the races, in the order in which each search made them.
func Trials(races []Race) claim.Table {
	names := tunedNames(races...)
	if names == nil {
		return claim.Table{}
	}
	table := claim.Table{
		ID: TrialsID, Columns: []string{"Trial"},
		Caption: "Every trial of tuning. A score is the median of the trial's runs.",
	}
	for _, name := range names {
		table.Columns = append(table.Columns, words.Escape(name))
	}
	table.Columns = append(table.Columns, "Runs", races[0].scoreLabel(), "Chosen")
	for _, r := range races {
		for _, m := range r.tunedMethods() {
			prefix := m.Label
			if len(races) > 1 {
				prefix += ", " + r.name() + ","
			}
			table.Rows = append(table.Rows, r.trialRows(m.Tuning, prefix, names)...)
		}
	}
	return table
}

// name tells a race from the others of its experiment.
func (r Race) name() string {
	if r.Title != "" {
		return r.Title
	}
	return words.Escape(r.ID)
}

func (r Race) trialRows(tuning *search.Record, prefix string, names []string) [][]claim.Cell {
	var rows [][]claim.Cell
	for k, trials := range tuning.Searches {
		for i, trial := range trials {
			name := fmt.Sprintf("%s %d", prefix, i+1)
			if len(tuning.Searches) > 1 {
				name = fmt.Sprintf("%s %d of search %d", prefix, i+1, k+1)
			}
			row := []claim.Cell{claim.Text(name)}
			for _, parameter := range names {
				row = append(row, valueCell(tuning.Space, trial.Point, parameter))
			}
			scored, chosen := claim.Text("none"), claim.Cell{}
			if x := medianScore(trial); score.Finite(x) {
				scored = claim.Num(r.Rule.Sign() * x)
			}
			if k < len(tuning.Winners) && maps.Equal(trial.Point, tuning.Winners[k]) {
				chosen = claim.Text("yes")
			}
			rows = append(rows, append(row, claim.Num(len(trial.Outcomes)), scored, chosen))
		}
	}
	return rows
}

func valueCell(space search.Space, point search.Point, name string) claim.Cell {
	switch p, tuned := space[name]; {
	case !tuned:
		return claim.Cell{}
	case p.Choices != nil:
		return claim.Text(words.Escape(point[name].Text))
	}
	return claim.Num(point[name].Number)
}
