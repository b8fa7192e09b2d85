package flash

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/claim"
	"github.com/reclaim-figures/reclaim/internal/kernel"
	"github.com/reclaim-figures/reclaim/internal/optim"
	"github.com/reclaim-figures/reclaim/internal/testbed"
	"github.com/reclaim-figures/reclaim/internal/tuning"
)

type matrixSensingParams struct {
	Methods []optim.Name `toml:"methods"`
	Sizes   []int        `toml:"sizes" range:"[1, 1000]" items:"[1, 10]"`
	Arms    []string     `toml:"arms" items:"[1, 10]"`
	Seeds   int          `toml:"seeds" range:"[1, 1e4]"`
	Tune    bool         `toml:"tune"`
	testbed.Sensing
	Perturbation float64 `toml:"perturbation" range:"(0, 1]"`
	testbed.Certification
	Reference int                   `toml:"reference" range:"[1, 1000]"`
	Arm       map[string]sensingArm `toml:"arm"`
}

type sensingArm struct {
	tuning.Arm
	TunedAt   []int        `toml:"tuned_at" range:"[1, 1000]" items:"[1, 10]"`
	Perturbed bool         `toml:"perturbed"`
	Powers    optim.Values `toml:"powers,optional" range:"[-4, 4]"`
}

func (a sensingArm) Check() error { return cmp.Or(a.Arm.Check(), tuning.CheckKnobs(a.Powers)) }

func (p matrixSensingParams) Check() error {
	runs := p.Seeds * len(p.Methods) * len(p.Arms) * (len(p.Sizes) + 1)
	if err := cmp.Or(testbed.CheckMethods(p.Methods), testbed.CheckKeys("arm", p.Arms, p.Arm), testbed.CheckLosses(runs, p.Budget, p.Every)); err != nil {
		return err
	}
	for _, d := range p.Sizes {
		for _, key := range p.Arms {
			arm := p.Arm[key]
			if err := cmp.Or(p.CheckSize(d, 1), p.CheckSize(arm.nearest(d), arm.Seeds)); err != nil {
				return err
			}
		}
	}
	return nil
}

// nearest is the tuned size whose winners serve size d.
func (a sensingArm) nearest(d int) int {
	return slices.MinFunc(a.TunedAt, func(i, j int) int { return cmp.Compare(max(i-d, d-i), max(j-d, d-j)) })
}

// factors carry an arm's values from the reference size to d.
func (p matrixSensingParams) factors(arm sensingArm, d int) optim.Values {
	factors := optim.Values{}
	for knob, power := range arm.Powers {
		factors[knob] = kernel.Pow(float64(d)/float64(p.Reference), power)
	}
	return factors
}

// ground is where an arm is tuned. A confined method cannot reach the target from rank one, so
// it is tuned from the perturbed start.
func (p matrixSensingParams) ground(run *claim.Run, arm sensingArm, d int) tuning.Ground {
	return tuning.Ground{
		Arm: arm.Arm, Key: fmt.Sprint("d", d), Factors: p.factors(arm, d), Budget: p.Course(d).Budget, CallWork: p.CallWork(d),
		Open: func() tuning.Trial {
			var instances []testbed.Instance
			for seed := range arm.Seeds {
				instances = append(instances, p.Instance(run, "tuning", d, seed))
			}
			return func(method optim.Name, values optim.Values, seed, budget int) float64 {
				perturbation := 0.0
				if method.Method().Confined(values) {
					perturbation = p.Perturbation
				}
				trial, _ := instances[seed].Race(method, values, perturbation, budget)
				return trial.Cost
			}
		},
	}
}

// A sensingHeat is one arm at one size, from one start.
type sensingHeat struct {
	key          string
	arm          sensingArm
	d            int
	perturbation float64
	values       []optim.Values // by method
}

// heats chooses the parameters of every heat, and lists them in a table. The heats from the
// perturbed start come last.
func (p matrixSensingParams) heats(run *claim.Run) ([]sensingHeat, claim.Table, error) {
	var heats, perturbed []sensingHeat
	var grounds []tuning.Ground
	place := func(h sensingHeat) string { return fmt.Sprint(h.key, " ", h.arm.nearest(h.d)) }
	index := map[string]int{}
	for _, d := range p.Sizes {
		for _, key := range p.Arms {
			h := sensingHeat{key: key, arm: p.Arm[key], d: d}
			if _, shared := index[place(h)]; !shared {
				index[place(h)], grounds = len(grounds), append(grounds, p.ground(run, h.arm, h.arm.nearest(d)))
			}
			heats = append(heats, h)
		}
	}
	table := tuning.Table()
	table.Caption += " A size that was not tuned itself shows the score of the nearest that was."
	choices, err := tuning.Choose(run, grounds, p.Methods, p.Tune)
	if err != nil {
		return nil, table, err
	}
	for i := range heats {
		h := &heats[i]
		h.values = tuning.Apply(&table, h.title(), choices[index[place(*h)]], p.factors(h.arm, h.d))
		if h.arm.Perturbed && h.d == slices.Min(p.Sizes) {
			perturbed = append(perturbed, sensingHeat{h.key, h.arm, h.d, p.Perturbation, h.values})
		}
	}
	return append(heats, perturbed...), table, nil
}

func (h sensingHeat) title() string { return fmt.Sprintf("$d = %d$, %s", h.d, h.arm.Label) }
