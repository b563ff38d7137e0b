package app

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// padCard is the left half of the first screen. go-app renders its frame and controls. What follows the
// pointer is painted straight into the DOM, because go-app redraws on a timer and would miss the frame.
type padCard struct {
	ui.Compo
	page     *state.Page
	Version  int  // of the pad: tells go-app when to redraw
	Learning bool // a run is in progress
	Edition  int  // of the visitor's set
	Teaching bool // its card is open
	Examples bool // are on offer

	context ui.Context
	said    string // to a screen reader
	saidAt  int    // the pad's edits by then
	canvas  *inkCanvas
	readout *readout
	placed  int // the link's drawing that the canvas shows
	drawing bool
	pointer int // the one that is drawing; a resting palm or second finger is ignored
}

func padView(page *state.Page) ui.UI {
	set := &page.Handwriting
	if page.Pad.Example() != nil {
		page.Examples()
	}
	return &padCard{page: page, Version: page.Pad.Version(), Learning: page.Run.Active(), Edition: set.Edition(), Teaching: set.Open, Examples: page.OffersExamples()}
}

func (c *padCard) OnMount(ctx ui.Context) {
	c.context = ctx
	c.canvas, c.readout = newInkCanvas(c.JSValue()), newReadout(c.JSValue())
	c.repaint()
}

func (c *padCard) OnUpdate(ui.Context) {
	if c.readout != nil && c.placed != c.page.Pad.Placed() {
		c.repaint()
	} else if c.readout != nil {
		c.readout.paint(c.page)
	}
}

func (c *padCard) OnResize(ui.Context) { c.repaint() }

func (c *padCard) Render() ui.UI {
	pad, set := &c.page.Pad, &c.page.Handwriting
	title, how := pad.Invitation()
	padLabel := "Drawing pad."
	if c.Examples {
		padLabel += " Without a pointer, use Samples."
	}
	var picker ui.UI
	if example := pad.Example(); example != nil {
		title, how, picker = "Pick a sample", c.page.Examples().About, &examplePicker{page: c.page, Picked: example}
	}
	return ui.Section().Class("card draw").Aria("labelledby", "draw-title").Body(
		ui.Div().Class("card-head").Body(
			ui.H2().ID("draw-title").Text(title),
			help("pad-help", how),
		),
		ui.Div().Class("easel").Body(
			ui.Div().Class("pad-column").Body(
				ui.Div().Class("pad").DataSet("empty", pad.Empty()).Body(
					ui.Canvas().DataSet("testid", "pad").Role("img").Aria("label", padLabel).Aria("describedby", "pad-help").
						On("pointerdown", c.press).On("pointermove", c.move).On("pointerup", c.lift).On("pointercancel", c.lift),
					box("boxes").DataSet("testid", "boxes").Aria("hidden", true),
					picker,
				),
				ui.Div().Class("row").Body(
					button("undo", "Undo", c.edit(pad.Undo)).Title("Take back the last stroke").Disabled(!pad.CanUndo()),
					button("clear", "Clear", c.edit(pad.Clear)).Title("Wipe the pad"),
					button("samples", "Samples", c.edit(c.toggleExamples)).Title("Pick a test sample in place of drawing").Aria("expanded", picker != nil).
						Hidden(picker == nil && !c.Examples),
					button("teach", "Teach it", c.toggleTeaching).Title("See the digits that you named, and have it learn them").
						Aria("expanded", set.Open).DataSet("samples", len(set.Samples())).Hidden(!set.Open && !pad.Teachable()),
				),
			),
			c.answer(),
		),
		ui.Div().Class("readers").Role("group").Aria("label", "Model that answers").Aria("describedby", "readers-help").Body(
			c.reader(state.Starter, "starter", "Starter", c.page.StarterWords()),
			c.reader(state.Yours, "yours", "Your model", c.yoursNote()),
		),
		help("readers-help", pad.ReadersHelp()),
		ui.P().Class("spoken").DataSet("testid", "spoken").Role("status").Text(c.spoken()),
	)
}

// answer renders the elements that readout fills.
func (c *padCard) answer() ui.UI {
	var bars []ui.UI
	pad := &c.page.Pad
	for row := range state.MostBars {
		digit := strconv.Itoa(row)
		bar := button("correct-"+digit, "", func() { c.page.Correct(row) }).Disabled(pad.Empty() || !pad.Teachable() || pad.Example() != nil)
		if pad.Teachable() {
			bar.Title("Keep this drawing as your " + digit)
		}
		bars = append(bars, ui.Li().Body(bar.Body(
			ui.B().Text(digit), ui.Span().Class("track").Body(ui.Span().Class("fill")), ui.Span().Class("chance"),
		)))
	}
	model, hint := pad.Answering(), "Wrong? Tap the right digit."
	if example := pad.Example(); example != nil {
		hint = "Its true label is " + example.Label
	} else if classes := len(model.Classes); classes > state.MostBars {
		hint = "The likeliest of " + strconv.Itoa(classes) + " classes"
	} else if !pad.Teachable() {
		hint = "The chance of each class"
	}
	size := strconv.Itoa(model.Height) + " by " + strconv.Itoa(model.Width)
	return ui.Div().Class("answer").Body(
		ui.Div().Class("verdict").Body(
			ui.Figure().Body(ui.Div().Class("guess").DataSet("testid", "guess"), ui.FigCaption().Class("help")),
			ui.Figure().Body(
				ui.Canvas().Class("input").DataSet("testid", "input").
					Role("img").Aria("label", "The drawing as the network receives it, "+size+" pixels"),
				ui.FigCaption().Class("help").Text("What it sees"),
			),
		),
		ui.P().Class("remark").DataSet("testid", "remark").Body(ui.B(), ui.Span().Class("help").Text(hint)),
		ui.Ol().Class("bars").DataSet("testid", "bars").DataSet("words", areWords(model.Classes)).Aria("label", "Probability of each class").Body(bars...),
	)
}

func (c *padCard) reader(reader state.Reader, id, name, note string) ui.UI {
	pad := &c.page.Pad
	if pad.Taught(reader) {
		note = "Taught by you"
	}
	return button(id, "", func() { pad.Choose(reader) }).Class("reader").
		Aria("pressed", pad.Chosen() == reader).Disabled(pad.Model(reader) == nil).Body(
		ui.Span().Class("reader-digit"),
		ui.Span().Class("reader-name").Body(ui.B().Text(name), ui.Span().Class("help").Text(note)),
		ui.Span().Class("reader-chance"),
	)
}

func (c *padCard) yoursNote() string {
	model := c.page.Pad.Model(state.Yours)
	switch {
	case c.Learning && c.page.Run.Recipe.Uses("epochs"):
		return "Learning now"
	case model == nil:
		return "Untrained"
	case !model.MNIST && model.TrainedOn != "":
		return model.TrainedOn
	default:
		return model.Recipe.Preset + ", seed " + model.Recipe.Get("seed")
	}
}

// spoken is the guess for a screen reader, once the hand has come to rest. It does not follow the weights during a run.
func (c *padCard) spoken() string {
	if pad := &c.page.Pad; c.drawing {
		c.said, c.saidAt = "", -1
	} else if !c.Learning || c.saidAt != pad.Edits() {
		c.said, c.saidAt = pad.Spoken(), pad.Edits()
	}
	return c.said
}

func (c *padCard) toggleTeaching() {
	c.page.Handwriting.Open = !c.page.Handwriting.Open
	c.page.Handwriting.Asked = c.page.Handwriting.Open
}

func (c *padCard) edit(change func()) func() {
	return func() {
		change()
		c.drawing = false
		c.repaint()
		c.page.SyncWatch()
	}
}

func (c *padCard) repaint() {
	c.placed = c.page.Pad.Placed()
	c.canvas.redraw(c.page.Pad.Drawing())
	c.readout.paint(c.page)
}

func (c *padCard) press(_ ui.Context, event ui.Event) {
	if event.Get("button").Int() != 0 || !event.Get("isPrimary").Bool() {
		return
	}
	if c.drawing && event.Get("pointerType").String() == "touch" {
		return
	}
	c.drawing, c.pointer = true, event.Get("pointerId").Int()
	c.canvas.capture(c.pointer)
	c.page.Pad.Begin(c.canvas.point(event))
	c.repaint()
	c.page.SyncWatch()
}

func (c *padCard) move(ctx ui.Context, event ui.Event) {
	ctx.PreventUpdate()
	if !c.drawing || event.Get("pointerId").Int() != c.pointer {
		return
	}
	if added := c.page.Pad.Extend(c.canvas.points(event)...); added != nil {
		c.canvas.trace(added)
		c.readout.paint(c.page)
	}
}

func (c *padCard) lift(_ ui.Context, event ui.Event) {
	if event.Get("pointerId").Int() == c.pointer && c.drawing {
		if c.drawing = false; c.page.Pad.End() {
			c.repaint()
		}
	}
}
