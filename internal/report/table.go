package report

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/claim"
	"github.com/reclaim-figures/reclaim/internal/report/doc"
	"github.com/reclaim-figures/reclaim/internal/sheet"
	"github.com/reclaim-figures/reclaim/internal/tex"
)

// dataTable rounds a table for reading. A column with any number in it aligns to the right.
func dataTable(table claim.Table) doc.Table {
	var rounded doc.Table
	for i, title := range table.Columns {
		numeric := slices.ContainsFunc(table.Rows, func(row []claim.Cell) bool { return row[i].Number != nil })
		rounded.Columns = append(rounded.Columns, doc.Column{Title: title, Right: numeric})
	}
	for _, row := range table.Rows {
		cells := make([]doc.Line, len(row))
		for i, cell := range row {
			text := cell.Text
			if cell.Number != nil {
				text = maths(significant(float64(*cell.Number), usualDigits))
			}
			cells[i] = doc.Line{doc.Text(text)}
		}
		rounded.Rows = append(rounded.Rows, doc.Row{Cells: cells})
	}
	return rounded
}

func tableTeX(table claim.Table) []byte {
	return []byte("% Written by Reclaim. It needs the packages booktabs, graphicx, amsmath and amssymb.\n" + dataTable(table).Tabular())
}

func tableCSV(table claim.Table) []byte {
	header := make([]string, len(table.Columns))
	for i, title := range table.Columns {
		header[i] = sheet.Text(tex.Plain(title))
	}
	rows := [][]string{header}
	for _, row := range table.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = sheet.Text(tex.Plain(cell.Text))
			if cell.Number != nil {
				cells[i] = cell.Number.String()
			}
		}
		rows = append(rows, cells)
	}
	return csvLines(rows...)
}

func csvLines(rows ...[]string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(rows) // a buffer takes every write
	return out.Bytes()
}

// LogCSV returns a log as tidy CSV, with every number in full.
func LogCSV(log claim.Log) []byte {
	var out bytes.Buffer
	_ = WriteLog(&out, log) // a buffer takes every write
	return out.Bytes()
}

// WriteLog is LogCSV for a log too long to hold as text.
func WriteLog(to io.Writer, log claim.Log) error {
	out := bufio.NewWriterSize(to, 1<<18) // it keeps the first error for Flush
	_, _ = out.WriteString("method,seed,step,loss\n")
	for _, run := range log.Runs {
		// Only the text can need quotes, and it is the same on every line of a run.
		start := bytes.TrimSuffix(csvLines([]string{sheet.Text(run.Method), sheet.Text(run.Seed), ""}), []byte("\n"))
		for i, step := range run.Steps {
			line := append(claim.Number(step).Append(append(out.AvailableBuffer(), start...)), ',')
			_, _ = out.Write(append(claim.Number(run.Losses[i]).Append(line), '\n'))
		}
	}
	return out.Flush()
}
