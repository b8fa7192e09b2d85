package kernel

import (
	"slices"
	"testing"
)

func TestGatherCopiesRowsAndLeavesTheGaps(t *testing.T) {
	src := RowMajor([]float32{1, 2, -1, 3, 4, -1, 5, 6}, 3, 2, 3)
	dst := RowMajor(make([]float32, 12), 3, 2, 4)
	Gather(dst, src, []int{2, 0, 2})
	if want := []float32{5, 6, 0, 0, 1, 2, 0, 0, 5, 6, 0, 0}; !slices.Equal(dst.Data, want) {
		t.Errorf("got %v, want %v", dst.Data, want)
	}
}
