package reading

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

// Digit is some strokes, and what the model takes them for.
type Digit struct {
	Strokes       ink.Drawing
	Box           ink.Bounds
	Picture       []byte    // as the model received it
	Probabilities []float32 // by class; all zero if the model's weights have diverged
	Best          int       // the likeliest class
	Sure          bool
}

// Likeliest returns up to n classes, the likeliest first.
func (d *Digit) Likeliest(n int) []int {
	classes := make([]int, len(d.Probabilities))
	for i := range classes {
		classes[i] = i
	}
	slices.SortStableFunc(classes, func(a, b int) int { return cmp.Compare(d.Probabilities[b], d.Probabilities[a]) })
	return classes[:min(n, len(classes))]
}

// Reading is a model's answer for a whole drawing. A blank has no digits, and is not sure.
type Reading struct {
	Digits     []Digit // in reading order
	Text       string  // the top guess for each, sure or not
	Confidence float64 // the probability that all of them are right
	Sure       bool    // of every digit
}

// Reader reads drawings with one model. It remembers the answers of its last
// reading, so that a drawing that grows costs only the digit that changed.
type Reader struct {
	model         *recipe.Model
	fresh, recent map[string][]float32 // by picture
}

// NewReader returns a reader for a model whose weights must not change.
func NewReader(model *recipe.Model) *Reader {
	return &Reader{model: model, fresh: map[string][]float32{}, recent: map[string][]float32{}}
}

// Read splits a drawing into digits or other characters, and reads each. A model of things reads it whole.
func (r *Reader) Read(drawing ink.Drawing) Reading {
	r.fresh, r.recent = r.recent, r.fresh
	clear(r.fresh)
	groups := r.split(drawing)
	if len(groups) == 0 {
		return Reading{}
	}
	reading := Reading{Confidence: 1, Sure: true}
	var names []string
	for _, g := range groups {
		digit := r.lookAgain(*r.digit(g))
		reading.Digits = append(reading.Digits, digit)
		reading.Confidence *= float64(digit.Probabilities[digit.Best])
		reading.Sure = reading.Sure && digit.Sure
		names = append(names, r.model.Classes[digit.Best])
	}
	reading.Text = strings.Join(names, r.model.Separator())
	return reading
}

// digit reads a group as one digit.
func (r *Reader) digit(g *group) *Digit {
	if g.digit != nil {
		return g.digit
	}
	d := &Digit{Strokes: g.strokes, Box: g.box, Picture: r.model.Format().Render(g.strokes)}
	r.decide(d, r.predict(d.Picture))
	g.digit = d
	return d
}

// predict returns probabilities that must not be changed.
func (r *Reader) predict(picture []byte) []float32 {
	probabilities := r.recent[string(picture)]
	if probabilities == nil {
		probabilities = make([]float32, len(r.model.Classes))
		if r.model.Predict(picture, probabilities); !nn.AllFinite(probabilities) {
			clear(probabilities)
		}
	}
	r.fresh[string(picture)] = probabilities
	return probabilities
}

func (r *Reader) decide(d *Digit, probabilities []float32) {
	d.Probabilities, d.Best = probabilities, slices.Index(probabilities, slices.Max(probabilities))
	// A model that has seen only digits is sure of a dot or a dash too.
	d.Sure = Sure(probabilities) && (r.model.Frame.Solid || d.Box.Height() > flattestDigit*d.Box.Width())
}

// otherViews are ways to look at a digit again. Most set it more upright, as hands tend to lean right.
var otherViews = [...]struct{ stretch, slant float64 }{{1.25, 0.15}, {0.8, 0.15}, {1.25, -0.1}, {1, 0.3}}

// lookAgain averages a doubtful answer with those for the other views.
func (r *Reader) lookAgain(d Digit) Digit {
	const beyondDoubt = 0.9
	if d.Probabilities[d.Best] >= beyondDoubt || r.model.Frame.Solid {
		return d
	}
	mean := slices.Clone(d.Probabilities)
	for _, view := range otherViews {
		moved := d.Strokes.Moved(func(p ink.Point) ink.Point { return ink.Point{X: view.stretch*p.X + view.slant*p.Y, Y: p.Y} })
		for class, p := range r.predict(r.model.Format().Render(moved)) {
			mean[class] += p
		}
	}
	for class := range mean {
		mean[class] /= float32(len(otherViews) + 1)
	}
	r.decide(&d, mean)
	return d
}
