package kernel

func dot[F Float](x, y []F) float64                          { return dotTwin(x, y) }
func combineBody[F Float](_ []F, _ F, _ []F, _ F, _ []F) int { return 0 }
func rescaleBody[F Float](_ []F, _ F) int                    { return 0 }
func hadamardBody[F Float](_, _, _ []F) int                  { return 0 }
func softplusBody(_, _ []float32, _ *softplusTable) int      { return 0 }
