package doc

import (
	"bytes"
	"encoding/base64"

	"codeberg.org/go-fonts/stix/stix2textbold"
	"codeberg.org/go-fonts/stix/stix2textregular"

	"github.com/reclaim-figures/reclaim/internal/render/tex"
	"github.com/reclaim-figures/reclaim/templates"
)

// EmbedFonts is turned off by tests that write hundreds of pages and show none.
var EmbedFonts = true

// embeddedFonts are in the order in which fonts.css has their placeholders.
var embeddedFonts = []struct {
	placeholder string
	file        []byte
}{
	{"<regular font>", stix2textregular.TTF},
	{"<bold font>", stix2textbold.TTF},
	{"<math font>", tex.MathFont()},
}

// FontStylesheet embeds the fonts of a page.
func FontStylesheet() ([]byte, error) {
	stylesheet, err := templates.Fill("fonts.css", nil)
	return withFonts(stylesheet), err
}

// withFonts replaces the placeholders of fonts.css by the fonts. They are most of a page's bytes, and as fields of
// a template they would be copied several times over.
func withFonts(text []byte) []byte {
	if !EmbedFonts {
		return text
	}
	size := len(text)
	for _, font := range embeddedFonts {
		size += base64.StdEncoding.EncodedLen(len(font.file))
	}
	filled := make([]byte, 0, size)
	for _, font := range embeddedFonts {
		before, after, _ := bytes.Cut(text, []byte(font.placeholder))
		filled = append(filled, before...)
		filled = base64.StdEncoding.AppendEncode(filled, font.file)
		text = after
	}
	return append(filled, text...)
}
