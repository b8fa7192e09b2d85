// Package kernel owns the arithmetic whose bits must not depend on the machine: elementary
// functions, random bits, and loops over slices.
//
// Each loop has a portable Go twin, which defines its bits, and AVX2 and AVX-512 versions that
// ./gen writes. The processor's features choose among them at start-up; the build tag purego
// leaves only the twins. Results agree bit for bit, but for the sign and payload of a NaN.
package kernel
