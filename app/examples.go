package app

import (
	"strconv"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/state"
)

// examplePicker lies over the pad, and offers samples to read in place of a drawing.
type examplePicker struct {
	ui.Compo
	page   *state.Page
	Picked *state.Example
}

func (c *examplePicker) Render() ui.UI {
	examples := c.page.Examples()
	var choices []ui.UI
	for i, example := range examples.All {
		id := "example-" + strconv.Itoa(i)
		choices = append(choices, ui.Label().Title(example.Title()).DataSet("testid", id).Body(
			ui.Input().Type("radio").Name("example").Aria("label", example.Title()).Checked(example == c.page.Pad.Example()).
				OnChange(func(ui.Context, ui.Event) { c.page.Pad.Pick(examples.All[i]) }, ui.EventScope(id)),
			pixels(inspect.Ink(example.Pixels, example.Width)), ui.Span().Aria("hidden", true).Text(example.Label),
		))
	}
	return box("examples", choices...).DataSet("testid", "examples").Role("radiogroup").
		Aria("label", "Sample to read").Aria("describedby", "pad-help")
}

func (c *padCard) toggleExamples() {
	if pad := &c.page.Pad; pad.Example() != nil {
		pad.Pick(nil)
	} else {
		pad.Pick(c.page.Examples().All[0])
		c.context.Defer(func(ui.Context) { focus("example-0") })
	}
}
