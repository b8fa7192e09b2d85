package chart

import (
	"strings"
	"testing"

	"github.com/reclaim-figures/reclaim/claim"
)

func TestACaptionSaysWhenARunMayBeCountedTwice(t *testing.T) {
	panel := func(id string) claim.Panel {
		line := claim.Series{ID: id, Label: id, X: claim.Numbers{0, 1}, Y: claim.Numbers{1, 2}}
		line.Diverged = claim.Numbers{1}
		return claim.Panel{Series: []claim.Series{line}}
	}
	for second, want := range map[string]bool{"a": true, "b": false} {
		figure := single(panel("a"))
		figure.Panels = append(figure.Panels, panel(second))
		caption := mustDraw(t, figure, styleOf(t, "")).Caption
		if strings.Contains(caption, "once for each panel") != want {
			t.Errorf("with a and %s in two panels, the caption is: %s", second, caption)
		}
	}
}
