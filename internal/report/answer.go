package report

import (
	"fmt"
	"strings"

	"github.com/reclaim-figures/reclaim/internal/claim"
	"github.com/reclaim-figures/reclaim/internal/report/doc"
)

// answers opens the report with a few sentences on each paper.
func answers(parts []part) []doc.Block {
	var cards doc.Cards
	for _, p := range parts {
		if card := p.answer(); card != nil {
			cards = append(cards, card)
		}
	}
	if len(cards) == 0 {
		return nil
	}
	return []doc.Block{cards}
}

func (p part) answer() []doc.Block {
	counts, total := map[claim.Verdict]int{}, 0
	var sentences []string
	for _, e := range p.entries {
		for _, finding := range e.Record.Findings {
			counts[finding.Verdict]++
			total++
		}
		for _, remark := range e.Record.Remarks {
			if remark.Lead {
				sentences = append(sentences, remark.Text)
			}
		}
	}
	if total == 0 && len(sentences) == 0 {
		return nil
	}
	card := []doc.Block{doc.Heading{Level: 4, Title: p.name()}}
	if p.paper.Title != "" {
		card = append(card, doc.Note{doc.Text(p.paper.Title).To(p.anchor)})
	}
	var tally doc.Tally
	var clauses []string
	for _, v := range verdicts {
		n, predicate := counts[v.verdict], v.many
		if n == 0 {
			continue
		}
		if n == 1 {
			predicate = v.one
		}
		tally = append(tally, doc.Share{Count: n, Badge: doc.Badge(v.tone, claim.Count(n)+" "+verdictWords(v.verdict))})
		clauses = append(clauses, claim.Count(n)+" "+predicate)
	}
	if total > 0 {
		card = append(card, tally)
		sentences = append([]string{fmt.Sprintf("Of %s, %s.", counted(total, "finding"), inWords(clauses))}, sentences...)
	}
	return append(card, doc.Prose{Text: strings.Join(sentences, " ")})
}
