package claim

import (
	"fmt"

	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/mnist"
)

// A Plan is an experiment with everything that its result depends on.
type Plan struct {
	About
	Profile  string
	Seed     int64
	Settings []config.Setting
	Data     *Data

	images    mnist.Images
	imageUser ImageUser
	run       func(*Run) (Result, error)
}

// Data identifies the images that an experiment read.
type Data struct {
	Sum      string `json:"sum"`
	Embedded bool   `json:"embedded"` // false if they came from --data
}

// Supply gives the plan its images, calling load only if the experiment reads any.
func (p *Plan) Supply(load func() (mnist.Images, error), embedded bool) error {
	if p.imageUser == nil {
		return nil
	}
	images, err := load()
	if err == nil {
		err = p.imageUser.CheckImages(images)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.ID, err)
	}
	p.images, p.Data = images, &Data{Sum: images.Sum(), Embedded: embedded}
	return nil
}

// Execute runs the experiment, its tasks on the executor, and judges the result.
func (p Plan) Execute(executor Executor) (Record, error) {
	run := &Run{plan: p, executor: executor, sums: map[string][]byte{}}
	result, err := p.run(run)
	if err != nil {
		return Record{}, err
	}
	record, err := NewRecord(p.About, result, run.digest())
	record.Profile, record.Seed, record.Settings, record.Data = p.Profile, p.Seed, p.Settings, p.Data
	return record, err
}
