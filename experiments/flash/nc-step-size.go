package flash

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/experiments/flash/internal/optim"
	"github.com/reclaim-figures/reclaim/experiments/flash/internal/testbed"
	"github.com/reclaim-figures/reclaim/race"
)

//go:embed nc-step-size.toml
var ncStepSizeSettings string

type ncStepSizeParams struct {
	Steps []float64 `toml:"steps" range:"(0, 1e6]" items:"[0, 10]"`
	Short float64   `toml:"short" range:"(0, 1e6]"`
	Long  float64   `toml:"long" range:"(0, 1e6]"`
	Size  int       `toml:"size" range:"[1, 1000]"`
	testbed.Sensing
}

func (p ncStepSizeParams) Check() error {
	if p.Short >= p.Long {
		return errors.New("short must be less than long")
	}
	return p.CheckRace(p.Size, len(p.lengths()))
}

// NCStepSize compares lengths of FLASH's negative-curvature step.
var NCStepSize = claim.Define(claim.About{
	ID:        "nc-step-size",
	Title:     "The length of the step in practice",
	Source:    paper.At("Numerical Experiments"),
	Statement: `At matrix sensing, FLASH is faster with the long step than with the short one.`,
	Method: `We run FLASH with the parameters tuned for matrix sensing, and change only the length $\alpha$ of its ` +
		`step. Every length meets the same instances and random draws.`,
	Terms: append([]claim.Term{oracleCall}, parameterTerms...),
}, sensingSettings+ncStepSizeSettings, ncStepSize)

func ncStepSize(run *claim.Run, p ncStepSizeParams) (claim.Result, error) {
	scenario := testbed.Scenario{Size: p.Size, Start: testbed.RankOne}
	winners, err := p.winners(run, scenario)
	if err != nil {
		return claim.Result{}, err
	}
	stepping := func(lengths ...float64) race.Case {
		var entrants []testbed.Entrant
		for _, alpha := range lengths {
			entrants = append(entrants, testbed.Entrant{
				ID: p.stepID(alpha), Label: `$\alpha = ` + claim.TeX(alpha) + "$", Method: testbed.Candidate,
				Grid: testbed.Grid{optim.NCStep.Name: {alpha}}, Winners: winners,
			})
		}
		return p.Case(run, scenario, entrants)
	}
	pair := stepping(p.Short, p.Long)
	pair.Candidate = p.stepID(p.Long)
	sweep := stepping(p.lengths()...)
	sweep.ID, sweep.Candidate = "sweep", ""
	races, err := race.Contest{Cases: []race.Case{pair, sweep}}.Run(run)
	if err != nil {
		return claim.Result{}, err
	}

	compared, swept := races[:1], races[1]
	result := report(compared, map[string]string{
		p.stepID(p.Short): "At matrix sensing FLASH is faster with the long step than with the short one.",
	})
	if short := p.stepID(p.Short); hasRatios(compared, short) {
		result.Remarks = append(result.Remarks, claim.Remark{Text: fmt.Sprintf(
			`Against the long step, $\alpha = %s$, the short one, $\alpha = %s$, needs %s calls.`,
			claim.TeX(p.Long), claim.TeX(p.Short), relative(compared, short))})
	}
	result.Remarks = append(result.Remarks, provided(claim.Remark{Text: fmt.Sprintf(
		"That is within our margin of %.0f%%, so we call the two as fast.", 100*testbed.Margin)},
		fared(race.Tie, compared, p.stepID(p.Short)))...)
	result.Tables = append(result.Tables, swept.Table())
	result.Figures = []claim.Figure{p.costFigure(swept), {
		ID: "convergence", Panels: []claim.Panel{lossCurves(swept)},
		Caption: "FLASH's median loss for each length of its step. A run that reaches the target holds its last value.",
		Alt:     "Loss on a log axis against oracle calls, with one curve for each length of the step.",
	}}
	result.Deviations = []string{ourSensing, ourTarget, ourLoop,
		`The objective has no global $L_2$ or $L_3$, so the two steps come from a rough scale for them. The authors' ` +
			`code has an option for this step, but does not read it and uses its finder's learning rate.`}
	return result, nil
}

func (p ncStepSizeParams) costFigure(swept race.Standings) claim.Figure {
	medians := claim.Series{ID: testbed.Candidate, Mark: claim.Joined, Band: "the 95% interval of the median"}
	for _, alpha := range p.lengths() {
		medians.Add(alpha, swept.Median(p.stepID(alpha)))
	}
	return claim.Figure{
		ID: "cost",
		Panels: []claim.Panel{{
			X: claim.Axis{Label: parameterLabels[optim.NCStep.Name], Log: true},
			Y: claim.Axis{Label: "oracle calls to the target"},
			Series: []claim.Series{
				medians,
				{ID: "short", Label: "short step", Mark: claim.Uprights, X: []float64{p.Short}},
				{ID: "long", Label: "long step", Mark: claim.Uprights, X: []float64{p.Long}},
			},
		}},
		Caption: fmt.Sprintf(`FLASH's median cost at $d = %d$ against the length of its step.`, p.Size),
		Alt:     "Median oracle calls against the length of the step on a log axis, with error bars.",
	}
}

// lengths is every step that is tried, in order.
func (p ncStepSizeParams) lengths() []float64 {
	return slices.Compact(slices.Sorted(slices.Values(append([]float64{p.Short, p.Long}, p.Steps...))))
}

func (p ncStepSizeParams) stepID(alpha float64) string {
	switch alpha {
	case p.Short:
		return "short"
	case p.Long:
		return "long"
	}
	return fmt.Sprint("step-", slices.Index(p.lengths(), alpha))
}

// winners is FLASH's parameters from each tuning. While the settings agree, they are those that
// matrix-sensing stores.
func (p ncStepSizeParams) winners(run *claim.Run, scenario testbed.Scenario) ([]race.Values, error) {
	alone := p.Case(run, scenario, testbed.Enter(testbed.Candidate))
	alone.ID = sensingID(p.Size)
	found, err := race.Contest{Cases: []race.Case{alone}, Stored: stored(p.Tune)}.Tune(run)
	return winnersOf(found, alone.ID, testbed.Candidate), err
}
