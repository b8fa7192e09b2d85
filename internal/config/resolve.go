package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Resolve returns the settings of one id: its defaults, the profile's overrides, then the user's.
func Resolve[P any](id, defaults string, request Request) (P, []Setting, error) {
	params, settings, err := ResolveNew(id, defaults, request, func() any { return new(P) })
	return *params.(*P), settings, err
}

// ResolveNew is Resolve for a type that is known only by a function that makes a pointer to one.
func ResolveNew(id, defaults string, request Request, newParams func() any) (any, []Setting, error) {
	params := newParams()
	base, err := parse(defaults)
	if err != nil {
		return params, nil, fmt.Errorf("%s.toml: %w", id, err)
	}
	suites, err := parse(request.Defaults[id])
	if err != nil {
		return params, nil, fmt.Errorf("the suite's %s: %w", id, err)
	}
	base = merge(base, suites)
	overrides, _ := base[request.Profile].(tree)
	for _, profile := range Profiles {
		delete(base, profile)
	}
	base = merge(base, overrides)
	before, err := decodeInto(params, path{id}, base)
	if err != nil {
		return params, nil, fmt.Errorf("%s.toml: %w", id, err)
	}

	merged, amended := tree{id: base}, false
	for _, l := range request.layers {
		if own, given := l.tree[id]; given {
			merged = merge(merged, tree{id: own})
			amended = true
		}
	}
	if !amended {
		return params, describe(defaults, before, before), nil
	}
	params = newParams()
	after, err := decodeInto(params, path{id}, merged[id])
	if err != nil {
		return params, nil, fmt.Errorf("%s: %w", request.blame(err), err)
	}
	return params, describe(defaults, before, after), nil
}

// blame names the layers that set the key that an error is about, or else something near it.
func (r Request) blame(err error) string {
	var bad *KeyError
	errors.As(err, &bad)
	for key := bad.key; ; key = key[:len(key)-1] {
		var origins []string
		for _, l := range r.layers {
			value, given := lookUp(l.tree, key)
			if _, isTable := value.(tree); given && !isTable {
				origins = nil // it replaced what came before
			}
			if given {
				origins = append(origins, l.origin)
			}
		}
		if len(origins) > 0 || len(key) == 0 {
			return abridged(slices.Compact(origins))
		}
	}
}

// abridged keeps hundreds of --set, as verify gives, from burying the cause.
func abridged(origins []string) string {
	const most = 3
	if len(origins) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(origins[:most], ", "), len(origins)-most)
	}
	return strings.Join(origins, ", ")
}

func lookUp(table tree, key path) (value any, found bool) {
	value = table
	for _, name := range key {
		inner, _ := value.(tree)
		if value, found = inner[name]; !found {
			return nil, false
		}
	}
	return value, true
}
