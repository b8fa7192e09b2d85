package doc

import (
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/reclaim-figures/reclaim/templates"
)

// HTML is the document as one page, which needs no other file and no script. It shows its links to
// other files only if it finds the stylesheet links.css beside it.
func (d Document) HTML() ([]byte, error) {
	body, bodyErr := d.HTMLBody()
	page, err := templates.Fill("report.html", map[string]string{
		"Name": html.EscapeString(d.PlainTitle()), "Body": string(body),
	})
	return withFonts(page), errors.Join(bodyErr, err)
}

// PlainTitle is the title without markup.
func (d Document) PlainTitle() string { return unicodeLine(d.Title) }

// HTMLBody is what the page has in its body: the contents, and then the text.
func (d Document) HTMLBody() ([]byte, error) {
	var text htmlWriter
	text.blocks(d.Blocks)
	return templates.Fill("body.html", map[string]string{
		"Title":    htmlSpans(spans(d.Title)),
		"Authors":  htmlLine(d.Authors),
		"Subtitle": htmlSpans(spans(d.Subtitle)),
		"Contents": htmlContents(d.Blocks),
		"Text":     text.String(),
	})
}

func htmlContents(blocks []Block) string {
	var w htmlWriter
	for _, block := range blocks {
		if heading, ok := block.(Heading); ok && heading.Listed {
			heading.htmlEntry(&w)
		}
	}
	return w.String()
}

func (h Heading) htmlEntry(w *htmlWriter) {
	w.printf(`<li class="level-%d"><a href="#%s">`, h.Level, h.Anchor)
	w.printf(`%s<span class="title">%s</span>`, h.htmlNumber(), htmlSpans(spans(h.Title)))
	if sign := h.Tag.sign.unicode; sign != "" {
		words := attribute("aria-label", h.Tag.text) + attribute("title", h.Tag.text)
		w.printf(`<span class="sign %s" role="img"%s>%s</span>`, h.Tag.tone, words, sign)
	}
	w.WriteString("</a></li>\n")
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
	attributes := attribute("id", h.Anchor)
	if h.NewPage {
		attributes += ` class="new-page"`
	}
	w.printf("<h%d%s>%s%s", h.Level, attributes, h.htmlNumber(), htmlSpans(spans(h.Title)))
	if h.Tag.text != "" {
		w.WriteString(" " + h.Tag.html())
	}
	w.printf("</h%d>\n", h.Level)
}

// The anchor goes inside the fold, since a browser opens a fold only to reveal what it hides.
func (s FoldedSection) html(w *htmlWriter) {
	heading := s.Heading
	heading.Anchor = ""
	w.WriteString(`<details class="section"><summary>`)
	heading.html(w)
	w.enclose("</summary><div"+attribute("id", s.Heading.Anchor)+">", s.Blocks, "</div></details>")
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

func (l List) html(w *htmlWriter) { w.list("<ul>", l) }

func (g Glossary) html(w *htmlWriter) { w.list(`<ul class="glossary">`, g) }

func (b Bibliography) html(w *htmlWriter) { w.list(`<ul class="bibliography">`, b) }

func (w *htmlWriter) list(start string, items []Line) {
	w.WriteString(start + "\n")
	for _, item := range items {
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
	w.printf("<pre class=\"%s\" tabindex=\"0\"><code>%s</code></pre>\n", l.Language, html.EscapeString(l.Text))
}

// An SVG goes in as an image and not as elements, since the ids of two figures would clash. On a phone,
// a tap on it ticks the box, which the stylesheet then uses to enlarge it.
func (f Figure) html(w *htmlWriter) {
	w.WriteString(`<figure><label class="picture"><input type="checkbox" aria-label="Enlarge the figure">`)
	w.printf(`<img alt="%s"`, html.EscapeString(unicodeLine(f.Alt)))
	if f.Image.Width > 0 {
		w.printf(` width="%d"`, f.Image.Width)
	}
	w.printf(` src="data:%s;base64,%s">`, f.Image.MediaType, base64.StdEncoding.EncodeToString(f.Image.Data))
	w.printf("</label>\n<figcaption>%s</figcaption></figure>\n", htmlLine(f.Caption))
}

func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}
