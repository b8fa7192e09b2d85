package kernel

import "math"

// twinTile is the side of the twin's square tile: 16 sums and 8 operands fit arm64's registers.
const twinTile = 4

// mulTwin defines the bits of a product.
func (m *Multiplier[F]) mulTwin(c, base *Matrix[F], scale F, a, b *Matrix[F]) {
	size := a.Columns * twinTile
	left, right := reserve(&m.packedA, size), reserve(&m.packedB, a.Columns*RoundUp(c.Columns, twinTile))
	for j := 0; j < c.Columns; j += twinTile {
		packTwin(right[j*a.Columns:][:size], b.T(), j)
	}
	for i := 0; i < c.Rows; i += twinTile {
		packTwin(left, *a, i)
		for j := 0; j < c.Columns; j += twinTile {
			sums := tileTwin(left, right[j*a.Columns:][:size])
			for row := range min(twinTile, c.Rows-i) {
				to, from := c.Data[(i+row)*c.RowStride+j:], base.Data[(i+row)*base.RowStride+j:]
				for column := range min(twinTile, c.Columns-j) {
					to[column] = fused(scale, sums[row][column], from[column])
				}
			}
		}
	}
}

// packTwin interleaves twinTile rows of m, from first on. Past the end it repeats the last row.
func packTwin[F Float](dst []F, m Matrix[F], first int) {
	for row := range twinTile {
		at := min(first+row, m.Rows-1) * m.RowStride
		for k := row; k < len(dst); k += twinTile {
			dst[k] = m.Data[at]
			at += m.ColumnStride
		}
	}
}

func tileTwin[F Float](left, right []F) [twinTile][twinTile]F {
	var s00, s01, s02, s03, s10, s11, s12, s13, s20, s21, s22, s23, s30, s31, s32, s33 F
	for ; len(left) >= twinTile && len(right) >= twinTile; left, right = left[twinTile:], right[twinTile:] {
		a0, a1, a2, a3 := left[0], left[1], left[2], left[3]
		b0, b1, b2, b3 := right[0], right[1], right[2], right[3]
		s00, s01, s02, s03 = fused(a0, b0, s00), fused(a0, b1, s01), fused(a0, b2, s02), fused(a0, b3, s03)
		s10, s11, s12, s13 = fused(a1, b0, s10), fused(a1, b1, s11), fused(a1, b2, s12), fused(a1, b3, s13)
		s20, s21, s22, s23 = fused(a2, b0, s20), fused(a2, b1, s21), fused(a2, b2, s22), fused(a2, b3, s23)
		s30, s31, s32, s33 = fused(a3, b0, s30), fused(a3, b1, s31), fused(a3, b2, s32), fused(a3, b3, s33)
	}
	return [...][twinTile]F{{s00, s01, s02, s03}, {s10, s11, s12, s13}, {s20, s21, s22, s23}, {s30, s31, s32, s33}}
}

// fused returns a*b + c, rounded once.
func fused[F Float](a, b, c F) F {
	if single[F]() {
		return F(fma32(float32(a), float32(b), float32(c)))
	}
	return F(math.FMA(float64(a), float64(b), float64(c)))
}
