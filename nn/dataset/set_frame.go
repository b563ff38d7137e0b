package dataset

import (
	"image"
	"math"
	"slices"

	"github.com/inkling/inkling/nn/ink"
)

// A posture is how one picture sits in its frame. Pixels of over a quarter of its darkest count as ink.
type posture struct {
	span    float64 // the larger share of the frame's height or width that the ink's box takes
	aspect  float64 // the box's width over its height
	pen     float64 // twice the ink's area over its outline, as a share of the box's longer side
	filled  float64 // the share of the box that is ink
	inner   float64 // the share of the ink that touches no paper
	offMass float64 // how far, in pixels, the centre of mass is from the middle
	offBox  float64 // the same for the box's middle
}

// Frame measures, on a draw of the pictures, how they sit in their frame.
func (s *Set) Frame() ink.Frame {
	const mostPictures, mostPixels = 400, 1 << 20
	var postures []posture
	drawn := s.All().Draw(min(mostPictures, mostPixels/(s.Height*s.Width)), 0)
	for i := range drawn.Len() {
		if pixels, _ := drawn.Sample(i); slices.Max(pixels) > 0 {
			postures = append(postures, postureOf(pixels, s.Height, s.Width))
		}
	}
	if postures == nil {
		return ink.Frame{}
	}
	quantile := func(share float64, of func(posture) float64) float64 {
		values := make([]float64, len(postures))
		for i, p := range postures {
			values[i] = of(p)
		}
		slices.Sort(values)
		return math.Round(1000*values[int(share*float64(len(values)))]) / 1000
	}
	aspect := func(p posture) float64 { return p.aspect }
	frame := ink.Frame{
		Box: quantile(0.5, func(p posture) float64 { return p.span }), Pen: quantile(0.5, func(p posture) float64 { return p.pen }),
		Narrowest: quantile(0.03, aspect), Widest: quantile(0.97, aspect),
		Solid: quantile(0.5, func(p posture) float64 { return p.filled }) > 0.58 && quantile(0.5, func(p posture) float64 { return p.inner }) > 0.58,
	}
	// Ink that fills the frame has no room to be moved.
	frame.Boxed = frame.Box > 0.9 || quantile(0.8, func(p posture) float64 { return p.offBox }) <= quantile(0.8, func(p posture) float64 { return p.offMass })
	switch {
	case frame.Solid:
		frame.Pen = 0.07 // it draws only the outline
	case !frame.Boxed && s.Height == ink.Side && s.Width == ink.Side && math.Abs(frame.Box-ink.MNISTBox) < 0.01:
		return ink.Frame{}
	}
	return frame
}

func postureOf(pixels []byte, height, width int) posture {
	darkest := float64(slices.Max(pixels))
	at := func(x, y int) float64 {
		if x < 0 || x >= width || y < 0 || y >= height {
			return 0
		}
		return float64(pixels[y*width+x]) / darkest
	}
	var box image.Rectangle
	var mass, momentX, momentY, outline, inked, inner float64
	for y := -1; y < height; y++ {
		for x := -1; x < width; x++ {
			here, right, below := at(x, y), at(x+1, y), at(x, y+1)
			mass, momentX, momentY = mass+here, momentX+here*float64(x), momentY+here*float64(y)
			outline += math.Sqrt((right-here)*(right-here) + (below-here)*(below-here))
			if here > 0.25 {
				box, inked = box.Union(image.Rect(x, y, x+1, y+1)), inked+1
				if min(right, below, at(x-1, y), at(x, y-1)) > 0.25 {
					inner++
				}
			}
		}
	}
	offMiddle := func(x, y float64) float64 { return math.Hypot(x-float64(width-1)/2, y-float64(height-1)/2) }
	across, down := float64(box.Dx()), float64(box.Dy())
	return posture{
		span: max(across/float64(width), down/float64(height)), aspect: across / down,
		pen: 2 * mass / outline / max(across, down), filled: inked / (across * down), inner: inner / inked,
		offMass: offMiddle(momentX/mass, momentY/mass),
		offBox:  offMiddle(float64(box.Min.X+box.Max.X-1)/2, float64(box.Min.Y+box.Max.Y-1)/2),
	}
}
