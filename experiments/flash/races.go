package flash

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/experiments/flash/internal/optim"
	"github.com/reclaim-figures/reclaim/experiments/flash/internal/testbed"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race"
)

// report is race.Report with the poster's claims, and without its summaries, which each experiment writes
// for itself. It keeps the named figures, as far as they have something to show.
func report(races []race.Standings, claims map[string]string, figures ...string) claim.Result {
	result := race.Report(races...)
	result.Findings, result.Remarks = findings(races, claims), nil
	for _, s := range races {
		result.Remarks = append(result.Remarks, s.Remarks()...)
	}
	result.Figures = slices.DeleteFunc(result.Figures, func(f claim.Figure) bool {
		return !slices.Contains(figures, f.ID)
	})
	for i, figure := range result.Figures {
		result.Figures[i].Caption = cmp.Or(captions[figure.ID], figure.Caption)
		labelParameters(figure)
	}
	return result
}

// findings gives each finding the poster's claim on its rival. One without a claim is our addition.
func findings(races []race.Standings, claims map[string]string) []claim.Finding {
	var all []claim.Finding
	for _, s := range races {
		for i, finding := range s.Findings() {
			finding.Claim = claims[s.Comparisons[i].Rival]
			if finding.Claim == "" {
				finding.Claim, finding.Addition = finding.Statement, true
			}
			all = append(all, finding)
		}
	}
	return all
}

// captions replace those of package race, which cannot name FLASH.
var captions = map[string]string{
	"ratios": "Each rival's cost over FLASH's, with its interval. FLASH wins to the right of the shaded " +
		"margin, and is as fast within it. Where runs missed the target, a row's label bounds the estimate, and " +
		"its bar is the interval. A row has no bar if its ratio is infinite, as when the rival's runs are trapped " +
		"and can never reach the target.",
	"scores": "Each run's cost. A method that never reaches the target has no points.",
}

// lossCurves ends the axis of calls well after the slowest median arrival. A few runs that miss
// would otherwise squeeze all the rest.
func lossCurves(s race.Standings) claim.Panel {
	const room = 1.5
	panel, slowest := s.Curves(), 0.0
	for _, method := range s.Methods {
		if cost := s.Median(method.ID).Value; cost < math.Inf(1) {
			slowest = max(slowest, cost)
		}
	}
	if slowest == 0 {
		return panel
	}
	end := room * slowest
	for i, series := range panel.Series {
		series.Diverged = slices.DeleteFunc(series.Diverged, func(x float64) bool { return x > end })
		points, _ := slices.BinarySearch(series.X, end)
		panel.Series[i] = section(series, 0, points)
	}
	return panel
}

// section keeps the points of a curve from first up to last.
func section(s claim.Series, first, last int) claim.Series {
	s.X, s.Y = s.X[first:last], s.Y[first:last]
	if len(s.Low) > 0 {
		s.Low, s.High = s.Low[first:last], s.High[first:last]
	}
	return s
}

// A premise is an outcome that a remark takes for granted.
type premise struct {
	race    race.Standings
	rival   string
	outcome race.Outcome
}

// fared is the premise that the candidate had one outcome against some rivals in all these races.
func fared(outcome race.Outcome, races []race.Standings, rivals ...string) []premise {
	var premises []premise
	for _, s := range races {
		for _, rival := range rivals {
			premises = append(premises, premise{race: s, rival: rival, outcome: outcome})
		}
	}
	return premises
}

// provided returns the remark if its premises hold. It then also rests on their verdicts, which a
// control that goes wrong withholds.
func provided(remark claim.Remark, premises ...[]premise) []claim.Remark {
	remark.Given = claim.Given{}
	for _, p := range slices.Concat(premises...) {
		if p.race.Against(p.rival).Outcome != p.outcome {
			return nil
		}
		verdict := claim.NotReproduced
		if p.outcome == race.Better {
			verdict = claim.Reproduced
		}
		remark.Given[strings.TrimSuffix(p.rival+"-"+p.race.ID, "-")] = verdict // an only race has no id
	}
	return []claim.Remark{remark}
}

// relative says in words how a rival's cost stands to the candidate's, in the first race: "4% more".
func relative(races []race.Standings, rival string) string {
	percent := math.Round(100 * (races[0].Against(rival).Value - 1))
	switch {
	case percent > 0:
		return fmt.Sprintf("%.0f%% more", percent)
	case percent < 0:
		return fmt.Sprintf("%.0f%% fewer", -percent)
	}
	return "as many"
}

// share says what share of the candidate's calls some rivals need, across the races: "31% to 33%".
func share(races []race.Standings, rivals ...string) string {
	least, most := math.Inf(1), math.Inf(-1)
	for _, s := range races {
		for _, rival := range rivals {
			percent := math.Round(100 * s.Against(rival).Value)
			least, most = min(least, percent), max(most, percent)
		}
	}
	if least == most {
		return fmt.Sprintf("%.0f%%", least)
	}
	return fmt.Sprintf("%.0f%% to %.0f%%", least, most)
}

// hasRatios reports whether each rival has, in every race, a ratio with limits on both sides.
func hasRatios(races []race.Standings, rivals ...string) bool {
	for _, s := range races {
		for _, rival := range rivals {
			c := s.Against(rival)
			if limited := c.Low > 0 && c.Value > 0 && c.High < math.Inf(1); !limited {
				return false
			}
		}
	}
	return true
}

// roundedCalls keeps the digits of a cost that sampling leaves any meaning.
func roundedCalls(calls float64) string {
	unit := math.Pow(10, math.Floor(math.Log10(calls))-1)
	return "$" + claim.TeX(math.Round(calls/unit)*unit) + "$"
}

// asFast names those of some rivals that tie with the candidate in every race, if any do.
func asFast(races []race.Standings, rivals ...string) []claim.Remark {
	var tied, labels []string
	for _, rival := range rivals {
		if provided(claim.Remark{}, fared(race.Tie, races, rival)) != nil {
			tied, labels = append(tied, rival), append(labels, optim.Name(rival).Method().Label)
		}
	}
	if len(tied) == 0 {
		return nil
	}
	text := fmt.Sprintf("FLASH is as fast as %s, to within our margin of %.0f%%.",
		words.InWords(labels), 100*testbed.Margin)
	return provided(claim.Remark{Text: text}, fared(race.Tie, races, tied...))
}
