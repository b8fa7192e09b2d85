package doc

import (
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/stix/stix2textbold"
	"codeberg.org/go-fonts/stix/stix2textregular"

	"github.com/reclaim-figures/reclaim/internal/tex"
	"github.com/reclaim-figures/reclaim/templates"
)

// HTML is the document as one page, which needs no other file and no script.
func (d Document) HTML() ([]byte, error) {
	var body htmlWriter
	body.blocks(d.Blocks)
	return templates.Fill("report.html", map[string]string{
		"Name":        html.EscapeString(unicodeLine(d.Title)),
		"Title":       htmlSpans(spans(d.Title)),
		"Subtitle":    htmlSpans(spans(d.Subtitle)),
		"Contents":    htmlContents(d.Blocks),
		"Body":        body.String(),
		"MathFont":    base64.StdEncoding.EncodeToString(tex.MathFont()),
		"RegularFont": base64.StdEncoding.EncodeToString(stix2textregular.TTF),
		"BoldFont":    base64.StdEncoding.EncodeToString(stix2textbold.TTF),
	})
}

func htmlContents(blocks []Block) string {
	var w htmlWriter
	for _, block := range blocks {
		if h, ok := block.(Heading); ok && h.Listed {
			w.printf(`<li class="level-%d"><a href="#%s">%s<span class="title">%s</span>`, h.Level, h.Anchor, h.htmlNumber(), htmlSpans(spans(h.Title)))
			if sign := h.Tag.sign.unicode; sign != "" {
				w.printf(`<span class="sign %s" role="img" aria-label="%[2]s" title="%[2]s">%s</span>`, h.Tag.tone, html.EscapeString(h.Tag.text), sign)
			}
			w.WriteString("</a></li>\n")
		}
	}
	return w.String()
}

type htmlWriter struct{ strings.Builder }

func (w *htmlWriter) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *htmlWriter) blocks(blocks []Block) {
	for _, block := range blocks {
		block.html(w)
	}
}

func (w *htmlWriter) enclose(before string, blocks []Block, after string) {
	w.WriteString(before + "\n")
	w.blocks(blocks)
	w.WriteString(after + "\n")
}

func (h Heading) htmlNumber() string {
	if h.Number == "" {
		return ""
	}
	return `<span class="number">` + h.Number + "</span> "
}

func (h Heading) html(w *htmlWriter) {
	w.printf("<h%d%s>%s%s", h.Level, attribute("id", h.Anchor), h.htmlNumber(), htmlSpans(spans(h.Title)))
	if h.Tag.text != "" {
		w.WriteString(" " + h.Tag.html())
	}
	w.printf("</h%d>\n", h.Level)
}

func (p Prose) html(w *htmlWriter) {
	for i, paragraph := range paragraphs(p.Text) {
		w.WriteString("<p>")
		if i == 0 && p.Lead != "" {
			w.WriteString(Strong(p.Lead).html() + " ")
		}
		w.WriteString(htmlSpans(paragraph) + "</p>\n")
	}
}

func (l Line) html(w *htmlWriter) { w.printf("<p>%s</p>\n", htmlLine(l)) }

func (n Note) html(w *htmlWriter) { w.printf("<p class=\"note\">%s</p>\n", htmlLine(Line(n))) }

func (l List) html(w *htmlWriter) {
	w.WriteString("<ul>\n")
	for _, item := range l {
		w.printf("<li>%s</li>\n", htmlLine(item))
	}
	w.WriteString("</ul>\n")
}

func (b Box) html(w *htmlWriter) {
	w.enclose(`<div class="box `+string(b.Tone)+`">`, b.Blocks, "</div>")
}

func (c Cards) html(w *htmlWriter) {
	w.WriteString("<div class=\"cards\">\n")
	for _, card := range c {
		w.enclose("<div>", card, "</div>")
	}
	w.WriteString("</div>\n")
}

func (t Tally) html(w *htmlWriter) {
	w.WriteString(`<div class="tally" aria-hidden="true">`)
	for _, share := range t {
		w.printf(`<span class="%s" style="flex-grow:%d"></span>`, share.Tone, share.Count)
	}
	w.WriteString("</div>\n")
}

func (f Fold) html(w *htmlWriter) {
	w.enclose("<details><summary>"+htmlSpans(spans(f.Summary))+"</summary>", f.Blocks, "</details>")
}

func (l Listing) html(w *htmlWriter) {
	w.printf("<pre class=\"%s\"><code>%s</code></pre>\n", l.Language, html.EscapeString(l.Text))
}

// An SVG goes in as an image and not as elements, since the ids of two figures would clash.
func (f Figure) html(w *htmlWriter) {
	w.printf("<figure><img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n<figcaption>%s</figcaption></figure>\n",
		html.EscapeString(unicodeLine(f.Alt)), base64.StdEncoding.EncodeToString(f.SVG), htmlLine(f.Caption))
}

func (t Table) html(w *htmlWriter) {
	if len(t.Caption) > 0 {
		w.printf("<figure class=\"table\"><figcaption>%s</figcaption>\n", htmlLine(t.Caption))
		defer w.WriteString("</figure>\n")
	}
	kind := "data"
	if t.fillsLine() {
		kind = "ledger"
	}
	w.printf("<div class=\"%s\"><table>\n<thead><tr>", kind)
	for _, column := range t.Columns {
		width := ""
		if column.Share > 0 {
			width = fmt.Sprintf(` style="width:%d%%"`, column.Share)
		}
		w.printf(`<th scope="col"%s%s>%s</th>`, column.htmlClass(), width, htmlSpans(spans(column.Title)))
	}
	w.WriteString("</tr></thead>\n<tbody>\n")
	for _, row := range t.Rows {
		t.htmlRow(w, row)
	}
	w.WriteString("</tbody></table></div>\n")
}

func (t Table) htmlRow(w *htmlWriter, row Row) {
	class := ""
	if row.Opens {
		class = "opens"
	}
	w.printf("<tr%s%s>", attribute("id", row.Anchor), attribute("class", class))
	for i, cell := range row.Cells {
		attributes := t.Columns[i+t.stretch(row)-1].htmlClass()
		if i == 0 && t.stretch(row) > 1 {
			attributes = fmt.Sprintf(` colspan="%d"`, t.stretch(row))
		}
		w.printf("<td%s>%s</td>", attributes, htmlLine(cell))
	}
	w.WriteString("</tr>\n")
}

func (c Column) htmlClass() string {
	if c.Right {
		return ` class="right"`
	}
	return ""
}

func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}

func htmlLine(line Line) string {
	var out strings.Builder
	for _, run := range line {
		out.WriteString(run.html())
	}
	return out.String()
}

func (r Run) html() string {
	text := htmlSpans(spans(r.text))
	switch r.style {
	case strong:
		text = "<strong>" + text + "</strong>"
	case quiet:
		text = "<small>" + text + "</small>"
	case aside:
		text = `<small class="aside">` + text + "</small>"
	case code:
		text = "<code>" + text + "</code>"
	case tinted:
		text = `<span class="tinted ` + string(r.tone) + `">` + text + "</span>"
	case badge:
		if r.sign.unicode != "" {
			text = `<span class="sign" aria-hidden="true">` + r.sign.unicode + "</span>" + text
		}
		text = `<span class="badge ` + string(r.tone) + `">` + text + "</span>"
	}
	if r.link != "" {
		return "<a" + attribute("href", r.link) + ">" + text + "</a>"
	}
	return text
}

// htmlSpans ties each inline formula to the punctuation that touches it, where a browser would
// otherwise break the line.
func htmlSpans(line []tex.Span) string {
	var out strings.Builder
	before, after := "", ""
	for i, span := range line {
		switch span.Kind {
		case tex.Text:
			text := span.Source[len(after):]
			kept := text
			if i+1 < len(line) && line[i+1].Kind == tex.Inline {
				kept = strings.TrimRight(text, "([“‘")
			}
			out.WriteString(html.EscapeString(kept))
			before, after = text[len(kept):], ""
		case tex.Inline:
			if i+1 < len(line) && line[i+1].Kind == tex.Text {
				next := line[i+1].Source
				after = strings.TrimSuffix(next, strings.TrimLeftFunc(next, unicode.IsPunct))
			}
			out.WriteString(tie(before, span.MathML(), html.EscapeString(after)))
			before = ""
		case tex.Display:
			out.WriteString(span.MathML())
		}
	}
	return out.String()
}

// tie leaves the breaks that a long formula offers outside its knots.
func tie(before, formula, after string) string {
	if before+after == "" {
		return formula
	}
	const start, end = `<span class="tied">`, "</span>"
	return start + before + strings.ReplaceAll(formula, "<wbr>", end+"<wbr>"+start) + after + end
}
