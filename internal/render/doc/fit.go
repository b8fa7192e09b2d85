package doc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/reclaim-figures/reclaim/internal/render/tex"
)

// A width is an estimate for Computer Modern, which is wider than the fonts of most journals. It
// counts tenths of an em, and is whole so that every processor lays a table out alike.
type width int

const (
	em           width = 10
	columnGap          = 8 * em / 10
	leastWrapped       = 9 * em // a cell shorter than this stays on one line
)

func characterWidth(r rune) width {
	switch {
	case strings.ContainsRune("fijlrt.,:;'()[] \u00a0", r):
		return 4
	case strings.ContainsRune("mwMW%", r):
		return 9
	case strings.ContainsRune("×=<>≤≥≈+", r): // with the space on either side
		return 12
	case unicode.IsLower(r), unicode.IsNumber(r):
		return 5
	}
	return 8
}

func textWidth(text string) width {
	var total width
	for _, r := range text {
		total += characterWidth(r)
	}
	return total
}

// measure returns the width of a line, and that of its widest part that cannot wrap.
func (l Line) measure() (whole, unbroken width) {
	for _, run := range l {
		for _, span := range spans(run.text) {
			text := span.Plain()
			whole += textWidth(text)
			if span.Kind != tex.Text {
				unbroken = max(unbroken, textWidth(text))
				continue
			}
			for word := range strings.FieldsSeq(text) {
				letters := []rune(word)
				unbroken = max(unbroken, textWidth(string(letters[:min(len(letters), longestWord)])))
			}
		}
	}
	return whole, unbroken
}

// A fittedColumn is a column of a table with the widths that it can take.
type fittedColumn struct {
	index                 int // in the table
	natural, least, given width
}

func (c fittedColumn) wraps() bool { return c.given < c.natural }

// A band is columns that stand side by side.
type band []fittedColumn

func (b band) width() width {
	total := -columnGap
	for _, column := range b {
		total += column.given + columnGap
	}
	return total
}

// measure returns the columns, each with its natural width and the least that leaves it readable.
func (t Table) measure() band {
	columns := make(band, len(t.Columns))
	for i, column := range t.Columns {
		natural, least := Line{Text(column.Title)}.measure()
		for _, row := range t.Rows {
			whole, unbroken := row.Cells[i].measure()
			natural = max(natural, whole)
			least = max(least, unbroken, min(whole, leastWrapped))
		}
		columns[i] = fittedColumn{index: i, natural: natural, least: least}
	}
	return columns
}

// narrowest returns measured columns at their least widths on a line.
func (b band) narrowest(line width) band {
	columns := slices.Clone(b)
	for i := range columns {
		columns[i].least = min(columns[i].least, (line-columnGap)/2) // so that any two columns fit
		columns[i].given = columns[i].least
	}
	return columns
}

// bands fits a table's measured columns to a line. Long text wraps. If that is not enough, the columns are
// split into bands that stand one under another, and each starts with the columns that name the rows.
func (t Table) bands(measured band, line width) []band {
	columns := measured.narrowest(line)
	keys := min(max(t.Keys, 1), len(columns))
	for keys > 1 && columns[:keys].width() > (line-columnGap)/2 {
		keys--
	}
	var bands []band
	current := slices.Clone(columns[:keys])
	for _, column := range columns[keys:] {
		if current.width()+columnGap+column.given > line {
			bands = append(bands, current.widened(line))
			current = slices.Clone(columns[:keys])
		}
		current = append(current, column)
	}
	return append(bands, current.widened(line))
}

// widened shares what is left of a line among the columns that wrap.
func (b band) widened(line width) band {
	spare := line - b.width()
	for spare > 0 && slices.ContainsFunc(b, fittedColumn.wraps) {
		for i := range b {
			if spare > 0 && b[i].wraps() {
				b[i].given++
				spare--
			}
		}
	}
	return b
}

// lines estimates the height of a band once its text has wrapped.
func (t Table) lines(b band) int {
	total := 0
	for _, row := range t.Rows {
		height := 1
		for _, column := range b {
			whole, _ := row.Cells[column.index].measure()
			height = max(height, 1+int((whole-1)/max(column.given, 1)))
		}
		total += height
	}
	return total
}
