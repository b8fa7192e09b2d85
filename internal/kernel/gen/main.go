// Command gen writes the assembly of package kernel into the current folder; go generate runs it.
//
// A kernel is written once, as a Go function that emits instructions for a [target]. For a kernel
// called name, gen writes nameAVX2, nameAVX512, and nameVector, which calls whichever suits the
// processor. Where neither does, nameVector does nothing and returns zero.
package main

import (
	"log"
)

// groups lists the kernels by the stem of the files that they go into.
var groups = []struct {
	stem    string
	kernels func() []kernel
}{
	{"block", blockKernels},
	{"gemm", gemmKernels},
	{"random", randomKernels},
	{"sensing", sensingKernels},
	{"softplus", softplusKernels},
	{"vector", vectorKernels},
}

func main() {
	log.SetFlags(0)
	for _, group := range groups {
		if err := write(group.stem, group.kernels()); err != nil {
			log.Fatalf("gen: %s: %v", group.stem, err)
		}
	}
}
