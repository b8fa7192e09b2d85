package kernel

// onesThenZeros is where the assembly reads the masks for partial vectors.
var onesThenZeros = [16]int64{-1, -1, -1, -1, -1, -1, -1, -1} //nolint:unused // but by assembly

// mulPanels is mulTwin in assembly, one strip of columns at a time.
func mulPanels(scratch *[]float32, c, base *Matrix[float32], scale float32, a, b *Matrix[float32]) {
	for j, columns := 0, 0; j < c.Columns; j += columns {
		columns = panelWidth(c.Columns - j)
		strip := *b
		strip.Data, strip.Columns = b.Data[j*b.ColumnStride:], columns
		if b.ColumnStride != 1 || worthPacking(&strip, c.Rows) {
			strip = pack(scratch, &strip)
		}
		multiply := func(from, to int, ahead *float32, aheadRow, aheadColumn int) {
			mulPanelVector(&c.Data[from*c.RowStride+j], &base.Data[from*base.RowStride+j], &a.Data[from*a.RowStride], &strip.Data[0],
				4*c.RowStride, 4*base.RowStride, 4*a.RowStride, 4*a.ColumnStride, 4*strip.RowStride,
				to-from, columns, a.Columns, scale, ahead, aheadRow, aheadColumn)
		}
		if j+columns == c.Columns || b.Rows*b.Columns <= cachedMatrix {
			multiply(0, c.Rows, &strip.Data[0], 0, 0)
			continue
		}
		// The last rows prefetch the next strip. Any sooner, and it would leave the cache again.
		late := max(0, c.Rows/lateRows-1) * lateRows
		perRow, perColumn := prefetchStrides(b, columns, min(c.Rows, lateRows))
		multiply(0, late, &strip.Data[0], 0, 0)
		multiply(late, c.Rows, &b.Data[(j+columns)*b.ColumnStride], perRow, perColumn)
	}
}

// lateRows is a whole number of tiles, of six rows or of eight.
const lateRows = 24

// cachedMatrix is the size, in numbers, up to which a matrix is likely to be in a near cache already.
const cachedMatrix = 1 << 17

// prefetchStrides returns the strides, in bytes, that take the prefetcher once over the next strip
// of b while this one is multiplied: so far for each row of a, and so far for each column.
func prefetchStrides(b *Matrix[float32], columns, rows int) (perRow, perColumn int) {
	const tallestTile = 8
	perRow = (4*columns*b.ColumnStride + rows - 1) / rows
	if b.ColumnStride == 1 {
		return perRow, 4 * b.RowStride
	}
	return perRow, tallestTile*perRow/b.Rows + 1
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
	stride := RoundUp(b.Columns, 16)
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
