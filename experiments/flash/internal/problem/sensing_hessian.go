package problem

import "github.com/reclaim-figures/reclaim/internal/kernel"

// hessianBlock is how many samples' Jacobians are held at once, few enough to stay in cache.
const hessianBlock = 256

// Derivatives returns the gradient and the dense, symmetric Hessian of the loss over all samples.
//
// The Hessian is the mean of vec(S_i U) vec(S_i U)ᵀ, plus the mean of e_i S_i acting on each column.
// Forming it so takes two passes over the measurements, not two for each unknown.
func (p *sensing[S]) Derivatives(x []float64) (gradient, hessian []float64) {
	run, n, m := p.run(), len(x), len(p.all)
	gradient, hessian = make([]float64, n), make([]float64, n*n)
	run.Gradient(gradient, x, &Batch{size: m, indices: p.all})
	for c := 0; c < n; c += p.d {
		for j := range p.d {
			row := hessian[(c+j)*n+c:]
			copy(row, run.sum[j*(j+1)/2:][:j+1])
			row[j] *= 2 // the packed diagonal is halved
		}
	}

	jacobians := make([]float64, n*hessianBlock)
	for first := 0; first < m; first += hessianBlock {
		count := min(hessianBlock, m-first)
		for i := range count {
			run.jacobian(jacobians[i:], first+i)
		}
		for j := range n {
			for k := range j + 1 {
				hessian[j*n+k] += kernel.Dot(jacobians[j*hessianBlock:][:count], jacobians[k*hessianBlock:])
			}
		}
	}

	for j := range n {
		for k := range j + 1 {
			hessian[j*n+k] /= float64(m)
			hessian[k*n+j] = hessian[j*n+k]
		}
	}
	return gradient, hessian
}

// jacobian writes S_i U, for the moving U, to every hessianBlock-th place of dst.
func (p *sensingRun[S]) jacobian(dst []float64, i int) {
	p.sensor.Widen(entries(p.sum), i)
	product := kernel.MulSymmetric(p.product, p.sum, p.moving.padded, p.d)
	for c := range p.rank {
		for j, entry := range paddedColumn(product, c, p.d) {
			dst[(c*p.d+j)*hessianBlock] = entry
		}
	}
}
