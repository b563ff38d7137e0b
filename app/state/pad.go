package state

import (
	"cmp"
	"math"

	"github.com/inkling/inkling/app/link"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

// Reader names one of the two models that read the pad.
type Reader int

// The readers, in the order in which they are shown.
const (
	Starter Reader = iota
	Yours
	readerCount
)

// taught is a model after a lesson on the visitor's set.
type taught struct {
	model   *recipe.Model
	edition int // of the set
	outcome string
}

// Pad is a drawing, in coordinates from 0 to 1, and what the models make of it.
type Pad struct {
	Alone bool // it is the whole page, with nowhere to keep a correction

	drawing  ink.Drawing
	cleared  ink.Drawing // what Undo brings back straight after Clear
	example  *Example    // read in place of the drawing, unless nil
	pointed  ink.Point   // where the pointer last was
	focus    int         // the chosen reader's digit nearest to that
	models   [readerCount]*recipe.Model
	taught   [readerCount]taught // each stands in for its model
	readers  [readerCount]*reading.Reader
	readings [readerCount]reading.Reading
	chosen   Reader
	version  int
	edits    int
	placed   int
}

// Drawing returns the strokes so far.
func (p *Pad) Drawing() ink.Drawing { return p.drawing }

// Empty reports whether nothing is drawn or picked.
func (p *Pad) Empty() bool { return len(p.drawing) == 0 && p.example == nil }

// Focus returns the digit that the bars show and a correction applies to, or nil if there is none.
func (p *Pad) Focus() *reading.Digit {
	if digits := p.readings[p.chosen].Digits; len(digits) > 0 {
		return &digits[p.focus]
	}
	return nil
}

// Input returns the picture of the digit in focus, as the chosen model received it.
func (p *Pad) Input() []byte {
	if focus := p.Focus(); focus != nil {
		return focus.Picture
	}
	return make([]byte, p.Answering().Height*p.Answering().Width)
}

// MostBars is how many probabilities are shown.
const MostBars = 10

// Bars returns the classes whose probabilities are shown: all in their order or, of many, the likeliest.
func (p *Pad) Bars() []int {
	count := len(p.Answering().Classes)
	if focus := p.Focus(); focus != nil && count > MostBars {
		return focus.Likeliest(MostBars)
	}
	classes := make([]int, min(count, MostBars))
	for i := range classes {
		classes[i] = i
	}
	return classes
}

// Answering returns the chosen reader's model.
func (p *Pad) Answering() *recipe.Model { return p.Model(p.chosen) }

// Model returns a reader's model; Yours is nil until something has been trained.
func (p *Pad) Model(r Reader) *recipe.Model { return cmp.Or(p.taught[r].model, p.models[r]) }

// Taught reports whether a reader has learned the visitor's handwriting.
func (p *Pad) Taught(r Reader) bool { return p.taught[r].model != nil }

// Reading returns a reader's answer.
func (p *Pad) Reading(r Reader) reading.Reading { return p.readings[r] }

// Chosen returns the reader whose answer is shown large.
func (p *Pad) Chosen() Reader { return p.chosen }

// Version changes whenever anything about the pad does.
func (p *Pad) Version() int { return p.version }

// Edits changes with what is read and who reads it, and not with a model's weights.
func (p *Pad) Edits() int { return p.edits }

// Choose shows a reader's answer large, if it has a model.
func (p *Pad) Choose(r Reader) {
	if p.models[r] != nil {
		p.chosen = r
		p.edits++
		p.refocus()
	}
}

// Begin starts a stroke.
func (p *Pad) Begin(at ink.Point) {
	p.drawing, p.cleared, p.example, p.pointed = append(p.drawing, ink.Stroke{link.Snap(at)}), nil, nil, at
	p.read()
}

// Extend continues the last stroke, and returns the new part of it with the point that it leads on from.
func (p *Pad) Extend(points ...ink.Point) ink.Stroke {
	const nearest = 0.003 // closer points add work and no shape
	if len(p.drawing) == 0 {
		return nil
	}
	stroke := &p.drawing[len(p.drawing)-1]
	before := len(*stroke)
	for _, point := range points {
		if last := (*stroke)[len(*stroke)-1]; math.Hypot(point.X-last.X, point.Y-last.Y) >= nearest {
			*stroke = append(*stroke, link.Snap(point))
		}
	}
	if len(*stroke) == before {
		return nil
	}
	p.pointed = (*stroke)[len(*stroke)/2] // its end may lie over a neighbour
	p.read()
	return (*stroke)[before-1:]
}

// End ends a stroke. Among several digits a tap only moves the focus, and leaves no ink; End then reports true.
func (p *Pad) End() (wiped bool) {
	const tap = 0.015
	last := len(p.drawing) - 1
	if len(p.readings[p.chosen].Digits) < 2 || p.drawing[last:].Bounds().Size() > tap {
		return false
	}
	p.Undo()
	return true
}

// CanUndo reports whether Undo would change anything.
func (p *Pad) CanUndo() bool { return !p.Empty() || p.cleared != nil }

// Undo takes back the last stroke, a Clear or a Pick.
func (p *Pad) Undo() {
	switch {
	case p.example != nil:
		p.example = nil
	case p.Empty():
		p.drawing, p.cleared = p.cleared, nil
	default:
		p.drawing = p.drawing[:len(p.drawing)-1]
	}
	p.read()
}

// Clear wipes the pad.
func (p *Pad) Clear() {
	if !p.Empty() {
		p.drawing, p.cleared, p.example = nil, p.drawing, nil
		p.read()
	}
}

// Rehearse reads a stroke that nobody sees, and changes nothing.
func (p *Pad) Rehearse() {
	var spare Pad
	spare.setModel(Starter, p.models[Starter])
	spare.Begin(ink.Point{})
	spare.Extend(ink.Point{X: 1, Y: 1})
}

func (p *Pad) setModel(r Reader, model *recipe.Model) {
	if p.models[r] = model; model == nil {
		p.chosen = Starter
	}
	p.setTaught(r, taught{})
}

func (p *Pad) setTaught(r Reader, t taught) {
	p.taught[r], p.readers[r], p.readings[r] = t, nil, reading.Reading{}
	if model := p.Model(r); model != nil {
		p.readers[r] = reading.NewReader(model)
		p.readings[r] = p.readWith(p.readers[r])
	}
	p.refocus()
}

func (p *Pad) readWith(reader *reading.Reader) reading.Reading {
	if p.example != nil {
		return reader.ReadPicture(p.example.Pixels, p.example.Width)
	}
	return reader.Read(p.drawing)
}

func (p *Pad) read() {
	p.edits++
	for r, reader := range p.readers {
		if reader != nil {
			p.readings[r] = p.readWith(reader)
		}
	}
	p.refocus()
}

func (p *Pad) refocus() {
	p.version++
	p.focus = 0
	digits, nearest := p.readings[p.chosen].Digits, math.Inf(1)
	for i := range digits {
		box := digits[i].Box
		// Where boxes overlap, the nearer middle decides.
		distance := box.Distance(ink.Bounds{Low: p.pointed, High: p.pointed}) + math.Abs(box.Centre().X-p.pointed.X)/100
		if distance < nearest {
			p.focus, nearest = i, distance
		}
	}
}
