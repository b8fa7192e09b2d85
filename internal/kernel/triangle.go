package kernel

import "math"

// The lower triangle of a d×d matrix is packed row by row, diagonal included. Its factors are
// stored column by column, each column padded with zeros to Padded(d) numbers.

// TriangleSize returns the room that a packed triangle needs: its Padded entries, and one more
// Octet because the last row is read and written in whole Octets.
func TriangleSize(d int) int { return Padded(d*(d+1)/2) + Octet }

func checkTriangle(triangle, u, v []float64, d int) {
	if d < 1 || len(triangle) != TriangleSize(d) || len(u) == 0 || len(u) != len(v) || len(u)%Padded(d) != 0 {
		panic("kernel: the factors do not fit the triangle")
	}
}

// LowerProduct sets triangle to the lower triangle of U Vᵀ. Its padding must be zero, and stays so.
func LowerProduct(triangle, u, v []float64, d int) {
	checkTriangle(triangle, u, v, d)
	lowerProductTwin(triangle, u, v, d)
	clear(triangle[d*(d+1)/2:])
}

func lowerProductTwin(triangle, u, v []float64, d int) {
	for j := range d {
		row := triangle[j*(j+1)/2:][:j+1]
		clear(row)
		for c := 0; c < len(u); c += Padded(d) {
			factor := u[c+j]
			for k, entry := range v[c:][:len(row)] {
				row[k] = math.FMA(factor, entry, row[k])
			}
		}
	}
}

// AddSymmetric adds (L + Lᵀ) U to dst, where L is the packed triangle.
func AddSymmetric(dst, triangle, u []float64, d int) {
	checkTriangle(triangle, u, dst, d)
	addSymmetricTwin(dst, triangle, u, d)
}

func addSymmetricTwin(dst, triangle, u []float64, d int) {
	for c := 0; c < len(u); c += Padded(d) {
		for j := range d {
			row := triangle[j*(j+1)/2:][:j+1]
			to, column, factor := dst[c:][:len(row)], u[c:][:len(row)], u[c+j]
			var lanes [Octet]float64
			for k, entry := range row {
				lanes[k%Octet] = math.FMA(entry, column[k], lanes[k%Octet])
				to[k] = math.FMA(entry, factor, to[k])
			}
			to[j] += foldLanes(lanes[:])
		}
	}
}
