package claim

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/reclaim-figures/reclaim/internal/mnist"
	"github.com/reclaim-figures/reclaim/internal/rng"
)

// A Run is an experiment's only link to the world: its randomness, its data and, through Map,
// the workers.
type Run struct {
	plan     Plan
	executor Executor
	sums     map[string][]byte // the hash of each Map's results, by name
}

// Stream returns the i-th random stream of a name, from its start. Tasks that ask for the same
// stream get the same numbers, which is how methods share an instance or a starting point.
func (r *Run) Stream(name string, i int) *rng.Stream {
	return rng.New(uint64(r.plan.Seed), r.plan.ID, name, strconv.Itoa(i))
}

// Images returns the images that the settings accepted as an ImageUser.
func (r *Run) Images() mnist.Images { return r.plan.images }

// digest covers the result of every task, by name and then index.
func (r *Run) digest() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(r.sums)) {
		fmt.Fprintf(hash, "%q %x\n", name, r.sums[name])
	}
	return hex.EncodeToString(hash.Sum(nil))
}
