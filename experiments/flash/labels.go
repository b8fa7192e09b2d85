package flash

import (
	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/experiments/flash/internal/optim"
	"github.com/reclaim-figures/reclaim/internal/words"
)

// parameterLabels is what an axis calls a parameter, by its key in the settings.
var parameterLabels = map[string]string{
	optim.Rate.Name:   `learning rate, $\eta$`,
	optim.NCStep.Name: `length of the step, $\alpha$`,
	"noise":           `noise, $\nu$`,
}

// labelParameters puts those labels on the axes of a figure from package race, which knows only the keys.
func labelParameters(figure claim.Figure) {
	for key, label := range parameterLabels {
		for i, panel := range figure.Panels {
			if panel.X.Label == words.Escape(key) {
				figure.Panels[i].X.Label = label
			}
		}
	}
}
