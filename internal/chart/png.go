package chart

import (
	"context"
	"fmt"
	"image"
	"math"

	"golang.org/x/sync/semaphore"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/reclaim-figures/reclaim/internal/claim"
)

// Limits on a PNG. The canvas takes eight bytes a pixel.
const longestSide, mostPixels = 7000, 7000 * 7000

// pixelBudget holds all the canvases in use to the size of the largest, whatever the number of workers.
var pixelBudget = semaphore.NewWeighted(mostPixels)

func pixels(points float64, dpi int) int { return int(math.Round(points / 72 * float64(dpi))) }

func paintPNG(s *scene) ([]byte, error) {
	area := pixels(s.width.Points(), s.dpi) * pixels(s.height.Points(), s.dpi)
	if area > mostPixels {
		return nil, fmt.Errorf("%w.dpi: at %d, the PNG would have %s pixels, and the most is %s",
			ErrStyle, s.dpi, claim.Count(area), claim.Count(mostPixels))
	}
	if err := pixelBudget.Acquire(context.Background(), int64(area)); err != nil {
		return nil, err
	}
	defer pixelBudget.Release(int64(area))
	return encodePNG(rasterise(s), s.dpi)
}

func rasterise(s *scene) *image.RGBA {
	canvas := vgimg.NewWith(vgimg.UseWH(s.width, s.height), vgimg.UseDPI(s.dpi))
	canvas.Translate(pt(0, s.height))
	var path vg.Path
	for _, whole := range s.shapes {
		canvas.SetLineWidth(whole.pen.width)
		canvas.SetLineDash(whole.pen.pattern(), 0)
		for _, part := range whole.parts() {
			path = path[:0]
			part.outline(&path)
			if part.filled() {
				canvas.SetColor(part.fill)
				canvas.Fill(path)
			}
			if part.pen.width > 0 {
				canvas.SetColor(part.pen.colour)
				canvas.Stroke(path)
			}
		}
	}
	return canvas.Image().(*image.RGBA)
}

// parts cuts a shape into small ones that look the same together. The rasteriser searches a list
// for each pixel that an outline crosses, so its time is quadratic in the detail of one shape.
func (s shape) parts() (parts []shape) {
	const mostCorners = 32
	for i := range s.stamps {
		parts = append(parts, shape{fill: s.fill, stamps: s.stamps[i : i+1]})
	}
	if s.lines != nil && (s.filled() || s.pen.pattern() != nil) {
		return []shape{s}
	}
	for _, line := range s.lines {
		for ; len(line) > mostCorners+1; line = line[mostCorners-1:] {
			// A stub of the next segment makes the join.
			next := line[mostCorners].Sub(line[mostCorners-1])
			stub := line[mostCorners-1].Add(next.Scale(min(1, s.pen.width/3/max(norm(next), 1e-9))))
			parts = append(parts, shape{pen: s.pen, lines: [][]vg.Point{append(line[:mostCorners:mostCorners], stub)}})
		}
		parts = append(parts, shape{pen: s.pen, lines: [][]vg.Point{line}})
	}
	return parts
}
