package claim

import (
	"crypto/sha256"
	"fmt"
)

// A Task is one cell of a Map, ready for a worker.
type Task struct {
	Work    float64 // rough nanoseconds; it orders tasks and tells the time left, nothing more
	Compute func() ([]byte, error)
}

// An Executor returns the encoded results of a Map's tasks, in order.
type Executor interface {
	Execute(name string, tasks []Task) ([][]byte, error)
}

// Costly is implemented by cells that can estimate their work in nanoseconds, so that the long
// ones start first.
type Costly interface {
	Work() float64
}

// usualWork stands for a cell that gives no estimate.
const usualWork = 1e7

// Map runs one task a cell and returns the results in order. It is the only way to simulate, and
// brings parallelism, progress, cancellation, the cache, shards and the digest.
//
// A task must be bit-exact (docs/determinism.md), must not call Map, and returns a small value
// whose fields are all exported. The experiment returns any error as it is.
func Map[C, R any](run *Run, name string, cells []C, task func(i int, cell C) R) ([]R, error) {
	if _, used := run.sums[name]; used {
		return nil, fmt.Errorf("Map is called twice with the name %q", name)
	}
	if err := checkEncodable[R](); err != nil {
		return nil, fmt.Errorf("Map %q: %w", name, err)
	}
	tasks := make([]Task, len(cells))
	for i, cell := range cells {
		tasks[i] = Task{Work: usualWork, Compute: func() ([]byte, error) { return encoding.Marshal(task(i, cell)) }}
		if costly, ok := any(cell).(Costly); ok {
			tasks[i].Work = costly.Work()
		}
	}
	encoded, err := run.executor.Execute(name, tasks)
	if err != nil {
		return nil, err
	}
	// Fresh results are decoded like cached ones, so that the two cannot differ.
	results, hash := make([]R, len(cells)), sha256.New()
	for i, bytes := range encoded {
		hash.Write(bytes)
		if err := decoding.Unmarshal(bytes, &results[i]); err != nil {
			return nil, fmt.Errorf("Map %q, task %d: %w", name, i, err)
		}
	}
	run.sums[name] = hash.Sum(nil)
	return results, nil
}
