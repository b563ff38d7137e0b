package inspect

import (
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// Phase is a part of a training step.
type Phase int

// The phases, in order.
const (
	Forward Phase = iota
	Loss
	Backward
	Update
	Outcome
)

func (p Phase) String() string {
	return [...]string{"Forward", "Error", "Backward", "Update", "Result"}[p]
}

// Stop is a place at which a lesson halts.
type Stop struct {
	Phase Phase
	Layer int
}

// Line is a formula, and the same with one unit's numbers put in.
type Line struct{ Formula, Worked string }

// Stage is all that is shown at a stop.
type Stage struct {
	Title, About string
	Example      string // whose numbers are in the lines
	Lines        []Line
	Table        [][]string // the headings first
	Gallery      Gallery
}

// Lesson is one training step on one sample, stop by stop.
type Lesson struct {
	Stops []Stop

	trace  nn.Trace
	model  recipe.Description
	label  int
	rate   float32
	rashid bool
}

const tableRows = 10

// NewLesson has the engine take the step. The model keeps its weights.
func NewLesson(inspector *nn.Inspector, model *recipe.Model, pixels []byte, label int) *Lesson {
	training := model.Training()
	l := &Lesson{
		trace: inspector.Step(pixels, label, training), model: model.Description,
		label: label, rate: float32(training.Rate), rashid: training.Rule == nn.Rashid,
	}
	var backward, updates []Stop
	for i, layer := range l.trace.Layers {
		l.Stops = append(l.Stops, Stop{Forward, i})
		if layer.Parameters > 0 && isKnown(layer.Layer) {
			updates = append(updates, Stop{Update, i})
		}
		if layer.Parameters > 0 || backward != nil { // errors go back no further than the first weights
			backward = append([]Stop{{Backward, i}}, backward...)
		}
	}
	l.Stops = append(append(l.Stops, Stop{Loss, l.last()}), backward...)
	l.Stops = append(append(l.Stops, updates...), Stop{Outcome, l.last()})
	return l
}

// Stage explains a stop.
func (l *Lesson) Stage(stop Stop) Stage {
	switch stop.Phase {
	case Forward:
		return l.forward(stop.Layer)
	case Loss:
		return l.loss()
	case Backward:
		return l.backward(stop.Layer)
	case Update:
		return l.update(stop.Layer)
	default:
		return l.outcome()
	}
}

func (l *Lesson) last() int { return len(l.trace.Layers) - 1 }

func (l *Lesson) inputs(layer int) []float32 {
	if layer == 0 {
		return l.trace.Input
	}
	return l.trace.Layers[layer-1].Outputs
}

func (l *Lesson) unitName(layer, place int) string {
	shape := l.trace.Layers[layer].Out
	y, x, c := locate(shape, place)
	switch {
	case layer == l.last():
		return "class " + l.model.Classes[place]
	case isFlat(shape):
		return fmt.Sprintf("unit %d", place+1)
	default:
		return fmt.Sprintf("map %d at %d, %d", c+1, x+1, y+1)
	}
}

// column is a column of a stage's table. One without values is left out.
type column struct {
	heading string
	values  []float32
}

// begin starts a stage that draws the values shown, and tabulates the units where they are largest.
func (l *Lesson) begin(layer int, drawn string, shown []float32, columns ...column) Stage {
	const maps = 16
	t := l.trace.Layers[layer]
	s := Stage{Title: layerName(layer, l.last()+1, t.Layer), Gallery: Gallery{Title: drawn}}
	s.Gallery.Pictures, s.Gallery.Note = draw(shown, t.Out, maps)
	if layer == l.last() {
		s.Gallery.Pictures, s.Gallery.Note = drawClasses(shown, l.model.Classes)
	}
	s.Table = tabulate("Unit", strongest(shown, tableRows), func(i int) string { return l.unitName(layer, i) }, 4, columns...)
	if len(shown) > tableRows {
		s.Gallery.Note += fmt.Sprintf(" The table has the %d largest of %d.", tableRows, len(shown))
	}
	return s
}

func tabulate(heading string, places []int, name func(int) string, significant int, columns ...column) [][]string {
	table := [][]string{{heading}}
	for _, place := range places {
		table = append(table, []string{name(place)})
	}
	for _, c := range columns {
		if len(c.values) > 0 {
			table[0] = append(table[0], c.heading)
			for row, place := range places {
				table[row+1] = append(table[row+1], digits(c.values[place], significant))
			}
		}
	}
	return table
}

// say adds a formula such as "a = tanh(z)", and its working, which ends in the engine's own result.
func (s *Stage) say(formula, working string, result float32) {
	symbol, _, _ := strings.Cut(formula, " = ")
	if working != "" {
		symbol += " = " + working
	}
	s.Lines = append(s.Lines, Line{formula, symbol + " = " + number(result)})
}
