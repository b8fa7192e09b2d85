package chart

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reclaim-figures/reclaim/internal/claim"
)

func rgb(code uint32) color.NRGBA {
	return color.NRGBA{R: uint8(code >> 16), G: uint8(code >> 8), B: uint8(code), A: 0xff}
}

var (
	white     = rgb(0xffffff)
	ink       = rgb(0x1a1a1a)
	slate     = rgb(0x404040)
	gridGrey  = rgb(0xe8e8e8)
	signalRed = rgb(0xd7191c)
)

// palettes are safe for colour-blind readers: Okabe and Ito's, with indigo and grey for its yellow
// and black, and two of Paul Tol's. Each has a warm colour second, where FLASH is.
var palettes = map[string]Colours{
	"okabe-ito":  {rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0x332288), rgb(0x56b4e9), rgb(0xe69f00), rgb(0x7f7f7f)},
	"tol-bright": {rgb(0x4477aa), rgb(0xee6677), rgb(0x228833), rgb(0xaa3377), rgb(0xccbb44), rgb(0x66ccee), rgb(0x000000), rgb(0xbbbbbb)},
	"tol-muted":  {rgb(0x332288), rgb(0xcc6677), rgb(0x117733), rgb(0xaa4499), rgb(0x999933), rgb(0x88ccee), rgb(0x882255), rgb(0x44aa99)},
	"grey":       {rgb(0x666666), rgb(0x000000), rgb(0x999999)},
}

// A Dash names a pattern of a line.
type Dash string

// dashes are lengths of ink and gap in turn, in multiples of the line's width.
var dashes = map[Dash][]vg.Length{
	"solid": nil, "dashed": {4.5, 2.5}, "dotted": {1, 1.8}, "dash-dot": {6, 2, 1, 2},
	"long-dash": {10, 3}, "dash-dot-dot": {6, 2, 1, 2, 1, 2},
}

// Choices implements config.Chooser.
func (Dash) Choices() []string { return sortedKeys(dashes) }

// Data is solid until the palette runs out, so that dashes mean theory.
var (
	dataDashes  = []Dash{"solid", "dash-dot", "dotted", "long-dash", "dash-dot-dot"}
	guideDashes = []Dash{"dashed", "dotted", "dash-dot", "long-dash", "dash-dot-dot"}
)

// A look is how the series with one ID are drawn.
type look struct {
	colour color.NRGBA
	marker Marker
	dash   Dash
	weight vg.Length
	// rivalled says that some panel has its curve and another, so it needs markers for grey print.
	rivalled bool
}

// looks holds the look of each ID of a figure, as data and as context.
type looks struct {
	data, context map[string]look
}

func isData(mark claim.Mark) bool {
	return mark == claim.Line || mark == claim.Points || mark == claim.Joined || mark == claim.Dots
}

func isGuide(mark claim.Mark) bool { return mark == claim.Guide || mark == claim.Levels }

func (l looks) of(series claim.Series) look {
	if isData(series.Mark) {
		return l.data[series.ID]
	}
	return l.context[series.ID]
}

// assignLooks gives each method its slot, and other IDs the free slots in order of appearance.
func assignLooks(figure claim.Figure, style Style) looks {
	var all []claim.Series
	taken := map[int]bool{0: true}
	for _, panel := range figure.Panels {
		all = append(all, panel.Series...)
		for _, series := range panel.Series {
			taken[style.Methods[series.ID].Slot] = true
		}
	}
	palette := slices.Concat(style.Palette...)
	l := looks{data: map[string]look{}, context: map[string]look{}}
	free, rivalled := 0, rivalledCurves(figure)
	for _, series := range all {
		if _, done := l.data[series.ID]; done || !isData(series.Mark) {
			continue
		}
		method := style.Methods[series.ID]
		if method.Slot == 0 {
			for taken[free] {
				free++
			}
			method.Slot, taken[free] = free, true
		}
		own := slotLook(method.Slot-1, palette).with(method)
		own.rivalled = rivalled[series.ID] || method.Marker != ""
		l.data[series.ID] = own
	}
	guides := 0
	for _, series := range all {
		if _, done := l.context[series.ID]; done || isData(series.Mark) {
			continue
		}
		own := look{colour: slate, marker: "star", dash: "solid", weight: 1}
		switch data, followsData := l.data[series.ID]; {
		case series.Mark == claim.Highlight:
			own.colour = signalRed
		case followsData:
			l.context[series.ID] = look{colour: data.colour, marker: data.marker, dash: guideDashes[0], weight: 1}
			continue
		case isGuide(series.Mark):
			own.dash = guideDashes[guides%len(guideDashes)]
			guides++
		}
		l.context[series.ID] = own.with(style.Methods[series.ID])
	}
	return l
}

func rivalledCurves(figure claim.Figure) map[string]bool {
	rivalled := map[string]bool{}
	for _, panel := range figure.Panels {
		curves := map[string]bool{}
		for _, series := range panel.Series {
			if series.Mark == claim.Line {
				curves[series.ID] = true
			}
		}
		if len(curves) > 1 {
			maps.Copy(rivalled, curves)
		}
	}
	return rivalled
}

func slotLook(slot int, palette Colours) look {
	round := slot / len(palette)
	return look{
		colour: palette[slot%len(palette)],
		marker: markerOrder[(slot+slot/len(markerOrder))%len(markerOrder)],
		dash:   dataDashes[round%len(dataDashes)],
		weight: 1,
	}
}

func (l look) with(method MethodStyle) look {
	return look{
		colour: cmp.Or(color.NRGBA(method.Colour), l.colour),
		marker: cmp.Or(method.Marker, l.marker),
		dash:   cmp.Or(method.Dash, l.dash),
		weight: cmp.Or(vg.Length(method.Weight), l.weight),
	}
}

// pen returns the look's line, given the usual width.
func (l look) pen(width vg.Length) pen {
	return pen{colour: l.colour, width: width * l.weight, dash: l.dash}
}

func translucent(colour color.NRGBA, opacity float64) color.NRGBA {
	colour.A = uint8(opacity * 0xff)
	return colour
}

// blend goes from a at 0 to b at 1.
func blend(a, b color.NRGBA, t float64) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}

// ramp goes evenly through the stops as t goes from 0 to 1.
func ramp(stops Colours, t float64) color.NRGBA {
	at := min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	return blend(stops[i], stops[i+1], at-float64(i))
}
