package flash

import (
	"maps"
	"slices"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
	"github.com/reclaim-figures/reclaim/claim/claimtest"
)

func TestEverySearchedParameterHasALabel(t *testing.T) {
	figures := claimtest.Run(t, AutoencoderTuned, "").Figures
	figure := figures[slices.IndexFunc(figures, func(f claim.Figure) bool { return f.ID == "sensitivity" })]
	labels := slices.Collect(maps.Values(parameterLabels))
	for _, panel := range figure.Panels {
		if !slices.Contains(labels, panel.X.Label) {
			t.Errorf("the panel of %s has the bare key %q on its axis", panel.Title, panel.X.Label)
		}
	}
}
