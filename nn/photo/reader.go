package photo

import (
	"math"
	"slices"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

// convincing is the chance from which a guess outweighs doubts about a mark's shape or place.
const convincing = 0.88

// reader asks a model about marks.
type reader struct {
	model *recipe.Model
	tilt  float64 // of the writing, in radians clockwise
	side  int     // the long one of the picture
	asked int
}

type guess struct {
	input         []byte
	probabilities []float32
	class         int
	chance        float32
}

// upright levels a mark that is tilted by that many radians clockwise.
func (m *mark) upright(tilt float64) ink.Trace {
	sin, cos := math.Sincos(tilt)
	trace := ink.Trace{Pixels: make([]ink.Point, len(m.pixels)), StrokeWidth: m.pen}
	for i, p := range m.pixels {
		trace.Pixels[i] = ink.Point{X: cos*float64(p.X) + sin*float64(p.Y), Y: cos*float64(p.Y) - sin*float64(p.X)}
	}
	return trace
}

func (r *reader) guess(m *mark) *guess {
	if m.guess != nil {
		return m.guess
	}
	g := &guess{input: r.model.Format().Render(m.upright(r.tilt)), probabilities: make([]float32, len(r.model.Classes))}
	r.model.Predict(g.input, g.probabilities)
	for class, chance := range g.probabilities {
		if chance > g.chance {
			g.class, g.chance = class, chance
		}
	}
	m.guess = g
	r.asked += 1 + len(m.pixels)/2000
	return g
}

func (r *reader) chance(m *mark) float64 { return float64(r.guess(m).chance) }

// plausibility is the chance, less for a mark that is wider than digits are: the model never sees its true size.
func (r *reader) plausibility(m *mark) float64 {
	return r.chance(m) * math.Exp(-2.5*max(0, m.width()/m.height()-1.1))
}

func (r *reader) sure(m *mark) bool { return reading.Sure(r.guess(m).probabilities) }

// tired reports whether the model has been asked so often that the picture is mostly clutter.
// Joins and cuts are then no longer tried on it.
func (r *reader) tired() bool { return r.asked > 1500 }

// level has the marks read upright from now on. A slight tilt is the writer's own, and is left.
func (r *reader) level(tilt float64, marks []*mark) {
	if math.Abs(tilt) > 0.1 {
		r.tilt = tilt
		for _, m := range marks {
			m.guess = nil
		}
	}
}

// digitsAmong drops the marks that are too unlike the others, unless the model vouches for them.
func (r *reader) digitsAmong(marks []*mark) []*mark {
	usual := typical(marks)
	if usual == nil {
		return nil
	}
	// A 1 is believed beside a digit of its own height, so that one row may be smaller than the others.
	accompanied := func(m *mark) bool {
		return slices.ContainsFunc(marks, func(other *mark) bool {
			dx, dy := offset(m, other)
			return math.Abs(dx) < 3*m.height() && math.Abs(dy) < m.height()/2 && alike(m.height(), other.height()) &&
				alike(float64(m.strength), float64(other.strength)) && !other.straight() && r.chance(other) >= convincing
		})
	}
	return slices.DeleteFunc(slices.Clone(marks), func(m *mark) bool {
		scale, strength := m.height()/usual.height(), float64(m.strength)/float64(usual.strength)
		straight := m.straight()
		switch {
		case !m.shapedLikeWriting() || scale < 0.25 || strength < 0.25 || m.width() > 2.2*m.height():
			return true
		case m == usual && r.side <= smallSide:
			return false
		case m.suspect && m.slender() && (usual.suspect || scale < 0.7 || scale > 1.4 || strength < 0.7 || !alike(m.pen, usual.pen)) && !accompanied(m):
			return true
		case scale < 0.5 || scale > 2.5 || strength < 0.45 || m.pen > 3*usual.pen:
			return straight && !accompanied(m) || r.chance(m) < convincing
		}
		return m.suspect && !r.sure(m)
	})
}

func alike(a, b float64) bool { return max(a, b) < 1.45*min(a, b) }

// writtenRows drops the rows that are a drawing, words or the grain of a desk: the model doubts most of such a row.
func (r *reader) writtenRows(rows [][]*mark) [][]*mark {
	count := func(row []*mark) (sure int) {
		for _, m := range row {
			if r.sure(m) {
				sure++
			}
		}
		return sure
	}
	all := slices.Concat(rows...)
	if !slices.ContainsFunc(all, func(m *mark) bool { return m.box.Dy() > r.side/25 || !m.straight() && m.box.Dy() > r.side/100 }) {
		return nil // hairs and scratches
	}
	if len(all) == 1 && (r.side <= smallSide || r.chance(all[0]) >= 0.3) {
		return rows // alone on clean paper, it is surely meant as a digit
	}
	usual, cluttered := typical(all), 2*count(all) < len(all)
	return slices.DeleteFunc(rows, func(row []*mark) bool {
		if m := row[0]; len(row) == 1 && m.slender() &&
			(m.suspect || !alike(m.height(), usual.height()) || !alike(m.pen, usual.pen) || !alike(float64(m.strength), float64(usual.strength))) {
			return true // a stray line, not by the same pen
		}
		if cluttered {
			return len(row) < 3 || 4*count(row) < 3*len(row)
		}
		return 5*count(row) < 2*len(row)
	})
}
