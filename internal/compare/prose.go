package compare

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/internal/claim"
	"github.com/reclaim-figures/reclaim/internal/contest"
	"github.com/reclaim-figures/reclaim/internal/tex"
)

func (c *comparison) about() claim.About {
	about := claim.About{
		ID: ID, Title: "Comparison of training curves",
		Source:    claim.Source{Paper: claim.Paper{Name: "Your own curves"}},
		Statement: fmt.Sprintf("No method was named as the candidate, so these curves of %s are shown without a verdict.", c.labels()),
		Method: c.scoring() + " Between its points a run is interpolated, and after the last it holds its value. " +
			"It diverges at its first value that is not finite, and stays in the statistics. " +
			"Runs are paired where two methods have the same stated seeds.",
	}
	if c.Candidate != "" {
		about.Statement = fmt.Sprintf("%s does better in %s than each of the other methods.", c.candidate.Label, c.y)
	}
	return about
}

// exactly writes a number that the user may want to type again.
func exactly(x float64) string { return "$" + claim.Digits(x, 8) + "$" }

// scoring says what a run scores.
func (c *comparison) scoring() string {
	better, bound := "lower", "at most"
	if c.Maximize {
		better, bound = "higher", "at least"
	}
	if c.judge.Final {
		return fmt.Sprintf("A run's final value is its %s at %s %s, and %s is better.", c.y, c.x, exactly(c.judge.Step), better) + c.smoothing()
	}
	return fmt.Sprintf(`A run's cost is the first logged %s at which %s is %s %s, or $\infty$ if there is none.`,
		c.x, c.y, bound, exactly(c.judge.Target)) + c.smoothing()
}

func (c *comparison) smoothing() string {
	if c.Smooth <= 1 {
		return ""
	}
	return fmt.Sprintf(" Each run is smoothed by the mean of its last %s points.", claim.Count(c.Smooth))
}

func (c *comparison) labels() string {
	labels := make([]string, len(c.methods))
	for i, method := range c.methods {
		labels[i] = method.Label
	}
	return enumerate(labels)
}

// enumerate joins the first few items as prose does.
func enumerate(items []string) string {
	const most = 8
	if len(items) > most {
		items = append(items[:most-1:most-1], claim.Count(len(items)-most+1)+" more")
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

var oftenMaximised = regexp.MustCompile(`(?i)(^|[^a-z])(acc|accuracy|auc|auroc|f1|bleu|reward|return|iou|miou|psnr)($|[^a-z])`)

// remarks tell the reader whatever was done to the curves, or may mislead.
func (c *comparison) remarks() []claim.Remark {
	var remarks []claim.Remark
	say := func(format string, args ...any) {
		remarks = append(remarks, claim.Remark{Text: fmt.Sprintf(format, args...)})
	}
	for _, note := range c.set.Notes {
		say("%s", tex.Escape(note))
	}
	if !c.Maximize && oftenMaximised.MatchString(c.set.Y) {
		say("Lower %s is taken to be better. If higher is, add --maximize.", c.y)
	}
	var resumed, diverged, stopped []string
	var runs []contest.Run
	var scores []float64
	for _, method := range c.methods {
		runs, scores = append(runs, method.Runs...), append(scores, c.judge.Scores(method)...)
	}
	atOnce := true
	for i, run := range runs {
		name := tex.Escape(c.set.Runs[i].Name)
		if replaced := c.set.Runs[i].Replaced; replaced > 0 {
			resumed = append(resumed, fmt.Sprintf("%s (%s replaced)", name, claim.Count(replaced)))
		}
		if step, lost := run.Divergence(); lost {
			diverged = append(diverged, fmt.Sprintf("%s at %s", name, exactly(step)))
		} else if c.stoppedEarly(run, scores[i]) {
			stopped = append(stopped, fmt.Sprintf("%s at %s", name, exactly(lastOf(run.Steps))))
		}
		atOnce = atOnce && scores[i] == run.Steps[0]
	}
	if len(resumed) > 0 {
		say("Where a run repeats a %s, as a resumed run does, the later value is kept: %s.", c.x, enumerate(resumed))
	}
	if len(diverged) > 0 {
		say("Diverged, and counted as worse than any other run from there on: %s.", enumerate(diverged))
	}
	switch {
	case len(stopped) > 0 && c.judge.Final:
		say("Stopped early, and judged by the last value: %s. An earlier --at would compare like with like.", enumerate(stopped))
	case len(stopped) > 0:
		say("Stopped early without reaching the target, and counted as a miss: %s.", enumerate(stopped))
	}
	switch {
	case c.judge.Final:
	case math.IsInf(slices.Min(scores), 1):
		say("No run reaches the target, so the costs cannot tell the methods apart. Choose an easier --target.")
	case atOnce:
		say("Every run is at the target from its first point. Choose a harder --target, or check --maximize.")
	}
	return remarks
}

// stoppedEarly holds if the run would have logged again before the final step, and its score might
// then have been another.
func (c *comparison) stoppedEarly(run contest.Run, score float64) bool {
	end := lastOf(run.Steps)
	interval := (end - run.Steps[0]) / float64(max(1, len(run.Steps)-1))
	return end < c.judge.Step && end+interval <= c.judge.Step && (c.judge.Final || math.IsInf(score, 1))
}
