package problem

import (
	"iter"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/kernel"
)

// Problem returns the objective, for one run.
func (p *autoencoder[F]) Problem() Problem[F] {
	run := &autoencoderRun[F]{
		autoencoder: p,
		finite:      finite(len(p.images) / p.width),
		states:      make([]layerState[F], len(p.layers)+1),
		gathered:    newSheet[F](p.width),
		ones:        slices.Repeat([]F{1}, chunkRows),
	}
	run.add = run.addGradient
	for i, l := range p.layers {
		run.states[i+1] = layerState[F]{
			a:     newSheet[F](l.outputs),
			slope: newSheet[F](l.outputs),
			delta: newSheet[F](l.outputs),
		}
	}
	last := &run.states[len(p.layers)]
	last.delta = last.a // the error replaces the output
	return run
}

type autoencoderRun[F Float] struct {
	*autoencoder[F]
	finite
	firstOrder[F]
	kernel.Multiplier[F]

	states   []layerState[F] // the input, then each layer's output
	rows     int             // images in the current chunk
	gathered sheet[F]        // room for them
	ones     []F
	before   []F  // the point before a step that takes several chunks
	blank    bool // the weights of the result stand for zeros, until a chunk has set them
}

// A layerState is what a layer knows of the current chunk.
type layerState[F Float] struct {
	a, slope, delta sheet[F] // φ(z), φ′(z) and the loss's derivative in z
	ra, rz, rdelta  sheet[F] // derivatives along a direction, made by the first HessianVector
}

// chunkRows is the most images that go through the network together. It bounds a run's memory
// whatever the batch, and keeps a small network's in cache.
const chunkRows = 128

// chunks splits indices evenly into parts of at most chunkRows.
func chunks(indices []int) iter.Seq[[]int] {
	parts := (len(indices) + chunkRows - 1) / chunkRows
	return slices.Chunk(indices, (len(indices)+parts-1)/parts)
}

// A sheet holds a row for each image of a chunk.
type sheet[F Float] struct {
	data          []F
	width, stride int
}

func newSheet[F Float](width int) sheet[F] {
	stride := width
	if width%256 == 0 {
		stride += 16 // or a column would fall into a few sets of the cache
	}
	return sheet[F]{data: make([]F, chunkRows*stride), width: width, stride: stride}
}

func (s *sheet[F]) matrix(rows int) kernel.Matrix[F] {
	return kernel.RowMajor(s.data, rows, s.width, s.stride)
}

func (s *sheet[F]) flat(rows int) []F { return s.data[:rows*s.stride] }

func (p *autoencoderRun[F]) Dim() int { return p.size }

func (p *autoencoderRun[F]) Loss(x []F) float64 { return p.Value(x, &Batch{indices: p.monitored}) }

func (p *autoencoderRun[F]) Value(x []F, s *Batch) float64 {
	squares := 0.0
	for chunk := range chunks(s.indices) {
		p.forward(x, chunk)
		squares += p.squaredError()
	}
	return squares / float64(2*len(s.indices))
}

// Step goes without the value, and keeps the old point if the first chunk would spoil it for the next.
func (p *autoencoderRun[F]) Step(x []F, rate float64, s *Batch) {
	at := x
	if s.size > chunkRows {
		p.before = append(p.before[:0], x...)
		at = p.before
	}
	p.addGradientAlone(x, -rate, at, s)
}

func (p *autoencoderRun[F]) Gradient(g, x []F, s *Batch) float64 {
	p.reset(g)
	return p.addGradient(g, 1, x, s)
}

// Difference goes without the values too.
func (p *autoencoderRun[F]) Difference(g, x, y []F, s *Batch) {
	p.reset(g)
	p.addGradientAlone(g, 1, x, s)
	p.addGradientAlone(g, -1, y, s)
}

// reset does for the next chunk what clear(dst) would, and saves a large network two trips to memory.
func (p *autoencoderRun[F]) reset(dst []F) {
	clear(dst[p.layers[0].biasAt:])
	p.blank = true
}

func (p *autoencoderRun[F]) addGradientAlone(dst []F, scale float64, x []F, s *Batch) {
	for chunk := range chunks(s.indices) {
		p.forward(x, chunk)
		p.backpropagate(dst, scale/float64(s.size), x)
	}
}

func (p *autoencoderRun[F]) addGradient(dst []F, scale float64, x []F, s *Batch) float64 {
	squares := 0.0
	for chunk := range chunks(s.indices) {
		p.forward(x, chunk)
		squares += p.squaredError()
		p.backpropagate(dst, scale/float64(s.size), x)
	}
	return squares / float64(2*s.size)
}

// forward takes a chunk of images through the network, and sets the last delta to the error.
func (p *autoencoderRun[F]) forward(x []F, chunk []int) {
	p.load(chunk)
	input, output := &p.states[0], &p.states[len(p.layers)]
	for i, l := range p.layers {
		in, out := &p.states[i], &p.states[i+1]
		p.Mul(out.a.matrix(p.rows), bias(x, l, p.rows), 1, in.a.matrix(p.rows), weights(x, l))
		if l.soft {
			p.softplus(out.a.flat(p.rows), out.slope.data, p.beta)
		}
	}
	kernel.Combine(output.delta.flat(p.rows), 1, output.a.data, -1, input.a.data)
}

// load makes a chunk the input. Consecutive images are read where they lie.
func (p *autoencoderRun[F]) load(chunk []int) {
	input := &p.states[0].a
	*input = p.gathered
	p.rows = len(chunk)
	consecutive := chunk[p.rows-1]-chunk[0] == p.rows-1 && slices.IsSorted(chunk)
	if consecutive && input.stride == p.width {
		input.data = p.images[chunk[0]*p.width:]
		return
	}
	kernel.Gather(input.matrix(p.rows), kernel.RowMajor(p.images, p.Samples(), p.width, p.width), chunk)
}

func (p *autoencoderRun[F]) squaredError() float64 {
	errors := p.states[len(p.layers)].delta.flat(p.rows)
	return kernel.Dot(errors, errors)
}

// backpropagate adds to dst scale times the sum of the chunk's gradients.
func (p *autoencoderRun[F]) backpropagate(dst []F, scale float64, x []F) {
	for i, l := range slices.Backward(p.layers) {
		if i > 0 {
			p.backward(x, i) // first, since dst may be x
		}
		p.addLayer(dst, l, scale, &p.states[i].a, &p.states[i+1].delta)
	}
	p.blank = false
}

// backward takes delta from the output of layer i to its input.
func (p *autoencoderRun[F]) backward(x []F, i int) {
	in, out := &p.states[i], &p.states[i+1]
	p.Mul(in.delta.matrix(p.rows), kernel.Matrix[F]{}, 1, out.delta.matrix(p.rows), weights(x, p.layers[i]).T())
	if p.layers[i-1].soft {
		kernel.Hadamard(in.delta.flat(p.rows), in.delta.data, in.slope.data)
	}
}

// addLayer adds scale times aᵀ delta to a layer's weights in dst, and likewise the sum of delta's rows to its bias.
func (p *autoencoderRun[F]) addLayer(dst []F, l layer, scale float64, a, delta *sheet[F]) {
	base := weights(dst, l)
	if p.blank {
		base.Data = nil
	}
	p.Mul(weights(dst, l), base, scale, a.matrix(p.rows).T(), delta.matrix(p.rows))
	p.Mul(bias(dst, l, 1), bias(dst, l, 1), scale, kernel.RowMajor(p.ones, 1, p.rows, 0), delta.matrix(p.rows))
}
