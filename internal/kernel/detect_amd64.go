//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// detect returns the best level that the processor has and GODEBUG allows.
func detect() instructionSet {
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return portable
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512BW && x.HasAVX512VL:
		return avx512
	}
	return avx2
}
