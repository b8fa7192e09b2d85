// Package audit owns the comparison of results: with a recomputation, with another folder, and
// with the pins of claims.sum.
package audit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/reclaim-figures/reclaim/internal/claim"
)

// tolerance is how far a number derived outside tasks may differ between machines, relative to
// the larger of 1 and its size.
const tolerance = 1e-9

// A Difference is one thing that two results disagree on.
type Difference struct {
	ID   string // of the experiment
	What string
	A, B string
}

const absent = "(none)"

func agree(a, b float64) bool {
	if a == b || math.IsNaN(a) && math.IsNaN(b) {
		return true
	}
	return !math.IsInf(a-b, 0) && math.Abs(a-b) <= tolerance*max(1, math.Abs(a), math.Abs(b))
}

// everyDifference compares two records in full, and names each place as a path in result.json.
func everyDifference(a, b claim.Record) ([]Difference, error) {
	var trees [2]any
	for i, record := range []claim.Record{a, b} {
		text, err := json.Marshal(record)
		if err == nil {
			err = json.Unmarshal(text, &trees[i])
		}
		if err != nil {
			return nil, err
		}
	}
	var found []Difference
	walk("", trees[0], trees[1], func(place, left, right string) {
		found = append(found, Difference{ID: a.ID, What: place[1:], A: left, B: right})
	})
	return found, nil
}

func walk(place string, a, b any, differ func(place, a, b string)) {
	switch left := a.(type) {
	case map[string]any:
		if right, ok := b.(map[string]any); ok {
			for _, key := range union(slices.Sorted(maps.Keys(left)), slices.Sorted(maps.Keys(right))) {
				walk(place+"."+key, left[key], right[key], differ)
			}
			return
		}
	case []any:
		if right, ok := b.([]any); ok && len(left) == len(right) {
			for i, item := range left {
				object, _ := item.(map[string]any)
				walk(fmt.Sprintf("%s[%v]", place, cmp.Or[any](object["id"], object["key"], i)), item, right[i], differ)
			}
			return
		}
	case float64:
		if right, ok := b.(float64); ok && agree(left, right) {
			return
		}
	default:
		if a == b {
			return
		}
	}
	differ(place, show(a), show(b))
}

func show(value any) string {
	switch value := value.(type) {
	case nil:
		return absent
	case []any:
		return fmt.Sprintf("%d items", len(value))
	case map[string]any:
		return "present"
	case float64:
		return claim.Number(value).String()
	}
	return fmt.Sprint(value)
}

// union lists the names of a in order, then those that only b has.
func union(a, b []string) []string {
	all := slices.Clone(a)
	for _, name := range b {
		if !slices.Contains(a, name) {
			all = append(all, name)
		}
	}
	return all
}
