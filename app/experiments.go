package app

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

func experimentsView(page *state.Page) ui.UI {
	lab := &page.Lab
	result := &sweepResult{page: page}
	if lab.Batch != nil {
		result.FirstRun, result.Ended = lab.Batch.Records[0].ID, lab.Batch.Ended
	}
	return ui.Div().Class("view lab").Body(
		&sweepForm{page: page, Recipe: page.Recipe, Data: page.Opening.Version(), Key: lab.Key, Values: lab.Values, Repeats: lab.Repeats, Busy: page.Busy()},
		ui.Section().Class("card lab-result").Aria("label", "Result of the sweep").Body(
			linkNotice(page.LinkNotice()),
			batchStatus(page, lab.Batch, "sweep", state.Status{
				Headline: "What if I change this?", Detail: "Start a sweep, and the plot fills in as its runs end.",
			}),
			result,
		),
		&runTable{page: page, Version: page.History.Version, Busy: page.Busy(), Training: page.CanStop()},
	)
}

// sweepForm starts a classic sweep or the visitor's own. Its exported fields tell go-app when to redraw it.
type sweepForm struct {
	ui.Compo
	page                 *state.Page
	Recipe               recipe.Recipe
	Key, Values, Repeats string
	Data                 int // its version
	Busy                 bool
}

func (f *sweepForm) Render() ui.UI {
	page := f.page
	var classics, keys []ui.UI
	for _, classic := range sweep.Classics() {
		classics = append(classics, button("classic-"+classic.Key, "", func() { f.start(classic.Sweep) }).Class("lab-classic").Disabled(f.Busy).Body(
			ui.B().Text(classic.Name), ui.Span().Class("help").Text(classic.Question),
		))
	}
	for _, key := range recipe.Keys() {
		keys = append(keys, ui.Option().Value(key.Name).Selected(key.Name == f.Key).Text(key.Name))
	}
	field := func(label string, control ui.UI) ui.HTMLLabel {
		return ui.Label().Class("lab-field").Body(ui.Span().Text(label), control)
	}
	input := func(id string, text *string) ui.HTMLInput {
		return ui.Input().Type("text").DataSet("testid", id).Value(*text).Spellcheck(false).Aria("describedby", "sweep-plan").
			OnInput(func(_ ui.Context, e ui.Event) { *text = targetValue(e) }, ui.EventScope(id))
	}
	_, about, ok := page.PlannedSweep()
	return ui.Section().Class("card lab-form").Aria("label", "Start a sweep").Body(
		ui.Div().Class("card-head").Body(
			ui.H2().Text("The classic three"),
			help("classic-help", "From Rashid’s book, one click each."),
		),
		ui.Div().Class("lab-classics").Body(classics...),
		ui.Div().Class("card-head").Body(
			ui.H2().Text("Your own sweep"),
			help("recipe-help", "From "+chart.Describe(f.Recipe, f.Key)+", on "+page.Data.Name+"."),
		),
		ui.Div().Class("lab-fields").Body(
			field("Preset", &presetMenu{page: page, Recipe: f.Recipe, Locked: f.Busy}),
			field("Setting to vary", ui.Select().DataSet("testid", "sweep-key").Aria("describedby", "sweep-key-help").
				OnChange(func(_ ui.Context, e ui.Event) { page.Vary(targetValue(e)) }).Body(keys...)),
			help("sweep-key-help", page.VariedKey().Help),
			field("Values", input("sweep-values", &page.Lab.Values)).Class("lab-values"),
			field("Repeats", input("sweep-repeats", &page.Lab.Repeats).Attr("inputmode", "numeric")),
			help("sweep-plan", about).DataSet("testid", "sweep-plan").DataSet("valid", ok).Aria("live", "polite"),
		),
		button("sweep-start", "Start sweep", func() {
			if plan, _, ok := page.PlannedSweep(); ok {
				f.start(plan)
			}
		}).Class("primary").Disabled(f.Busy || !ok),
	)
}

// start also brings the plot into sight, as on a phone it lies below the form.
func (f *sweepForm) start(plan sweep.Sweep) {
	f.page.StartSweep(plan)
	ui.Window().GetElementByID("sweep-status").Call("scrollIntoView", map[string]any{"block": "center"})
}

func targetValue(e ui.Event) string { return e.Get("target").Get("value").String() }

// sweepResult is the plot of the latest sweep.
type sweepResult struct {
	ui.Compo
	page            *state.Page
	FirstRun, Ended int
}

func (r *sweepResult) Render() ui.UI {
	lab := &r.page.Lab
	if lab.Batch == nil {
		return ui.Div().Class("lab-empty").Body(help("sweep-empty",
			"A sweep trains one recipe again and again, with one setting changed each time. Repeats use new seeds, to show how much of a difference is luck."))
	}
	points := lab.Points()
	return ui.Div().Class("lab-figure").DataSet("testid", "sweep-plot").Body(
		plotFigure("sweep", chart.Sweep(lab.Sweep, points), chart.Wide),
		ui.Div().Class("lab-foot").Body(
			help("sweep-verdict", lab.Verdict(points)).DataSet("testid", "sweep-verdict"),
			savePlot("sweep", func() chart.Plot { return chart.Sweep(lab.Sweep, lab.Points()) }).Disabled(r.Ended == 0),
			button("sweep-csv", "Download CSV", func() { downloadResults("sweep", lab.Batch.Outcomes()) }).Disabled(r.Ended == 0),
		),
	)
}

func savePlot(name string, plot func() chart.Plot) ui.HTMLButton {
	return button(name+"-svg", "Download SVG", func() { download("inkling-"+name+".svg", "image/svg+xml", plot().SVG(chart.Wide)) })
}

// batchStatus shows a batch's progress and a way to cancel it, or the given words before there is one.
func batchStatus(page *state.Page, batch *state.Batch, name string, status state.Status) ui.UI {
	ended := 0
	status.Phase = state.Ready
	if batch != nil {
		status, ended = page.BatchStatus(batch), batch.Ended
	}
	if page.Busy() && !batch.Active() {
		status.Detail = "Something else is training. A new start must wait until it ends."
	}
	return ui.Div().ID(name+"-status").Class("status").DataSet("testid", name+"-status").
		DataSet("state", string(status.Phase)).DataSet("ended", strconv.Itoa(ended)).Body(
		ui.Div().Class("status-text").Body(
			ui.P().Class("headline").Text(status.Headline),
			ui.P().Class("detail").Text(status.Detail),
		),
		announce(status),
		ui.Progress().Max(1).Value(status.Fraction).Aria("label", "Progress"),
		ui.If(batch.Active(), func() ui.UI { return button(name+"-cancel", "Cancel", page.Cancel) }),
	)
}

// tickBox is a check box made of a button, whose state is only ever the page's.
func tickBox(id, label string, ticked bool, toggle func()) ui.HTMLButton {
	return button(id, "", toggle).Class("lab-tick").Role("checkbox").Aria("checked", ticked).Aria("label", label)
}
