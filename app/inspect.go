package app

import (
	"strconv"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

func inspectView(page *state.Page) ui.UI {
	page.Inspect()
	return &inspectPanel{page: page, Version: page.Inspection.Version(), HasYours: page.Pad.Model(state.Yours) != nil}
}

// inspectPanel is the Inspect view. Its exported fields tell go-app when to redraw it.
type inspectPanel struct {
	ui.Compo
	page     *state.Page
	Version  int
	HasYours bool
}

func (p *inspectPanel) OnMount(ctx ui.Context) { p.OnUpdate(ctx) }

// OnUpdate asks for another redraw while there is work left. Each frame then does a little of it.
func (p *inspectPanel) OnUpdate(ctx ui.Context) {
	if p.page.Inspection.Busy {
		ctx.Update()
	}
}

func (p *inspectPanel) Render() ui.UI {
	n, pad := &p.page.Inspection, &p.page.Pad
	lens := func(lens state.Lens, id, name string) ui.UI {
		return toggle("lens-"+id, name, n.Lens == lens, func() { n.Look(lens) })
	}
	reader := func(reader state.Reader, id, name string) ui.UI {
		return toggle("inspect-"+id, name, pad.Chosen() == reader, func() { pad.Choose(reader) }).Disabled(pad.Model(reader) == nil)
	}
	// Each lens has a place of its own, so that go-app does not patch one into the next.
	places := make([]ui.UI, state.StepLens+1)
	for i := range places {
		places[i] = ui.Span().Hidden(true)
	}
	places[n.Lens] = p.lens()
	return box("inspect",
		box("inspect-bar",
			box("switch", lens(state.MistakesLens, "mistakes", "Mistakes"), lens(state.LayersLens, "layers", "Layers"),
				lens(state.WeightsLens, "weights", "Weights"), lens(state.StepLens, "step", "One step"),
			).Role("group").Aria("label", "What to look at"),
			p.about(),
			box("switch", reader(state.Starter, "starter", "Starter"), reader(state.Yours, "yours", "Your model")).
				Role("group").Aria("label", "Model to inspect"),
		),
		box("", places...),
	).DataSet("testid", "inspect").DataSet("busy", strconv.FormatBool(n.Busy))
}

// about names the model, and says so if training has moved on from it.
func (p *inspectPanel) about() ui.UI {
	n := &p.page.Inspection
	model := n.Subject.Model
	text := "A support vector classifier"
	if network := model.Network(); network != nil {
		text = "Layers " + strings.ReplaceAll(model.Recipe.Layers, ",", ", ") + " · " + state.Count(network.Plan().Parameters()) + " parameters"
	}
	var update ui.UI
	if n.Held() {
		text = "Training goes on. These earlier weights are held still until it pauses or ends."
		update = button("inspect-refresh", "Update", n.Refresh).Disabled(!n.Behind())
	}
	return box("inspect-about", note(text).DataSet("testid", "inspect-model"), update)
}

func (p *inspectPanel) lens() ui.UI {
	n := &p.page.Inspection
	switch {
	case n.Lens == state.MistakesLens:
		return p.mistakes()
	case n.Subject.Model.Network() == nil:
		return notice("A support vector classifier has no layers",
			"It compares a picture with the training samples that it kept, and lets pairs of classes vote. "+
				"So there are no weights to draw, no activations and no gradient steps. Its mistakes can still be inspected.")
	case n.Lens == state.WeightsLens:
		return p.weights()
	case n.Lens == state.StepLens && !n.Subject.CanStep():
		return notice("This network is too large to step through", "The limit is "+state.Count(state.MostStepParameters)+" parameters.")
	case n.Sample == nil:
		return p.waiting()
	case n.Lens == state.LayersLens:
		return p.layers()
	default:
		return p.step()
	}
}

// noun is the word for one of the subject's samples.
func (p *inspectPanel) noun() string { return p.page.Inspection.Subject.Model.Noun() }

// waiting says why there are no test digits yet.
func (p *inspectPanel) waiting() ui.UI {
	const meanwhile = " Your own drawing can be inspected without them: make one under Train."
	n, data := &p.page.Inspection, p.page.Data
	switch {
	case data.Phase == state.DataUnasked:
		return notice("The test samples have not been loaded", "They come with the training data."+meanwhile,
			button("inspect-load", "Load the data", p.page.LoadData))
	case data.Phase == state.DataFailed:
		return notice("The test samples did not load", data.Problem, button("inspect-load", "Retry", p.page.LoadData))
	case data.Phase == state.DataLoading:
		return notice("Loading the test samples", "They come with the training data.", ui.Progress().Max(1).Value(data.Fraction).Aria("label", "Loading"))
	case n.Subject.Problem != "":
		return notice("This model cannot be scored on the loaded data", n.Subject.Problem, box("row",
			button("inspect-data", "Open other data", func() { show(p.page, state.DataView) }), button("inspect-retry", "Retry", n.Refresh),
		))
	default:
		return notice("Reading the test samples…", "The model is answering every one of them.")
	}
}

func box(class string, body ...ui.UI) ui.HTMLDiv { return ui.Div().Class(class).Body(body...) }

func note(text string) ui.HTMLP { return ui.P().Class("help").Text(text) }

func toggle(id, label string, on bool, press func()) ui.HTMLButton {
	return button(id, label, press).Aria("pressed", on)
}

func inspectCard(id, title, about string, body ...ui.UI) ui.UI {
	head := box("inspect-head", ui.H2().Text(title), note(about))
	return ui.Section().Class("card").DataSet("testid", id).Aria("label", title).Body(append([]ui.UI{head}, body...)...)
}

func notice(title, text string, more ...ui.UI) ui.UI {
	return box("inspect-notice", inspectCard("inspect-notice", title, text, more...)).Role("status")
}
