package app

import (
	"fmt"
	"strconv"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/state"
)

// trainCard is the right half of the first screen: the controls, the status and the curves.
type trainCard struct{ page *state.Page }

func (c trainCard) render() ui.UI {
	page := c.page
	adaptation, problem := page.RecipeNote()
	pauseLabel := "Pause"
	if page.Run != nil && page.Run.Phase == state.Paused {
		pauseLabel = "Resume"
	}
	return ui.Section().Class("card train").Aria("labelledby", "train-title").Body(
		ui.Div().Class("card-head").Body(
			ui.H2().ID("train-title").Text("Train your own"),
			help("train-help", "Pick a preset and press Train.").Hidden(!page.Data.BuiltIn()),
			button("data-name", "", func() { show(page, state.DataView) }).Class("data-name").Title("See or change the data").
				Body(ui.Text("Data: "), ui.B().Text(state.DataName(page.Data.Identity))),
			c.download(),
		),
		ui.Div().Class("row controls").Body(
			&presetMenu{page: page, Recipe: page.Recipe, Locked: page.CanStop()},
			button("train", "Train", page.Train).Class("primary").Aria("describedby", "train-help").Disabled(!page.CanTrain()),
			button("pause", pauseLabel, page.TogglePause).Disabled(!page.Run.Active()),
			button("stop", "Stop", page.Stop).Disabled(!page.CanStop()),
		),
		&recipeSummary{Recipe: page.Adapted(page.Recipe), Note: adaptation, Problem: problem, Link: page.LinkNotice()},
		c.status(),
		c.learning(),
	)
}

// learning shows how the latest run went, or before any run how the recipe's will look.
func (c trainCard) learning() ui.UI {
	run := c.page.Run
	if run == nil {
		run = &state.Run{Recipe: c.page.Adapted(c.page.Recipe), Data: c.page.Data.Identity}
	}
	if !run.Recipe.Uses("epochs") {
		return &pairGrid{Classes: run.Data.Classes, Fitted: run.Progress.Samples}
	}
	rate := &rateControl{page: c.page, Rate: c.page.Recipe.Rate}
	if run.Active() {
		rate.Rate, rate.Live = run.Rate(), true
	}
	return ui.Div().Class("learning").Body(
		curves(run), rate, &epochTable{page: c.page, Run: run.ID, Ended: len(run.Progress.Ended)},
	)
}

func (c trainCard) status() ui.UI {
	status := c.page.Status()
	box := ui.Div().Class("status").DataSet("testid", "status").DataSet("state", string(status.Phase))
	if run := c.page.Run; run != nil {
		box.DataSet("run", run.ID)
	}
	if result := status.Result; result != nil {
		box.DataSet("fingerprint", result.Fingerprint)
		if result.Test != nil {
			box.DataSet("accuracy", strconv.FormatFloat(result.Test.Accuracy(), 'f', -1, 64))
		}
	}
	return box.Body(
		ui.Div().Class("status-text").Body(
			ui.P().Class("headline").Text(status.Headline),
			ui.P().Class("detail").Text(status.Detail),
			ui.If(status.Note != "", func() ui.UI { return ui.P().Class("detail note").DataSet("testid", "note").Text(status.Note) }),
		),
		announce(status),
		ui.Progress().Max(1).Value(status.Fraction).Aria("label", "Progress"),
		ui.If(status.Offer != "", func() ui.UI { return button("load", status.Offer, c.page.LoadData) }),
		ui.If(status.Scoring != "", func() ui.UI { return ui.P().Class("detail score-note").TabIndex(0).Text(status.Scoring) }),
	)
}

// announce tells a screen reader when work starts, pauses and ends, and not of every epoch or run between.
func announce(status state.Status) ui.UI {
	if status.Phase == state.Training {
		status.Headline = "Training"
	}
	if status.Phase == state.Failed {
		status.Headline += ". " + status.Detail
	}
	return ui.P().Class("spoken").Role("status").Text(status.Headline)
}

// download leads to what can be done with the visitor's model. It is always there, so that nothing moves when a run ends.
func (c trainCard) download() ui.UI {
	label := "Download model"
	if c.page.Data.Unlabelled != nil {
		label = "Submission"
	}
	return button("take-model", label, func() {
		c.page.Pad.Choose(state.Yours)
		show(c.page, state.ModelView)
	}).Class("take-model").Title("Download your model, or make a Kaggle submission with it").Disabled(c.page.Finished(state.Yours) == nil)
}

func curves(run *state.Run) ui.UI {
	progress, marks := run.Progress, run.RateMarks()
	loss, accuracy := chart.Curves(run.EpochsToPlot(), progress.Points, progress.Ended)
	var lossNow, accuracyNow string
	if n := len(progress.Points); n > 0 {
		lossNow, accuracyNow = fmt.Sprintf("%.3f", progress.Points[n-1].Loss), state.Percent(progress.Points[n-1].Accuracy, 1)
	}
	return ui.Div().Class("curves").Body(
		figure(loss, marks, "how wrong it is", lossNow),
		figure(accuracy, marks, "how often it is right", accuracyNow),
	)
}

func figure(c chart.Chart, marks []chart.Mark, meaning, latest string) ui.UI {
	return ui.Figure().Body(
		ui.FigCaption().Body(ui.B().Text(c.Title), ui.Span().Class("help").Text(meaning), ui.Span().Class("latest").Text(latest)),
		&plotView{ID: strings.ToLower(c.Title), Title: c.Title, SVG: func() string { return c.MarkedSVG(marks) }, Table: c.Table},
	)
}

// epochTable has a line for each ended epoch. Its exported fields tell go-app when to redraw it.
type epochTable struct {
	ui.Compo
	page       *state.Page
	Run, Ended int
}

func (t *epochTable) Render() ui.UI {
	const mostLines = 200 // keeps a redraw short, however long the run
	var rows []ui.UI
	for _, line := range t.page.Run.EpochLines(mostLines) {
		rows = append(rows, ui.Tr().Body(
			ui.Td().Text(line.Epoch), ui.Td().Text(line.Loss), ui.Td().Text(line.Accuracy),
			ui.Td().Text(line.Validation), ui.Td().Text(line.Speed),
		))
	}
	if rows == nil {
		rows = append(rows, ui.Tr().Body(ui.Td().Class("help").ColSpan(5).Text("An epoch is one pass over the training data. Each gets a line here.")))
	}
	heading := func(text, class string) ui.UI { return ui.Th().Scope("col").Class(class).Text(text) }
	return ui.Div().Class("epochs").DataSet("testid", "epochs").TabIndex(0).Role("group").Aria("label", "Epochs").Body(
		ui.Table().Body(
			ui.THead().Body(ui.Tr().Body(
				heading("Epoch", ""), heading("Loss", ""), heading("Training", "key-line"),
				heading("Validation", "key-dot"), heading("Samples/s", ""),
			)),
			ui.TBody().Body(rows...),
		),
	)
}
