package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMeasurements(t *testing.T) {
	t.Run("in cache", func(t *testing.T) { testMeasurements(t, nil) })
	t.Run("in main memory", func(t *testing.T) { testMeasurements(t, make([]float32, cached+1)) })
}

// testMeasurements moves each matrix into the storage, if any is given.
func testMeasurements(t *testing.T, storage []float32) {
	const m = 9
	for octets := 1; octets <= 25; octets++ {
		// Each count up to 13 meets each length up to 9 octets. The long ones take every width of sums,
		// and the large counts several rounds of held rows.
		n, counts := octets*Octet, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}
		if octets > 9 {
			counts = []int{2 + octets%4}
		}
		if octets <= 3 {
			counts = append(counts, heldRows-1, heldRows, heldRows+octets, 2*heldRows+octets)
		}
		for _, count := range counts {
			agree(t, fmt.Sprintf("%d measurements of %d numbers", count, n), n+count, func(r *rand.Rand) []float64 {
				a, b, x := randomMatrix[float32](r, m, n, false), normals[float64](r, m), normals[float64](r, n)
				if storage != nil {
					copy(storage, a.Data)
					a.Data = storage
				}
				indices := make([]int, count)
				for i := range indices {
					indices[i] = r.IntN(m)
				}
				one, sum, wide := normals[float64](r, count+1), normals[float64](r, n+Octet), normals[float64](r, n)
				sensor := &Sensor[float32]{A: a}
				sensor.Measure(one, x, indices)
				p := Projection{X: x, B: b, Sum: sum[:n], Squares: 1}
				sensor.Backproject(&p, indices)
				squares := p.Squares
				checkBackprojectBoth(t, p, normals[float64](r, n), sensor, indices)
				sensor.Widen(wide, indices[0])

				same := func(w float64, entry float32) bool { return w == float64(entry) }
				if !slices.EqualFunc(wide, a.row(indices[0]), same) {
					t.Fatalf("widened %v to %v", a.row(indices[0]), wide)
				}
				for k, index := range indices {
					nearDot(t, "a measurement", one[k], a.row(index), x, 1e-15)
				}
				errors, column := make([]float64, count), make([]float32, count)
				for k, got := range sum[:n] {
					for i, index := range indices {
						errors[i], column[i] = one[i]-b[index], a.Data[index*a.RowStride+k]
					}
					nearDot(t, "the weighted sum", got, errors, column, 1e-15)
				}
				nearDot(t, "the squared error", squares, errors, errors, 1e-15)
				return slices.Concat(one, sum, []float64{squares})
			})
		}
	}
}

// checkBackprojectBoth checks that sharing a pass changes neither a finished projection nor one at y.
func checkBackprojectBoth(t *testing.T, want Projection, y []float64, sensor *Sensor[float32], indices []int) {
	t.Helper()
	again := func(p Projection) *Projection {
		return &Projection{X: p.X, B: p.B, Sum: slices.Clone(y), Squares: 1}
	}
	wantY := again(Projection{X: y})
	sensor.Backproject(wantY, indices)
	got, gotY := again(want), again(*wantY)
	sensor.BackprojectBoth(got, gotY, indices)
	for got, want := range map[*Projection]*Projection{got: &want, gotY: wantY} {
		if !slices.Equal(got.Sum, want.Sum) || got.Squares != want.Squares {
			t.Fatalf("together %+v, alone %+v", got, want)
		}
	}
}

func TestTriangles(t *testing.T) {
	for d := 1; d <= 35; d++ {
		rank := 1 + d%5
		agree(t, fmt.Sprint("triangles of size ", d), d, func(r *rand.Rand) []float64 {
			factor := func() Matrix[float64] {
				columns := normals[float64](r, rank*Padded(d))
				for c := range rank {
					clear(columns[c*Padded(d):][d:Padded(d)])
				}
				return RowMajor(columns, rank, d, Padded(d)).T()
			}
			u, v, size := factor(), factor(), TriangleSize(d)
			triangle, scratch := normals[float64](r, size+Octet), normals[float64](r, 2*len(u.Data)+Octet)
			LowerProduct(triangle[:size], u.Data, v.Data, d)
			product := MulSymmetric(scratch[:2*len(u.Data)], triangle[:size], u.Data, d)

			for j := range d {
				symmetric := make([]float64, d) // row j of L + Lᵀ
				for k := range d {
					symmetric[k] = triangle[max(j, k)*(max(j, k)+1)/2+min(j, k)]
					nearDot(t, "an entry of UVᵀ", symmetric[k], u.row(max(j, k)), v.row(min(j, k)), 1e-15)
				}
				symmetric[j] *= 2
				for c := range rank {
					nearDot(t, "an entry of (L + Lᵀ)U", product[c*Padded(d)+j], symmetric, u.T().row(c), 1e-15)
				}
			}
			if padding := triangle[d*(d+1)/2 : size]; slices.Max(padding) != 0 || slices.Min(padding) != 0 {
				t.Fatalf("the padding is %v", padding)
			}
			return slices.Concat(triangle, scratch)
		})
	}
}
