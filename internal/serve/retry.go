package serve

import (
	"sync"
	"time"

	"github.com/reclaim-figures/reclaim/internal/judge"
)

// A retry says when to repeat a reading that failed. An error can pass with no change to any file that the server
// watches, as when a network disk comes back. The zero retry is never due.
type retry struct{ at time.Time }

// retryAfter plans the retry of a reading that began at start and has just ended with err, which may be nil. A slow
// reading waits longer, since pages ask again and again, and an error that lasts should not keep a core busy.
func retryAfter(start time.Time, err error) retry {
	const leastWait, waitFactor = time.Second, 10
	if err == nil {
		return retry{}
	}
	return retry{at: time.Now().Add(max(leastWait, waitFactor*time.Since(start)))}
}

func (r retry) isDue() bool { return !r.at.IsZero() && time.Now().After(r.at) }

// untilSuccess is like sync.OnceValues, but keeps an error only until its retry is due.
func untilSuccess(read func() (judge.Record, error)) func() (judge.Record, error) {
	var (
		mutex  sync.Mutex
		record judge.Record
		err    error
		tried  bool
		next   retry
	)
	return func() (judge.Record, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if !tried || next.isDue() {
			start := time.Now()
			record, err = read()
			tried, next = true, retryAfter(start, err)
		}
		return record, err
	}
}
