package kernel

// onesThenZeros is where the assembly reads the masks for partial vectors.
var onesThenZeros = [16]int64{-1, -1, -1, -1, -1, -1, -1, -1}

// mulPanels is mulTwin in assembly, one strip of columns at a time.
func mulPanels(scratch *[]float32, c, base *Matrix[float32], scale float32, a, b *Matrix[float32]) {
	for j, columns := 0, 0; j < c.Columns; j += columns {
		columns = panelWidth(c.Columns - j)
		strip := *b
		strip.Data, strip.Columns = b.Data[j*b.ColumnStride:], columns
		if b.ColumnStride != 1 || worthPacking(&strip, c.Rows) {
			strip = pack(scratch, &strip)
		}
		mulPanelVector(&c.Data[j], &base.Data[j], &a.Data[0], &strip.Data[0],
			4*c.RowStride, 4*base.RowStride, 4*a.RowStride, 4*a.ColumnStride, 4*strip.RowStride,
			c.Rows, columns, a.Columns, scale)
	}
}

// panelWidth returns how many of the columns that are left to take next.
func panelWidth(left int) int {
	if level == avx2 {
		if left < 16 {
			return min(left, 8)
		}
		return 16
	}
	// Even shares avoid a last strip too narrow to keep the processor busy.
	vectors := (left + 15) / 16
	strips := (vectors + 3) / 4
	return min(left, 16*((vectors+strips-1)/strips))
}

// worthPacking reports whether a contiguous copy of the strip would repay its cost. Rows that lie
// far apart each need their own page, and share few sets of the cache.
func worthPacking(strip *Matrix[float32], uses int) bool {
	return strip.RowStride >= 256 && uses > 12 && strip.Columns%16 == 0
}

// pack returns a copy of the strip with contiguous rows that start on cache lines.
func pack(scratch *[]float32, b *Matrix[float32]) Matrix[float32] {
	stride := roundUp(b.Columns, 16)
	panel := reserve(scratch, b.Rows*stride)
	copied := 0 // rows
	switch {
	case b.ColumnStride == 1:
		copied = b.Rows
		packRowsVector(&panel[0], &b.Data[0], 4*stride, 4*b.RowStride, copied)
	case b.RowStride == 1 && b.Columns >= 8 && b.Rows >= 4:
		copied = b.Rows &^ 3
		for next := 0; next < b.Columns; next += 8 {
			j := min(next, b.Columns-8) // the last eight may overlap those before
			packColumnsVector(&panel[j], &b.Data[j*b.ColumnStride], 4*stride, 4*b.ColumnStride, copied)
		}
	}
	for k := copied; k < b.Rows; k++ {
		for j := range b.Columns {
			panel[k*stride+j] = b.Data[k*b.RowStride+j*b.ColumnStride]
		}
	}
	return RowMajor(panel, b.Rows, b.Columns, stride)
}
