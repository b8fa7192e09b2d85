package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomMatrix returns a matrix with a random gap between its rows, or its columns if transposed.
func randomMatrix[F Float](r *rand.Rand, rows, columns int, transposed bool) Matrix[F] {
	if transposed {
		return randomMatrix[F](r, columns, rows, false).T()
	}
	stride := columns + []int{0, 0, 3, 256}[r.IntN(4)]
	return RowMajor(normals[F](r, (rows-1)*stride+columns), rows, columns, stride)
}

func (m Matrix[F]) row(i int) []F {
	row := make([]F, m.Columns)
	for j := range row {
		row[j] = m.Data[i*m.RowStride+j*m.ColumnStride]
	}
	return row
}

// randomProduct multiplies random matrices in random layouts. It returns all of the result's
// memory, gaps and a margin included.
func randomProduct(r *rand.Rand, m *Multiplier[float32], rows, columns, depth int) []float32 {
	a := randomMatrix[float32](r, rows, depth, r.IntN(2) == 0)
	b := randomMatrix[float32](r, depth, columns, r.IntN(2) == 0)
	c := randomMatrix[float32](r, rows, columns, false)
	c.Data = append(c.Data, normals[float32](r, 16)...)
	bases := []Matrix[float32]{{}, c, RowMajor(normals[float32](r, columns), rows, columns, 0)}
	m.Mul(c, bases[r.IntN(len(bases))], r.NormFloat64(), a, b)
	return c.Data
}

func TestProductsMatchPortableGo(t *testing.T) {
	var m Multiplier[float32]
	for columns := 1; columns <= 144; columns++ {
		for rows := 1; rows <= 27; rows++ {
			depth := 1 + (7*rows+columns)%13
			agree(t, fmt.Sprintf("a product of %d by %d by %d", rows, depth, columns), rows*1000+columns,
				func(r *rand.Rand) []float32 { return randomProduct(r, &m, rows, columns, depth) })
		}
	}
	for rows := 1; rows <= 20; rows++ {
		agree(t, "a deep product", rows, func(r *rand.Rand) []float32 {
			return randomProduct(r, &m, rows, 9+rows, 80+rows)
		})
	}
}

func TestProductsBeyondTheCacheMatchPortableGo(t *testing.T) {
	defer func(was int) { cachedMatrix = was }(cachedMatrix)
	cachedMatrix = 3000
	var m Multiplier[float32]
	for seed := range 48 {
		agree(t, "a large product", seed, func(r *rand.Rand) []float32 {
			return randomProduct(r, &m, 13+seed, 64+r.IntN(20), 1+r.IntN(120))
		})
	}
}

func TestProductsAreAccurate(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		testProductAccuracy[float32](t, 3e-7)
		testProductAccuracy[float64](t, 1e-15)
	})
}

func testProductAccuracy[F Float](t *testing.T, tolerance float64) {
	const rows, depth, columns = 7, 37, 19
	r := rand.New(rand.NewPCG(7, 8))
	for layout := range 4 {
		a, b := randomMatrix[F](r, rows, depth, layout&1 == 0), randomMatrix[F](r, depth, columns, layout&2 == 0)
		c, base := randomMatrix[F](r, rows, columns, false), randomMatrix[F](r, rows, columns, false)
		new(Multiplier[F]).Mul(c, base, -2, a, b)
		for i := range rows {
			left := a.row(i)
			Rescale(left, -2)
			for j, got := range c.row(i) {
				nearDot(t, "an element", float64(got), append(left, 1), append(b.T().row(j), base.row(i)[j]), tolerance)
			}
		}
	}
}

func TestMisfitsNeverReachTheAssembly(t *testing.T) {
	x, y := make([]float32, 64), make([]float64, 64)
	square, none := RowMajor(x, 8, 8, 8), Matrix[float32]{}
	var m Multiplier[float32]
	sensor := Sensor[float32]{A: square}
	for name, misfit := range map[string]func(){
		"inner sizes":      func() { m.Mul(square, none, 1, RowMajor(x, 8, 7, 8), square) },
		"too little data":  func() { m.Mul(square, none, 1, square, RowMajor(x[:63], 8, 8, 8)) },
		"transposed c":     func() { m.Mul(square.T(), none, 1, square, square) },
		"short vector":     func() { Axpy(x, 1, x[:63]) },
		"short dot":        func() { Dot(x, x[:63]) },
		"short slope":      func() { Softplus(x, x[:63], 1) },
		"row out of range": func() { sensor.Measure(y, y[:8], []int{8}) },
		"short point":      func() { sensor.Backproject(&Projection{X: y[:7], Sum: y[:8]}, []int{0}) },
		"short triangle":   func() { LowerProduct(y[:15], slices.Clone(y[:8]), y[:8], 5) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misfit()
		})
	}
}
