package app

import (
	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
)

// rateControl changes the rate of the run in progress. It keeps its place between runs, so that nothing jumps.
type rateControl struct {
	ui.Compo
	page *state.Page
	Rate float64
	Live bool

	text, problem string
	editing       bool // text is the visitor's, and not yet sent
}

func (c *rateControl) Render() ui.UI {
	if !c.Live {
		c.editing, c.problem = false, ""
	}
	if !c.editing {
		c.text = state.RateText(c.Rate)
	}
	note := help("rate-help", "Change it while a run is under way.")
	if c.problem != "" {
		note = help("rate-help", c.problem).Class("problem")
	} else if c.Live {
		note = help("rate-help", "Changes are marked, and go into the link.")
	}
	scale := func(id, label, title string, factor float64) ui.UI {
		return button(id, label, func() { c.send(state.RateText(c.Rate * factor)) }).Title(title).Aria("label", label+": "+title).Disabled(!c.Live)
	}
	return ui.Div().Class("row rate").Body(
		ui.B().ID("rate-name").Text("Rate"),
		textInput("rate", c.text, c.problem != "", func(text string) { c.text, c.editing = text, true }).
			Aria("labelledby", "rate-name").Aria("describedby", "rate-help").Disabled(!c.Live).OnKeyDown(c.key),
		button("rate-set", "Set", func() { c.send(c.text) }).Disabled(!c.Live),
		scale("rate-halve", "÷2", "Halve the rate", 0.5),
		scale("rate-double", "×2", "Double the rate", 2),
		note.DataSet("testid", "rate-note").Aria("live", "polite"),
	)
}

func (c *rateControl) key(_ ui.Context, event ui.Event) {
	if event.Get("key").String() == "Enter" {
		c.send(c.text)
	}
}

func (c *rateControl) send(text string) {
	c.problem = c.page.TypeRate(text)
	c.text, c.editing = text, c.problem != ""
}
