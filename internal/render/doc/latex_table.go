package doc

import (
	"fmt"
	"slices"
	"strings"
)

// pageLine is the report's line, and that of both columns of a journal.
const pageLine = 50 * em

// paperLines are those that a table's file is laid out for, down to one column of two.
var paperLines = []width{pageLine, 40 * em, 34 * em, 30 * em, 26 * em, 22 * em}

const (
	linesOnAPage = 40
	unbrokenRows = 6 // no page ends inside a table this short
)

// Tabular is the table, without its caption, for any LaTeX document that loads booktabs. It is
// never scaled: it holds a layout for each width that needs one, and sets the first that fits.
func (t Table) Tabular() string {
	measured := t.measure()
	var layouts []string
	var previous []band
	for _, line := range paperLines {
		bands := t.bands(measured, line)
		if !slices.EqualFunc(bands, previous, slices.Equal) {
			layouts = append(layouts, t.stacked(bands))
		}
		previous = bands
	}
	var w latexWriter
	w.printf("\\begingroup\\setlength\\tabcolsep{%s}%%\n", (columnGap / 2).latex())
	for i, layout := range slices.Compact(layouts) {
		if i == 0 {
			w.printf("\\sbox0{%s}%%\n", layout)
		} else {
			w.printf("\\ifdim\\wd0>\\linewidth\\sbox0{%s}\\fi\n", layout)
		}
	}
	w.WriteString("\\usebox0\\endgroup\n")
	return w.String()
}

func (w width) latex() string { return fmt.Sprintf("%d.%dem", w/em, w%em) }

// stacked sets bands one under another.
func (t Table) stacked(bands []band) string {
	if len(bands) == 1 {
		return t.tabular(bands[0])
	}
	tabulars := make([]string, len(bands))
	for i, b := range bands {
		tabulars[i] = t.tabular(b)
	}
	const between = "\\tabularnewline\\addlinespace\n"
	return "\\begin{tabular}{@{}l@{}}\n" + strings.Join(tabulars, between) + "\n\\end{tabular}"
}

func (t Table) tabular(b band) string {
	part := t.only(b)
	specs := make([]string, len(b))
	for i, column := range b {
		switch {
		case column.wraps():
			specs[i] = "p{" + column.given.latex() + "}"
		case part.Columns[i].Right:
			specs[i] = "r"
		default:
			specs[i] = "l"
		}
	}
	return fmt.Sprintf("\\begin{tabular}{@{}%s@{}}\n%s%s\\end{tabular}",
		strings.Join(specs, ""), part.latexHead(specs), part.latexRows(specs))
}

// only returns the table with the columns of one band. Its cells lose their styles, which need the
// report's own commands.
func (t Table) only(b band) Table {
	part := Table{Rows: make([]Row, len(t.Rows))}
	for _, column := range b {
		part.Columns = append(part.Columns, t.Columns[column.index])
		for i, row := range t.Rows {
			var cell Line
			for _, run := range row.Cells[column.index] {
				cell = append(cell, Text(run.text))
			}
			part.Rows[i].Cells = append(part.Rows[i].Cells, cell)
		}
	}
	return part
}

func (t Table) latex(w *latexWriter) {
	if t.fillsLine() {
		specs := make([]string, len(t.Columns))
		for i, column := range t.Columns {
			specs[i] = shareOfLine(column.Share)
		}
		t.longTable(w, specs)
		return
	}
	caption := t.Caption // stands over the first band alone
	for _, b := range t.bands(t.measure(), pageLine) {
		t.latexBand(w, b, caption)
		caption = nil
	}
}

func (t Table) latexBand(w *latexWriter, b band, caption Line) {
	if t.lines(b) <= linesOnAPage {
		w.printf("\\reporttable{%s}{%%\n%s}\n", latexLine(caption), t.tabular(b))
		return
	}
	specs := make([]string, len(b))
	for i, column := range b {
		specs[i] = "p{" + column.given.latex() + "}"
	}
	part := t.only(b)
	part.Caption = caption
	part.longTable(w, specs)
}

// longTable may run over several pages. With the width of every column given, it needs one run.
func (t Table) longTable(w *latexWriter, specs []string) {
	if len(t.Caption) > 0 {
		w.printf("\\reportcaption{%s}\n", latexLine(t.Caption))
	}
	w.printf("\\begin{reportrows}{%s}\n", strings.Join(specs, ""))
	w.printf("%s\\endhead\n%s", t.latexHead(specs), t.latexRows(specs))
	w.WriteString("\\end{reportrows}\n")
}

func shareOfLine(percent int) string {
	return fmt.Sprintf(`p{\dimexpr\linewidth*%d/100-2\tabcolsep}`, percent)
}

func (t Table) latexHead(specs []string) string {
	var titles Row
	for _, column := range t.Columns {
		titles.Cells = append(titles.Cells, Line{Text(column.Title)})
	}
	return "\\toprule\n" + t.latexRow(titles, specs) + "\n\\midrule\n"
}

func (t Table) latexRows(specs []string) string {
	var w latexWriter
	short := t.fillsLine() && len(t.Rows) <= unbrokenRows
	for i, row := range t.Rows {
		if row.Opens && i > 0 {
			w.WriteString("\\reportgroup\n")
		}
		w.WriteString(t.latexRow(row, specs))
		if row.Opens || short {
			w.WriteString("*") // no page ends here
		}
		w.WriteByte('\n')
	}
	return w.String() + "\\bottomrule\n"
}

func (t Table) latexRow(row Row, specs []string) string {
	stretch := t.stretch(row)
	first := t.aligned(latexAnchor(row.Anchor)+latexLine(row.Cells[0]), 0, specs)
	if stretch > 1 {
		share := 0
		for _, column := range t.Columns[:stretch] {
			share += column.Share
		}
		first = fmt.Sprintf(`\multicolumn{%d}{%s}{%s}`, stretch, shareOfLine(share), first)
	}
	cells := []string{first}
	for i, cell := range row.Cells[1:] {
		cells = append(cells, t.aligned(latexLine(cell), stretch+i, specs))
	}
	return strings.Join(cells, " & ") + ` \tabularnewline`
}

// aligned aligns paragraph cells one by one, which spares a paper the array package.
func (t Table) aligned(cell string, column int, specs []string) string {
	switch {
	case !strings.HasPrefix(specs[column], "p"):
		return cell
	case t.Columns[column].Right:
		return `\raggedleft ` + cell
	}
	return `\raggedright ` + cell
}
