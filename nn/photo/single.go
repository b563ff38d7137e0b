package photo

import (
	"image"
	"slices"

	"github.com/inkling/inkling/nn/ink"
)

// Grey returns the picture's brightness, which shares its memory. Only a picture of
// more than a megapixel has been shrunk.
func (p *Picture) Grey() *image.Gray {
	return &image.Gray{Pix: p.grey.pix, Stride: p.grey.width, Rect: image.Rect(0, 0, p.grey.width, p.grey.height)}
}

// Single normalises a picture that is known to show one character, and so needs no model.
// It reports false if there is no ink.
func (p *Picture) Single() (digit [ink.Side * ink.Side]byte, found bool) {
	marks := findInk(p.grey).marks()
	if len(marks) == 0 {
		return digit, false
	}
	main := typical(marks)
	if main == nil {
		main = marks[0]
	}
	// Broken strokes are gathered from the main one outwards. Specks and the edges of a form's box stay behind.
	whole := main
	rest := slices.DeleteFunc(marks, func(m *mark) bool {
		return m == main || 3*m.strength < main.strength || m.suspect && m.straight() && m.size() > 0.7*float64(p.grey.longSide())
	})
	for range 3 {
		box, pixels := whole.box, slices.Clone(whole.pixels)
		rest = slices.DeleteFunc(rest, func(m *mark) bool {
			reach := min(m.size(), max(m.size(), whole.size())/3)
			if m.suspect {
				reach = min(reach, 2*main.pen)
			}
			near := m.box.Inset(-1 - int(reach)).Overlaps(box)
			if near {
				pixels = append(pixels, m.pixels...)
			}
			return near
		})
		whole = main.with(pixels)
	}
	return [ink.Side * ink.Side]byte(ink.MNIST.Render(whole.upright(0))), true
}
