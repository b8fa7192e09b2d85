package show

import (
	"fmt"
	"math"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
)

// whyNotDrawn says why a comparison has no place on its axis, as in "all runs trapped". If no failure explains that,
// it gives the estimate.
func (r Race) whyNotDrawn(c infer.Comparison) string {
	if math.IsNaN(c.Value) {
		return "unknown"
	}
	loser := r.Method(c.Second.ID)
	if c.Lead() < 0 {
		loser = r.Method(c.First.ID)
	}
	reasons, count := failures(loser.Stops)
	if count == 0 || c.Bound != infer.Exact {
		return amount(c)
	}
	text := "all runs " + reasons
	if count < len(loser.Stops) {
		text = fmt.Sprintf("%s of %s runs %s", claim.Count(count), claim.Count(len(loser.Stops)), reasons)
	}
	if r.Candidate == "" || loser.ID == r.Candidate { // otherwise the row names only the loser
		text = loser.Label + ": " + text
	}
	return text
}

// failures counts the runs that can never finish, and names their reasons, as in "trapped or diverged".
func failures(stops []score.Stop) (reasons string, count int) {
	var found []string
	for _, reason := range []score.Stop{score.Trapped, score.Diverged} {
		if n := score.Count(stops, func(stop score.Stop) bool { return stop == reason }); n > 0 {
			found = append(found, string(reason))
			count += n
		}
	}
	return strings.Join(found, " or "), count
}
