package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/render/chart/marks"
	"github.com/reclaim-figures/reclaim/internal/render/chart/typeset"
	"github.com/reclaim-figures/reclaim/internal/words"
)

// omissionNotes word the counts of points that a picture does not show as they are.
var omissionNotes = []struct {
	wording string
	count   func(marks.Trace) int
}{
	{"Left out as zero or negative on a log axis: %s.", func(t marks.Trace) int { return t.Omitted.NotPositive }},
	{"Left out as infinite: %s.", func(t marks.Trace) int { return t.Omitted.Infinite }},
	{"Left out as not a number: %s.", func(t marks.Trace) int { return t.Omitted.NotNumbers }},
	{"Beyond the limits of the axes: %s.", func(t marks.Trace) int { return t.Omitted.BeyondLimits }},
	{"An open interval runs to the edge: %s.", func(t marks.Trace) int { return t.Omitted.OpenIntervals }},
	{"Thinned for drawing, with the extremes kept, from %s.", func(t marks.Trace) int { return t.Omitted.ThinnedFrom }},
}

// FullCaption follows the figure's own caption with all that a reader could not tell from the picture.
func (p *Plan) FullCaption() string {
	var traces []marks.Trace
	for _, panel := range p.Plans {
		traces = append(traces, panel.Traces...)
	}
	shareLabels(traces)
	sentences := []string{p.Caption}
	add := func(wording, detail string) {
		if detail != "" {
			sentences = lists.AppendNew(sentences, fmt.Sprintf(wording, detail))
		}
	}
	add("Bands show %s.", meanings(traces, marks.Trace.HasBand))
	add("Error bars show %s.", meanings(traces, func(t marks.Trace) bool { return !t.HasBand() }))
	for _, e := range marks.Endings {
		add(e.Caption, tally(traces, "run", func(t marks.Trace) int { return len(e.Of(t.Series)) }))
	}
	if p.endsInSeveralPanels() {
		sentences = append(sentences, "A run is counted once for each panel that marks it.")
	}
	for _, note := range omissionNotes {
		add(note.wording, tally(traces, "point", note.count))
	}
	for _, panel := range p.Plans {
		if m := panel.Mesh; m != nil && m.Thinned {
			add("The mesh is thinned to %s points.", fmt.Sprintf("%d by %d", len(m.X), len(m.Y)))
		}
		if m := panel.Mesh; m != nil && m.NotFinite > 0 {
			look := "blank"
			if m.Tiles {
				look = "dark grey"
			}
			add("The field is %s where it is not finite.", look)
		}
	}
	var keys []string
	for i, run := range p.Labels.Missing {
		keys = append(keys, typeset.StandIn(i)+" stands for “"+words.Escape(run)+"”")
	}
	add("In the labels, %s.", strings.Join(keys, ", "))
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// endsInSeveralPanels reports whether two panels mark endings of one series. Those may be the same runs or others.
func (p *Plan) endsInSeveralPanels() bool {
	panelOf := map[string]int{}
	for i, panel := range p.Plans {
		for _, t := range panel.Traces {
			if !slices.ContainsFunc(marks.Endings, func(e marks.Ending) bool { return len(e.Of(t.Series)) > 0 }) {
				continue
			}
			if earlier, found := panelOf[t.ID]; found && earlier != i {
				return true
			}
			panelOf[t.ID] = i
		}
	}
	return false
}

// shareLabels gives a trace that has no label that of another with its id.
func shareLabels(traces []marks.Trace) {
	labels := map[string]string{}
	for _, t := range traces {
		labels[t.ID] = cmp.Or(labels[t.ID], t.Label)
	}
	for i, t := range traces {
		traces[i].Label = cmp.Or(t.Label, labels[t.ID])
	}
}

// meanings says what the intervals of the chosen traces are, naming the series only if they differ.
func meanings(traces []marks.Trace, chosen func(marks.Trace) bool) string {
	var all []string
	names := map[string][]string{}
	for _, t := range traces {
		if len(t.Low) > 0 && t.Band != "" && chosen(t) {
			all = lists.AppendNew(all, t.Band)
			names[t.Band] = lists.AppendNew(names[t.Band], traceName(t))
		}
	}
	if len(all) > 1 {
		for i, meaning := range all {
			all[i] += " (" + strings.Join(names[meaning], ", ") + ")"
		}
	}
	return strings.Join(all, "; ")
}

func traceName(t marks.Trace) string {
	if t.Label != "" {
		return t.Label
	}
	return words.Escape(t.ID)
}

// tally writes "3 points of SGD; 1 of Neon", or nothing if every count is zero.
func tally(traces []marks.Trace, noun string, count func(marks.Trace) int) string {
	const mostNamed = 8
	var names, parts []string
	counts, total := map[string]int{}, 0
	for _, t := range traces {
		if n := count(t); n > 0 {
			names = lists.AppendNew(names, traceName(t))
			counts[traceName(t)] += n
			total += n
		}
	}
	if len(names) == 1 && !needsNaming(traces, names[0]) {
		return words.Counted(total, noun)
	}
	uneven := slices.ContainsFunc(names, func(name string) bool { return counts[name] != counts[names[0]] })
	if len(names) > 2 && !uneven {
		return fmt.Sprintf("%s of each of %d series", words.Counted(total/len(names), noun), len(names))
	}
	if len(names) > mostNamed {
		return fmt.Sprintf("%s of %d series", words.Counted(total, noun), len(names))
	}
	for i, name := range names {
		amount := claim.Count(counts[name])
		if i == 0 {
			amount = words.Counted(counts[name], noun)
		}
		parts = append(parts, amount+" of "+name)
	}
	return strings.Join(parts, "; ")
}

// needsNaming is false for a figure's only data if it has no label, since the reader never sees its ID.
func needsNaming(traces []marks.Trace, name string) bool {
	return slices.ContainsFunc(traces, func(t marks.Trace) bool {
		return marks.IsData(t.Mark) && (t.Label != "" || traceName(t) != name)
	})
}
