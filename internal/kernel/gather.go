package kernel

// Gather sets the rows of dst to the rows of src with these indices. The rows of both must be contiguous.
func Gather[F Float](dst, src Matrix[F], indices []int) {
	// The processor cannot guess a random row, and a short copy would mostly wait for memory.
	for _, i := range indices {
		prefetchStartVector(cast[byte](src.at(i, 0)))
	}
	for row, i := range indices {
		copy(dst.Data[row*dst.RowStride:][:src.Columns], src.Data[i*src.RowStride:][:src.Columns])
	}
}
