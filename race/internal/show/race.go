// Package show words and draws a race that has been judged: its findings, controls, summary, panels and tables.
// It decides nothing. The outcomes come from package infer, and what it returns is the plain data of package claim.
package show

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/race/internal/infer"
	"github.com/reclaim-figures/reclaim/race/internal/score"
	"github.com/reclaim-figures/reclaim/race/internal/search"
)

// A Race is a judged race, with the words that its author gave for it.
type Race struct {
	ID        string     // ends the ids of its findings and tables; may be empty
	Where     string     // ends its statements; may be empty
	Title     string     // of its panels
	X, Y      claim.Axis // what a step and a value are
	ScoreName string     // what a score is called, unless it is a cost or a value of the curve
	Advice    string     // how to ask a sharper question than "final"
	// SeedsAdvice says how to ask for more seeds.
	SeedsAdvice string

	infer.Question
	Methods     []Method
	Candidate   string        // an ID, or empty if the methods are ranked
	Rerun       *score.Method // the candidate on fresh seeds, or nil
	SecondRerun *score.Method // the same, to repeat a control that misfired, or nil
	Ranking     []string      // IDs, best first
	// Comparisons sets the candidate against each rival or, with no candidate, each method against the next.
	Comparisons []infer.Comparison
}

// A Method is a contestant with its own scores, and with what its tunings chose, if it was tuned.
type Method struct {
	score.Scored
	Space   search.Space
	Winners []search.Point
	Tuning  *search.Record // nil unless its trials are known
	// Assessment is the model of its trials. A method with a Tuning needs one to be compared, or for a fitted curve.
	Assessment *search.Assessment
}

// Method returns the method that has an ID, or the zero Method.
func (r Race) Method(id string) Method {
	if i := slices.IndexFunc(r.Methods, func(m Method) bool { return m.ID == id }); i >= 0 {
		return r.Methods[i]
	}
	return Method{}
}

// scopedID appends the race's id to the id of one of its findings or tables.
func (r Race) scopedID(id string) string {
	if r.ID == "" {
		return id
	}
	return id + "-" + r.ID
}

// scoreNoun is what sentences call a score.
func (r Race) scoreNoun() string {
	switch {
	case r.ScoreName != "":
		return r.ScoreName
	case r.Rule.Kind == score.Cost:
		return "cost"
	}
	return "final value"
}

// leader names the method that a comparison's estimate is in favour of.
func (r Race) leader() string {
	if r.Candidate == "" {
		return "the method above"
	}
	return r.Method(r.Candidate).Label
}

// sentence formats a statement, and ends it with the race's Where and a full stop.
func (r Race) sentence(format string, args ...any) string {
	return sentence(fmt.Sprintf(format, args...), r.Where)
}

// sentence joins a statement to a closing phrase, which may be empty or begin with its own comma.
func sentence(statement, where string) string {
	if where != "" && !strings.HasPrefix(where, ",") {
		statement += " "
	}
	return statement + where + "."
}

func percent(share float64) string { return strconv.FormatFloat(100*share, 'g', 4, 64) + "%" }
