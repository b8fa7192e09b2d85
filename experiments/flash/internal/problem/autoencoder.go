package problem

import (
	"fmt"
	"math"

	"github.com/reclaim-figures/reclaim/internal/kernel"
	"github.com/reclaim-figures/reclaim/num/rng"
)

// An Autoencoder learns to reproduce images. A sample loses half its squared error, summed over
// the pixels.
type Autoencoder = autoencoder[float32]

type autoencoder[F Float] struct {
	layers   []layer
	size     int
	beta     float64
	softplus activation[F]

	images    []F
	width     int
	monitored []int // the images that Loss reads
}

// An activation replaces each z by its softplus, and stores the derivative in slope.
type activation[F Float] func(z, slope []F, beta float64)

// NewAutoencoder returns the network's problem on images, which are rows as wide as its input.
// It keeps images without copying them. Loss is the mean over the first monitored, or over all if
// there are fewer.
func NewAutoencoder(net Network, images []float32, monitored int) (*Autoencoder, error) {
	return newAutoencoder(net, images, monitored, kernel.Softplus)
}

func newAutoencoder[F Float](net Network, images []F, monitored int, softplus activation[F]) (*autoencoder[F], error) {
	if err := net.Check(); err != nil {
		return nil, err
	}
	width := net.Encoder[0]
	if len(images) == 0 || len(images)%width != 0 {
		return nil, fmt.Errorf("%d pixels do not make whole images for an input of width %d", len(images), width)
	}
	if monitored < 1 {
		return nil, fmt.Errorf("the loss needs at least one image, not %d", monitored)
	}
	layers, size := net.layers()
	return &autoencoder[F]{
		layers: layers, size: size, beta: net.Beta, softplus: softplus,
		images: images, width: width, monitored: sequence(min(monitored, len(images)/width)),
	}, nil
}

// Start returns a point whose weights and biases are uniform on ±gain/√inputs, layer by layer.
func (p *autoencoder[F]) Start(r *rng.Stream, gain float64) []F {
	x := make([]F, p.size)
	for _, l := range p.layers {
		bound := gain / math.Sqrt(float64(l.inputs))
		for _, part := range [][]F{x[l.weightsAt:][:l.inputs*l.outputs], x[l.biasAt:][:l.outputs]} {
			for i := range part {
				part[i] = F(bound * math.FMA(2, r.Float64(), -1))
			}
		}
	}
	return x
}
