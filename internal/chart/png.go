package chart

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/png"
	"math"
	"slices"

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

	canvas := vgimg.NewWith(vgimg.UseWH(s.width, s.height), vgimg.UseDPI(s.dpi))
	canvas.Translate(pt(0, s.height))
	var path vg.Path
	for _, shape := range s.shapes {
		path = path[:0]
		shape.outline(&path)
		if shape.filled() {
			canvas.SetColor(shape.fill)
			canvas.Fill(path)
		}
		if shape.pen.width > 0 {
			canvas.SetColor(shape.pen.colour)
			canvas.SetLineWidth(shape.pen.width)
			canvas.SetLineDash(shape.pen.pattern(), 0)
			canvas.Stroke(path)
		}
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, canvas.Image()); err != nil {
		return nil, err
	}
	return withResolution(file.Bytes(), s.dpi), nil
}

// withResolution adds the pHYs chunk, which image/png does not write, so that the image has its
// printed size in a document.
func withResolution(file []byte, dpi int) []byte {
	const afterHeader, metres = 33, 1
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(chunk, perMetre), perMetre), metres)
	return slices.Insert(file, afterHeader, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...)
}
