// Package claim owns the vocabulary that experiments are written in, and the rules that turn
// their measurements into verdicts.
//
// Every string that people read is plain text with $inline$ and $$display$$ TeX maths, \$ for a
// dollar sign, and a blank line between paragraphs. Nothing else is markup.
package claim

import (
	"github.com/reclaim-figures/reclaim/internal/config"
	"github.com/reclaim-figures/reclaim/internal/mnist"
)

// A Paper is a source of claims.
type Paper struct {
	Name    string `json:"name"` // as prose cites it: "Ko and Li"
	Title   string `json:"title,omitempty"`
	Authors string `json:"authors,omitempty"`
	Venue   string `json:"venue,omitempty"`
	URL     string `json:"url,omitempty"`
	Checked string `json:"checked,omitempty"` // which text was read, and which was not
}

// A Source is a place in a paper.
type Source struct {
	Paper Paper  `json:"paper"`
	Place string `json:"place,omitempty"`
}

// At cites a theorem, table or figure of the paper.
func (p Paper) At(place string) Source { return Source{Paper: p, Place: place} }

// String is the citation: "Ko and Li, Example 3.1".
func (s Source) String() string {
	if s.Place == "" {
		return s.Paper.Name
	}
	return s.Paper.Name + ", " + s.Place
}

// About is what can be said of an experiment before it runs.
type About struct {
	ID        string `json:"id"`    // lower-case words joined by hyphens
	Title     string `json:"title"` // a few words, for headings
	Source    Source `json:"source"`
	Statement string `json:"statement"` // the claim in our words
	Method    string `json:"method"`    // how it is tested
}

// An Experiment tests one claim.
type Experiment struct {
	About
	// Plan resolves and checks the experiment's settings, and computes nothing.
	Plan func(config.Request) (Plan, error)
}

// ImageUser is implemented by the settings of an experiment that reads Run.Images. CheckImages
// is called before any work, and says why the images will not do.
type ImageUser interface {
	CheckImages(mnist.Images) error
}

// Define makes an experiment from its description, the TOML text of its settings, and a function
// of those settings. See package config for the tags that P's fields carry.
func Define[P any](about About, settings string, run func(*Run, P) (Result, error)) Experiment {
	return Experiment{About: about, Plan: func(request config.Request) (Plan, error) {
		params, resolved, err := config.Resolve[P](about.ID, settings, request)
		plan := Plan{
			About: about, Profile: request.Profile, Seed: request.Seed, Settings: resolved,
			run: func(r *Run) (Result, error) { return run(r, params) },
		}
		plan.imageUser, _ = any(params).(ImageUser)
		return plan, err
	}}
}
