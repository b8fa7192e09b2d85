package kernel

const (
	size32 = 4 // bytes in a float32
	// lineNumbers is how many float32 fill a cache line.
	lineNumbers = 16
	// lateRows is a whole number of tiles, of six rows or of eight.
	lateRows = 24
)

// cachedMatrix is the size, in numbers, up to which a matrix is likely to be in a near cache already.
var cachedMatrix = 1 << 17

// A product is the operands of c = base + scale·a·b.
type product[F Float] struct {
	c, base, a, b *Matrix[F]
	scale         F
}

// A strip is some columns of b, with contiguous rows.
type strip struct {
	first         *float32
	stride        int
	from, columns int // where it lies in b

	// The assembly prefetches as it works: from ahead, by so many bytes for each row of a and each turn of
	// its loop along that row.
	ahead           *float32
	perRow, perTurn int
}

// mulVector is mulPortable in assembly. It returns how many columns it has done, since NEON takes only
// whole vectors.
func mulVector(m *Multiplier[float32], p *product[float32]) (done int) {
	const manyColumns = 64
	if level != avx2 || p.a.RowStride != 1 || !farApart(p.a.ColumnStride) || p.c.Columns < manyColumns {
		return mulStrips(&m.packedB, p)
	}
	// Each step of a tile would read a from another page, and AVX2 has too few sums to hide that.
	// So a is transposed, in blocks that stay in the cache.
	depth := p.a.Columns
	height := max(1, cachedMatrix/depth/lateRows) * lateRows
	for top := 0; top < p.c.Rows; top += height {
		end := min(top+height, p.c.Rows)
		c, base, a := p.c.someRows(top, end), p.base.someRows(top, end), p.a.someRows(top, end)
		a.Data, a.RowStride = pack(&m.packedA, &a, 0, depth)
		a.ColumnStride = 1
		mulStrips(&m.packedB, &product[float32]{c: &c, base: &base, a: &a, b: p.b, scale: p.scale})
	}
	return p.c.Columns
}

// mulStrips takes the columns of b one strip at a time, and returns how many it has done.
func mulStrips(scratch *[]float32, p *product[float32]) (done int) {
	b, rows := p.b, p.c.Rows
	var s strip
	for ; done < b.Columns; done += s.columns {
		s.from, s.columns = done, panelWidth(b.Columns-done, rows)
		if s.columns == 0 {
			break
		}
		s.first, s.stride = b.at(0, done), b.RowStride
		if b.ColumnStride != 1 || s.worthPacking(rows) {
			panel, stride := pack(scratch, b, done, s.columns)
			s.first, s.stride = &panel[0], stride
		}
		s.ahead, s.perRow, s.perTurn = s.first, 0, 0
		if done+s.columns == b.Columns || b.Rows*b.Columns <= cachedMatrix {
			s.multiply(p, 0, rows)
			continue
		}
		// The last rows prefetch the next strip. Any sooner, and it would leave the cache again.
		late := max(0, rows/lateRows-1) * lateRows
		s.multiply(p, 0, late)
		s.prefetchNext(b, min(rows, lateRows))
		s.multiply(p, late, rows)
	}
	return done
}

// multiply computes the rows [top, end) of the strip's part of the product.
func (s *strip) multiply(p *product[float32], top, end int) {
	mulPanelVector(p.c.at(top, s.from), p.base.at(top, s.from), p.a.at(top, 0), s.first,
		size32*p.c.RowStride, size32*p.base.RowStride, size32*p.a.RowStride, size32*p.a.ColumnStride, size32*s.stride,
		end-top, s.columns, p.b.Rows, p.scale, s.ahead, s.perRow, s.perTurn)
}

// prefetchNext has the assembly go once over the next strip while it multiplies so many rows.
func (s *strip) prefetchNext(b *Matrix[float32], rows int) {
	const tallestTile = 8
	s.ahead = b.at(0, s.from+s.columns)
	if level == avx2 { // a turn of its unrolled loop fetches a line, so four tiles take a quarter each
		s.perTurn = size32 * max(b.RowStride, lineNumbers)
		s.perRow = s.perTurn * ((b.Rows + lateRows - 1) / lateRows)
		return
	}
	s.perRow = (size32*s.columns*b.ColumnStride + rows - 1) / rows
	s.perTurn = size32 * b.RowStride
	if b.ColumnStride != 1 {
		s.perTurn = tallestTile*s.perRow/b.Rows + 1
	}
}

// panelWidth returns how many of the columns that are left to take next, in a product with so many rows.
func panelWidth(left, rows int) int {
	switch {
	case level == avx512:
		return min(left, 16*evenShare((left+15)/16, 4))
	case level == neon:
		return 4 * evenShare(left/4, 4)
	case rows == 1: // a single row has only its width to hide the latency of its sums
		return min(left, 8*evenShare((left+7)/8, 7))
	case left <= 24: // a last strip of one vector would wait for its loads
		return left
	}
	return 16
}

// evenShare splits so many vectors into strips of at most widest, and returns the first. Even shares
// avoid a last strip too narrow to keep the processor busy.
func evenShare(vectors, widest int) int {
	if vectors <= widest {
		return vectors
	}
	strips := (vectors + widest - 1) / widest
	return (vectors + strips - 1) / strips
}
