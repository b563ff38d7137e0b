package app

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/state"
)

// verdict says what the sample is, and what the model makes of it.
func (p *inspectPanel) verdict() string {
	s, names := p.page.Inspection.Sample, p.page.Inspection.Subject.Model.Classes
	chance := func(class int) string {
		return names[class] + " (" + state.Percent(float64(s.Probabilities[class]), 1) + ")"
	}
	what := "Your drawing"
	if example := p.page.Inspection.Example; example != nil {
		what = example.Title() + ","
	}
	if s.Digit != nil {
		what = "Test " + p.noun() + " " + state.Count(s.Digit.Index+1) + ", labelled " + names[s.Digit.Label] + ","
	}
	return what + " is read as " + chance(s.Guess) + " rather than " + chance(s.Rival) + "."
}

// onPad names what the pad holds.
func (p *inspectPanel) onPad() string {
	if p.page.Inspection.Example != nil {
		return "Your pick"
	}
	return "Your drawing"
}

// why shows which pixels decided the guess.
func (p *inspectPanel) why() ui.UI {
	n := &p.page.Inspection
	s, model := n.Sample, n.Subject.Model
	if s == nil {
		return nil
	}
	figures := []ui.UI{captioned(inspect.Ink(s.Pixels, model.Width), "What it saw")}
	for i, picture := range s.Evidence {
		figures = append(figures, captioned(picture, "Is it "+model.Classes[[...]int{s.Guess, s.Rival}[i]]+"?"))
	}
	key := []ui.UI{signKey("Ink that says yes", "Ink that says no")}
	if model.Network() == nil {
		key[0] = note("A support vector classifier has no layers to trace its guess back through.")
	}
	if n.Lens == state.MistakesLens && s.Digit != nil && n.Drawing() != nil {
		key = append(key, button("pick-drawing", p.onPad(), func() { n.Pick(nil) }))
	}
	return inspectCard("why", "Why "+model.Classes[s.Guess]+"?", p.verdict(), box("why", append(figures, box("why-key", key...))...))
}

// chooser offers other samples, and asks what the drawing was meant to be.
func (p *inspectPanel) chooser() ui.UI {
	const most = 12
	n := &p.page.Inspection
	var meant ui.UI
	if n.Sample.Digit == nil && n.Example == nil {
		var classes []ui.UI
		for class, name := range n.Subject.Model.Classes {
			classes = append(classes, toggle("meant-"+strconv.Itoa(class), name, class == n.Sample.Label, func() { n.Teach(class) }))
		}
		meant = box("meant", note("What did you mean to draw?"), box("switch", classes...).Role("group").Aria("label", "What you meant to draw"))
	} else if n.Drawing() == nil {
		meant = note("Draw under Train to inspect a " + p.noun() + " of your own.")
	}
	return inspectCard("chooser", "Pick a "+p.noun(), "More are behind each cell under Mistakes.", p.picker(most, true), meant)
}

func (p *inspectPanel) layers() ui.UI {
	var layers []ui.UI
	for _, g := range p.page.Inspection.Sample.Activations {
		layers = append(layers, box("inspect-layer", box("", ui.B().Text(g.Title), note(g.Note)), tiles(g)))
	}
	return box("inspect-pair inspect-aside",
		box("inspect-stack", p.chooser(), p.why()),
		inspectCard("activations", "Layer by layer", "What each layer passes on to the next, for this "+p.noun()+".",
			append(layers, signKey("Above zero", "Below zero"))...),
	)
}

func (p *inspectPanel) weights() ui.UI {
	subject := p.page.Inspection.Subject
	if subject.Weights == nil {
		return notice("Drawing the weights…", "A large network takes a moment.")
	}
	ideals, done := subject.Ideals.Gallery(), subject.Ideals.Fraction()
	return box("inspect-stack",
		inspectCard("ideals", ideals.Title+": its idea of each class", ideals.Note, tiles(ideals).Class("ideals"),
			ui.Progress().Max(1).Value(done).Aria("label", "Progress").DataSet("done", done == 1)),
		inspectCard("weights", subject.Weights.Title, subject.Weights.Note, tiles(*subject.Weights).Class("weights"),
			signKey("Positive weight", "Negative weight")),
	)
}
