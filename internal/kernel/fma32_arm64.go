package kernel

// fma32 returns a*b + c, rounded once. The compiler makes one instruction of it. Go allows that
// without promising it, so a test on near-ties holds the compiler to it.
func fma32(a, b, c float32) float32 { return a*b + c }
