package inspect

import "github.com/inkling/inkling/nn"

const (
	mostIdeals  = 30
	ascentSteps = 60
)

// Ideals is a network's own picture of each class, worked out a little at a time.
type Ideals struct {
	inspector *nn.Inspector
	classes   []string
	width     int
	pictures  [][]float32
	steps     int
	ascending bool
}

// NewIdeals starts from blank paper.
func NewIdeals(inspector *nn.Inspector, classes []string, height, width int) *Ideals {
	d := &Ideals{inspector: inspector, classes: classes, width: width}
	for range min(len(classes), mostIdeals) {
		d.pictures = append(d.pictures, make([]float32, height*width))
	}
	return d
}

// Fraction is how much of the work is done.
func (d *Ideals) Fraction() float64 {
	if d.ascending {
		return float64(d.steps) / float64(ascentSteps*len(d.pictures))
	}
	return float64(d.steps) / float64(len(d.pictures))
}

// Advance does one back-query or one step of ascent. The classes take turns, so that all pictures grow together.
func (d *Ideals) Advance() {
	class := d.steps % len(d.pictures)
	d.steps++
	if !d.ascending {
		if picture, ok := d.inspector.BackQuery(class); ok {
			d.pictures[class] = picture
			return
		}
		d.ascending = true
	}
	d.inspector.Ascend(class, d.pictures[class], 1)
}

// Gallery draws the pictures as they stand.
func (d *Ideals) Gallery() Gallery {
	g := Gallery{
		Title: "Back-query",
		Note:  "The network run backwards: a perfect answer goes in at the outputs, each sigmoid is undone, and a picture comes out at the pixels.",
	}
	if d.ascending {
		g = Gallery{
			Title: "Gradient ascent",
			Note:  "Only dense sigmoid networks can be run backwards. Here blank paper is nudged, step by step, towards whatever raises each class’s score.",
		}
	}
	g.Note += capped(len(d.classes), mostIdeals, "classes")
	for class, values := range d.pictures {
		pixels, top := make([]byte, len(values)), max(peak(values), 1e-9)
		for i, v := range values {
			pixels[i] = byte(255 * (v / top))
		}
		p := Ink(pixels, d.width)
		p.Caption = d.classes[class]
		g.Pictures = append(g.Pictures, p)
	}
	return g
}
