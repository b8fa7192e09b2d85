package serve

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/internal/lists"
	"github.com/reclaim-figures/reclaim/internal/runs"
)

// A curveCache holds one column of each run that was drawn last. It reads a log again only when that has changed,
// or to retry after an error.
type curveCache struct {
	mutex  sync.Mutex
	column string // as it was asked for; empty for each run's main one
	byID   map[string]readRun
}

// A readRun is what is kept of a run's log.
type readRun struct {
	version string
	curve   runs.Curve
	x, y    string // the names of its axes
	columns columnNames
	err     error // of the latest reading. The rest is then from the one before.
	retry   retry
}

// columnNames are those of a run's log.
type columnNames struct {
	main string
	all  []string // sorted
}

func columnNamesOf(curves *runs.Curves) columnNames {
	return columnNames{main: curves.Y, all: lists.SortedKeys(curves.Columns)}
}

const (
	// readingTime is how long a request reads logs before it answers with those that it has. While the page is
	// still empty, it answers sooner.
	readingTime, firstReadingTime = 200 * time.Millisecond, 30 * time.Millisecond
	// mostKept is how many points the cache holds. Beyond that it keeps each run's outline.
	mostKept = 12_000_000
)

// read returns what is known of some runs, by their ids. It reports whether it had time to read them all.
func (c *curveCache) read(wanted []Run, column string) (known map[string]readRun, isWhole bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if column != c.column {
		c.column, c.byID = column, nil
	}
	known = map[string]readRun{}
	var outdated []Run
	for _, run := range wanted {
		kept, found := c.byID[run.ID]
		if found {
			known[run.ID] = kept
		}
		if !found || kept.version != run.Version || kept.retry.isDue() {
			outdated = append(outdated, run)
		}
	}
	// A run that has no curve yet comes first, or logs that keep growing could keep it waiting for ever.
	slices.SortStableFunc(outdated, func(a, b Run) int {
		return cmp.Compare(len(known[a.ID].version), len(known[b.ID].version))
	})
	deadline := time.Now().Add(readingTime)
	if len(known) == 0 {
		deadline = time.Now().Add(firstReadingTime)
	}
	var steps claim.Numbers
	for len(outdated) > 0 && time.Now().Before(deadline) {
		batch := outdated[:min(len(outdated), 2*runtime.GOMAXPROCS(0))]
		outdated = outdated[len(batch):]
		for i, fresh := range readAll(batch, column, mostKept/len(wanted)) {
			if slices.Equal(fresh.curve.Steps, steps) { // most runs have the same, which halves the memory
				fresh.curve.Steps = steps
			}
			steps = fresh.curve.Steps
			if earlier, found := known[batch[i].ID]; found && fresh.err != nil {
				earlier.version, earlier.err, earlier.retry = fresh.version, fresh.err, fresh.retry
				fresh = earlier
			}
			known[batch[i].ID] = fresh
		}
	}
	c.byID = known
	return known, len(outdated) == 0
}

// columnsOf reads a run's log only if the cache lacks that version of it.
func (c *curveCache) columnsOf(run Run) (columnNames, error) {
	c.mutex.Lock()
	kept, found := c.byID[run.ID]
	c.mutex.Unlock()
	if found && kept.version == run.Version && kept.err == nil {
		return kept.columns, nil
	}
	curves, err := run.Read()
	if err != nil {
		return columnNames{}, err
	}
	return columnNamesOf(curves), nil
}

func readAll(batch []Run, column string, mostPoints int) []readRun {
	all := make([]readRun, len(batch))
	var reading sync.WaitGroup
	for i, run := range batch {
		reading.Go(func() { all[i] = readOne(run, column, mostPoints) })
	}
	reading.Wait()
	return all
}

func readOne(run Run, column string, mostPoints int) readRun {
	start := time.Now()
	curves, err := run.Read()
	read := readRun{version: run.Version, err: err, retry: retryAfter(start, err)}
	if err != nil {
		return read
	}
	read.x, read.y, read.columns = curves.X, cmp.Or(column, curves.Y), columnNamesOf(curves)
	curve := outline(curves.Columns[read.y], mostPoints)
	read.curve = runs.Curve{Steps: slices.Clone(curve.Steps), Values: slices.Clone(curve.Values)} // with no spare room
	return read
}
