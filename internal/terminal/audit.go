package terminal

import (
	"fmt"
	"io"
	"strconv"

	"github.com/mattn/go-runewidth"

	"github.com/reclaim-figures/reclaim/internal/audit"
)

// Verifications prints the answer on each experiment, and every problem found.
func Verifications(out io.Writer, answers []audit.Verification) {
	var rows [][]string
	for _, answer := range answers {
		for _, problem := range answer.Problems {
			rows = append(rows, []string{answer.ID, "differs", problem})
		}
		if answer.Skipped != "" {
			rows = append(rows, []string{answer.ID, "skipped", answer.Skipped})
		} else if len(answer.Problems) == 0 {
			rows = append(rows, []string{answer.ID, "identical"})
		}
	}
	Table(out, rows)
}

// Differences prints what differs between the folders a and b.
func Differences(out io.Writer, a, b string, differences []audit.Difference, markdown bool) {
	if len(differences) == 0 {
		fmt.Fprintln(out, "No differences.")
		return
	}
	rows := [][]string{{"experiment", "what", a, b}}
	for _, d := range differences {
		left, right := shorten(d.A, d.B)
		rows = append(rows, []string{d.ID, d.What, left, right})
	}
	if markdown {
		markdownTable(out, rows)
	} else {
		Table(out, rows)
	}
}

// shorten rounds two numbers, or cuts two long texts, as long as they still differ.
func shorten(a, b string) (string, string) {
	short := func(text string) string {
		if x, err := strconv.ParseFloat(text, 64); err == nil && len(text) > 12 {
			return strconv.FormatFloat(x, 'g', 6, 64)
		}
		return runewidth.Truncate(text, 32, "…")
	}
	if short(a) == short(b) {
		return a, b
	}
	return short(a), short(b)
}
