package kernel

// A Matrix is a view of numbers: element (i, j) is Data[i*RowStride + j*ColumnStride].
type Matrix[F Float] struct {
	Data                    []F
	Rows, Columns           int
	RowStride, ColumnStride int
}

// RowMajor views data as a matrix whose rows start stride apart. A stride of 0 repeats one row.
func RowMajor[F Float](data []F, rows, columns, stride int) Matrix[F] {
	return Matrix[F]{data, rows, columns, stride, 1}
}

// T returns the transposed view of the same numbers.
func (m Matrix[F]) T() Matrix[F] {
	return Matrix[F]{m.Data, m.Columns, m.Rows, m.ColumnStride, m.RowStride}
}

// is reports whether m has that shape, which is not empty, and lies within its data.
func (m *Matrix[F]) is(rows, columns int) bool {
	return m.Rows == rows && m.Columns == columns && rows > 0 && columns > 0 &&
		m.RowStride >= 0 && m.ColumnStride >= 0 &&
		(rows-1)*m.RowStride+(columns-1)*m.ColumnStride < len(m.Data)
}

// A Multiplier multiplies matrices. It holds scratch space, so each goroutine needs its own.
// The zero value is ready.
type Multiplier[F Float] struct {
	zeros, packedA, packedB []F
}

// Mul sets c to base + scale·a·b; a base without data is zero. The rows of c and base must be
// contiguous. c may be base, and must not overlap a or b.
//
// Each element is one chain of fused multiply-adds along the inner dimension, starting from zero,
// and one more that scales it and adds the base. So tiling changes no bit, and small updates to a
// large base are rounded only once.
func (m *Multiplier[F]) Mul(c, base Matrix[F], scale float64, a, b Matrix[F]) {
	if base.Data == nil {
		base = RowMajor(reserve(&m.zeros, c.Columns), c.Rows, c.Columns, 0)
	}
	if !c.is(a.Rows, b.Columns) || !base.is(c.Rows, c.Columns) || !a.is(c.Rows, b.Rows) || !b.is(a.Columns, c.Columns) ||
		c.ColumnStride != 1 || base.ColumnStride != 1 {
		panic("kernel: the matrices of a product do not fit together")
	}
	if level == portable || !single[F]() {
		m.mulTwin(&c, &base, F(scale), &a, &b)
		return
	}
	type matrix = Matrix[float32]
	mulPanels(cast[[]float32](&m.packedB), cast[matrix](&c), cast[matrix](&base), float32(scale), cast[matrix](&a), cast[matrix](&b))
}

// reserve returns n numbers of a buffer, which it replaces by a larger one of zeros if need be.
func reserve[F Float](buffer *[]F, n int) []F {
	if len(*buffer) < n {
		*buffer = make([]F, RoundUp(n, 16)) // whole cache lines, which the allocator aligns
	}
	return (*buffer)[:n]
}
