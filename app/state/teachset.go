package state

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/ink"
)

// MaxSamples is how many digits the visitor's set holds.
const MaxSamples = 200

// OwnDigit is a digit that the visitor drew and named. As JSON it is a line of a stroke file.
type OwnDigit struct {
	Label   int                       `json:"label"`
	Strokes [][][2]int                `json:"strokes"` // in thousandths of the pad
	Picture [ink.Side * ink.Side]byte `json:"-"`

	id    string // in storage; empty until it is first stored
	saved bool
}

func onGrid(drawing ink.Drawing) [][][2]int {
	strokes := make([][][2]int, len(drawing))
	for i, stroke := range drawing {
		for _, p := range stroke {
			strokes[i] = append(strokes[i], [2]int{int(math.Round(1000 * p.X)), int(math.Round(1000 * p.Y))})
		}
	}
	return strokes
}

func newOwnDigit(label int, drawing ink.Drawing) *OwnDigit {
	sample := &OwnDigit{Label: label, Strokes: onGrid(drawing)}
	sample.render()
	return sample
}

func (s *OwnDigit) render() { s.Picture = s.drawing().Digit() }

func (s *OwnDigit) drawing() ink.Drawing {
	drawing := make(ink.Drawing, len(s.Strokes))
	for i, stroke := range s.Strokes {
		for _, p := range stroke {
			drawing[i] = append(drawing[i], ink.Point{X: float64(p[0]), Y: float64(p[1])})
		}
	}
	return drawing
}

// Handwriting is the visitor's own set of digits.
type Handwriting struct {
	Open     bool      // its card is shown
	Asked    bool      // the card was opened by its button, and not by a correction
	Selected *OwnDigit // the one being edited, or nil

	samples  []*OwnDigit
	removed  *OwnDigit // what PutBack brings back
	edition  int       // changes whenever the samples do
	dropped  []string  // the ids of removed samples that are still stored
	unkept   bool
	learning bool
	problem  string // with the last lesson
}

// Samples returns the set, the oldest first.
func (h *Handwriting) Samples() []*OwnDigit { return h.samples }

// Edition changes whenever the samples do.
func (h *Handwriting) Edition() int { return h.edition }

// Warning says what the visitor should know about keeping the set, if anything.
func (h *Handwriting) Warning() string {
	switch {
	case h.unkept && len(h.samples) > 0:
		return "This browser did not store them. Download them before you leave."
	case len(h.samples) >= MaxSamples:
		return "The set is full, at " + Count(MaxSamples) + " digits. Remove one to add another."
	}
	return ""
}

func (h *Handwriting) find(strokes [][][2]int) int {
	return slices.IndexFunc(h.samples, func(s *OwnDigit) bool { return slices.EqualFunc(s.Strokes, strokes, slices.Equal) })
}

// add keeps a sample. The same strokes a second time only change the label.
func (h *Handwriting) add(sample *OwnDigit) {
	if i := h.find(sample.Strokes); i >= 0 {
		h.samples[i].Label, h.samples[i].saved = sample.Label, false
	} else if len(h.samples) < MaxSamples {
		h.samples = append(h.samples, sample)
	}
	h.Selected, h.removed = nil, nil
	h.edition++
}

// Relabel gives the selected sample another label.
func (h *Handwriting) Relabel(label int) {
	if h.Selected != nil {
		h.Selected.Label, h.Selected.saved = label, false
		h.edition++
	}
}

// Remove takes the selected sample out of the set.
func (h *Handwriting) Remove() {
	if i := slices.Index(h.samples, h.Selected); i >= 0 {
		h.samples, h.removed, h.Selected = slices.Delete(h.samples, i, i+1), h.Selected, nil
		h.dropped, h.removed.saved = append(h.dropped, h.removed.id), false
		h.edition++
	}
}

// CanPutBack reports whether PutBack would do anything.
func (h *Handwriting) CanPutBack() bool { return h.removed != nil }

// PutBack undoes the last Remove.
func (h *Handwriting) PutBack() {
	if h.removed != nil {
		h.add(h.removed)
	}
}

// StrokeFile returns the set in the form that the command line trains on.
func (h *Handwriting) StrokeFile() string {
	var file strings.Builder
	for _, sample := range h.samples {
		_ = json.NewEncoder(&file).Encode(sample) // whole numbers into a Builder cannot fail
	}
	return file.String()
}
