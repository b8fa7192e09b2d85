package flash

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/internal/claim"
	"github.com/reclaim-figures/reclaim/internal/contest"
	"github.com/reclaim-figures/reclaim/internal/optim"
	"github.com/reclaim-figures/reclaim/internal/oracle"
	"github.com/reclaim-figures/reclaim/internal/problem"
	"github.com/reclaim-figures/reclaim/internal/testbed"
	"github.com/reclaim-figures/reclaim/internal/tuning"
)

//go:embed autoencoder.toml
var autoencoderSettings string

// Autoencoder races FLASH against its baselines at training deep autoencoders.
var Autoencoder = claim.Define(claim.About{
	ID:        "autoencoder",
	Title:     "Deep autoencoders",
	Source:    paper.At("Numerical Experiments"),
	Statement: "FLASH needs fewer oracle calls than each baseline to lower the training loss of a deep autoencoder.",
	Method: `The nets are dense, with softplus units and a linear code and output, and lose half the squared error of an image. ` +
		`Training first stalls on a plateau where a net answers every image with the mean one, and the target lies just below it. ` +
		`A run's cost is the first checkpoint at the target; one that misses or diverges first costs $\infty$ and is kept. ` +
		`Tuning allows every method the same number of trials, on seeds of their own.`,
}, autoencoderSettings, autoencoder)

// A trainer is one net with its images.
type trainer struct {
	*problem.Autoencoder
	key      string
	gain     float64
	course   oracle.Course
	callWork float64
}

func (t trainer) race(run *claim.Run, purpose string, method optim.Name, values optim.Values, seed int) oracle.Run {
	streams := purpose + " " + t.key + " "
	start := t.Start(run.Stream(streams+"start", seed), t.gain)
	race, _ := oracle.Race(t.Problem(), start, t.course, run.Stream(streams+string(method), seed), optim.Optimiser[float32](method, values))
	return race
}

func (t trainer) ground(run *claim.Run, arm netArm) tuning.Ground {
	trial := func(method optim.Name, values optim.Values, seed, budget int) float64 {
		short := t
		short.course.Budget = budget
		return short.race(run, "tuning", method, values, seed).Cost
	}
	return tuning.Ground{
		Arm: arm.Arm, Key: t.key, Factors: arm.Factors[t.key], Budget: t.course.Budget, CallWork: t.callWork,
		Open: func() tuning.Trial { return trial },
	}
}

type training struct {
	trainer
	method optim.Name
	values optim.Values
	seed   int
}

func (t training) Work() float64 {
	if t.course.Whole {
		return t.callWork * float64(t.course.Budget)
	}
	return t.callWork * float64(t.course.Budget) / 2
}

func autoencoder(run *claim.Run, p autoencoderParams) (claim.Result, error) {
	rows, width, err := run.Images().Pooled(p.Images, p.Pool)
	if err != nil {
		return claim.Result{}, err
	}
	pairs := p.pairs()
	trainers, grounds, titles := make([]trainer, len(pairs)), make([]tuning.Ground, len(pairs)), make([]string, len(pairs))
	for h, pair := range pairs {
		net, arm := p.Net[pair[0]], p.Arm[pair[1]]
		instance, err := problem.NewAutoencoder(p.network(pair[0], width), rows, p.Monitored)
		if err != nil {
			return claim.Result{}, err
		}
		course := oracle.Course{Budget: p.Budget, Every: p.Every, Target: p.Target * instance.Plateau()}
		trainers[h] = trainer{instance, pair[0], net.Gain, course, 100 + float64(instance.Problem().Dim())/30}
		grounds[h], titles[h] = trainers[h].ground(run, arm), net.Label+", "+arm.Label
	}
	choices, err := tuning.Choose(run, grounds, p.Methods, p.Tune)
	if err != nil {
		return claim.Result{}, err
	}
	var cells []training
	parameters := tuning.Table()
	for h, t := range trainers {
		for m, values := range tuning.Apply(&parameters, titles[h], choices[h], grounds[h].Factors) {
			for seed := range p.Seeds {
				t.course.Whole = seed < p.Whole
				cells = append(cells, training{t, p.Methods[m], values, seed})
			}
		}
	}
	runs, err := claim.Map(run, "races", cells, func(_ int, t training) oracle.Run { return t.race(run, "evaluation", t.method, t.values, t.seed) })
	if err != nil {
		return claim.Result{}, err
	}

	scope, deviation := p.scope(width)
	result := claim.Result{Deviations: []string{deviation, ourTarget, ourBaselines, ourLoop}}
	heats, panels := make([]testbed.Heat, len(pairs)), make([]claim.Panel, len(pairs))
	for h, pair := range pairs {
		heat, t := &heats[h], trainers[h]
		heat.ID, heat.Judge = pair[0]+"-"+pair[1], contest.Judge{
			Goal: contest.Goal{Target: t.course.Target}, Orderings: claim.Orderings(len(pairs) * (len(p.Methods) - 1)),
			Where: fmt.Sprintf("on %s in %s", p.Net[pair[0]].Label, p.Arm[pair[1]].Label),
		}
		for m, method := range p.Methods {
			heat.Enter(string(method), method.Method().Label, t.course, runs[(h*len(p.Methods)+m)*p.Seeds:][:p.Seeds])
		}
		panels[h] = heat.WholeCurves(titles[h], claim.Axis{Label: "training loss"}, p.Whole, t.Plateau())
		result.Findings = append(result.Findings, heat.Findings(scope)...)
		result.Tables = append(result.Tables, heat.Costs(string(testbed.Candidate)))
		result.Logs = append(result.Logs, contest.Log("runs-"+heat.ID, "Each seed's training loss "+heat.Where+".", heat.Methods))
	}
	result.Tables = append(result.Tables, parameters)
	result.Controls = []claim.Control{heats[0].Standstill()}
	result.Remarks = []claim.Remark{{
		Lead: true, Given: testbed.Everywhere(heats, claim.NotReproduced, "sgd"),
		Text: fmt.Sprintf("On deep autoencoders (%s) FLASH was not the fastest in our set-up: plain SGD left the first plateau "+
			"in %s of its oracle calls.", scope, testbed.Share(heats, "sgd")),
	}}
	result.Figures = []claim.Figure{{
		ID: "training", Panels: panels, ShareX: true,
		Caption: fmt.Sprintf("Median loss on the first %s images, over the seeds that spend the whole budget (%s of %s). Divergence is marked for every seed.",
			claim.Count(min(p.Monitored, p.Images)), claim.Count(min(p.Whole, p.Seeds)), claim.Count(p.Seeds)),
		Alt: "Training loss against oracle calls, with one curve for each optimiser and dashed lines at the plateau and the target.",
	}}
	return result, nil
}

// scope compares our nets and images with those of the authors' code.
func (p autoencoderParams) scope(width int) (scope, deviation string) {
	scope = "reduced size"
	var nets []string
	for _, key := range p.Nets {
		encoder := p.network(key, width).Encoder
		if p.Images >= 60_000 && len(encoder) >= 5 && slices.Compare(encoder, []int{784, 1024, 512}) >= 0 {
			scope = "full size"
		}
		nets = append(nets, p.Net[key].Label+" is "+strings.ReplaceAll(strings.Trim(fmt.Sprint(encoder), "[]"), " ", "-"))
	}
	return scope, fmt.Sprintf("The loss, the kind of unit and the way that weights start come from the poster and the authors' code, which trains a "+
		"784-1024-512-256-32 encoder on MNIST's 60,000 training images. The poster's second net is not in that code, so ours is a guess. "+
		"Here %s, on %s images, and the verdicts speak only of these nets and of leaving the plateau.", strings.Join(nets, " and "), claim.Count(p.Images))
}
