package show

import (
	"fmt"
	"math"
	"slices"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/words"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
)

// qualified words the claim that a comparison tests, with whatever limits it in the tuning of either method.
func (r Race) qualified(c infer.Comparison) string {
	first, second := r.Method(c.First.ID), r.Method(c.Second.ID)
	ofFirst, ofSecond := limitOfTuning(first, second), limitOfTuning(second, first)
	if ofFirst != "" && ofFirst == ofSecond {
		return statement(c) + " (each " + ofFirst + ")"
	}
	withLimit := func(label, limit string) string {
		if limit == "" {
			return label
		}
		return label + " (" + limit + ")"
	}
	return withLimit(c.First.Label, ofFirst) + " " + relation(c.Question) + " " + withLimit(c.Second.Label, ofSecond)
}

// limitOfTuning says that a method was tuned only over lists, or less than its opponent. It returns "" otherwise.
func limitOfTuning(m, opponent Method) string {
	switch {
	case m.Tuning != nil && m.Tuning.Space.Listed():
		return "at the best of " + words.Counted(m.Tuning.Settings(), "listed setting")
	case opponent.Tuning == nil:
		return ""
	case m.Tuning == nil && m.Winners == nil:
		return "not tuned"
	case m.Tuning != nil && m.trials() < opponent.trials() && m.trials() < m.Tuning.Settings():
		return fmt.Sprintf("with %s against %s", words.Counted(m.trials(), "trial"), claim.Count(opponent.trials()))
	}
	return ""
}

// trials counts the trials of the method's first search.
func (m Method) trials() int { return len(m.Tuning.Searches[0]) }

// tuningEvidence returns sentences that say what better tuning could change.
func (r Race) tuningEvidence(c infer.Comparison) []string {
	first, second := r.Method(c.First.ID), r.Method(c.Second.ID)
	if second.Method == nil || c.Tunings() > 1 {
		return nil
	}
	ofFirst, ofSecond := c.Allowances()
	var gains, sentences []string
	for _, side := range []struct {
		Method
		allowance float64
	}{{second, ofSecond}, {first, ofFirst}} {
		switch {
		case side.Tuning == nil && side.Winners != nil:
			sentences = append(sentences, fmt.Sprintf(
				"%s was tuned once and its trials are not known, so the interval leaves out that luck.", side.Label))
		case side.Tuning == nil || side.Assessment.TooNarrow != nil || side.Assessment.AllDiverged:
		case math.IsInf(side.allowance, 1):
			gains = append(gains, side.Label+" any amount")
		case side.allowance > 0:
			gains = append(gains, side.Label+" up to "+gain(c, side.allowance))
		}
	}
	if gains == nil {
		return sentences
	}
	text := "Better tuning could gain " + words.InWords(gains)
	if lead := c.Lead(); c.Bound == infer.Exact && score.Finite(lead) {
		leader := c.First.Label
		if lead < 0 {
			leader = c.Second.Label
		}
		text += fmt.Sprintf("; %s leads by %s", leader, gain(c, math.Abs(lead)))
	}
	return append(sentences, text+". The interval allows for that.")
}

// gain words an amount on the scale of a lead: a percentage, a factor or a difference.
func gain(c infer.Comparison, amount float64) string {
	switch factor := c.Shown(amount); {
	case !c.Ratio:
		return "$" + claim.Digits(amount, 2) + "$"
	case factor >= 2:
		return "a factor of $" + claim.Digits(factor, 2) + "$"
	default:
		return percent(score.Round(factor-1, 2))
	}
}

// tuningAdvice returns "" unless it is the tuning that keeps a comparison open.
func (r Race) tuningAdvice(c infer.Comparison) string {
	if c.Decided() {
		return ""
	}
	for _, m := range []Method{r.Method(c.Second.ID), r.Method(c.First.ID)} {
		switch {
		case m.Tuning == nil:
		case m.Assessment.AllDiverged:
			return fmt.Sprintf("Every trial of %s diverged, so its best setting may lie outside its ranges. "+
				"Widen them.", m.Label)
		case m.Assessment.Lucky:
			return fmt.Sprintf("The winner of %s was lucky in its trial, and has no score on most fresh seeds. "+
				"Tuning needs more seeds at each setting.", m.Label)
		case m.Assessment.TooNarrow != nil:
			return fmt.Sprintf("%s was still improving at its outermost trial, so it may do better than any trial "+
				"shows. Widen its range of %s.", m.Label, words.Escape(words.InWords(m.Assessment.TooNarrow)))
		}
	}
	if !c.NeedsTrials || c.Censored() > 0 {
		return ""
	}
	hasUntried := func(m Method) bool {
		return m.Tuning != nil && (m.ID == c.First.ID || m.ID == c.Second.ID) && m.trials() < m.Tuning.Settings()
	}
	if slices.ContainsFunc(r.Methods, hasUntried) {
		return "More seeds alone would not decide. Tuning needs more trials."
	}
	return "More seeds alone would not decide. Tuning needs more seeds at each listed setting."
}
