package app

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn"
)

// diagram shows the network from input to output, and edits its hidden layers in place.
type diagram struct {
	ui.Compo
	page    *state.Page
	Diagram state.Diagram

	context ui.Context
}

func (c *diagram) OnMount(ctx ui.Context) { c.context = ctx }

func (c *diagram) Render() ui.UI {
	d := c.Diagram
	card := ui.Section().Class("card diagram").DataSet("testid", "diagram").Aria("labelledby", "diagram-title")
	head := func(title, about string) ui.UI {
		return ui.Div().Class("card-head").Body(ui.H2().ID("diagram-title").Text(title), help("diagram-help", about))
	}
	if d.Input.Size() == 0 {
		return card.Body(head("No layers", svmAbout))
	}

	layers := []ui.UI{c.tile("Input", state.DiagramLayer{Out: d.Input}, layerNote("The picture’s pixels.")).Class("end")}
	for i, layer := range d.Hidden {
		layers = append(layers, c.hidden(i, layer))
	}
	layers = append(layers, c.tile("Output", d.Output, layerNote("One unit for each class.")).Class("end"))

	total := ui.P().Class("total help").DataSet("testid", "parameters")
	if d.Parameters > 0 {
		total.Body(ui.B().Text(state.Count(d.Parameters)), ui.Text(" parameters, and "+state.Count(d.Multiplies)+" multiplications a picture"))
	}
	return card.Body(
		head("Layers", "Under each is the shape of what it passes on, and how many numbers it learns."),
		ui.Ol().Class("layers").Body(layers...),
		problem("diagram-problem", d.Problem),
		ui.Div().Class("row adders").Body(
			c.adder("add-conv", state.ConvLayer, "Filters that slide over the picture, looking for strokes"),
			c.adder("add-pool", state.PoolLayer, "Halves the picture"),
			c.adder("add-dense", state.DenseLayer, "Units that each weigh everything before them"),
			total,
		),
	)
}

func (c *diagram) adder(id string, kind state.LayerKind, about string) ui.UI {
	return button(id, "+ "+string(kind), func() { c.page.AddLayer(kind) }).Title(about).
		Aria("label", "Add a layer: "+string(kind)).Disabled(!c.Diagram.CanAdd())
}

func layerID(i int) string { return "layer-" + strconv.Itoa(i+1) }

func layerNote(text string) ui.UI { return ui.P().Class("help layer-note").Text(text) }

func (c *diagram) hidden(i int, layer state.DiagramLayer) ui.UI {
	id, name := layerID(i), "layer "+strconv.Itoa(i+1)
	number := func(part, label, text string, take func(int, string)) ui.UI {
		return ui.Div().Class("layer-number").Body(
			textInput(id+"-"+part, text, layer.Problem != "", func(text string) { take(i, text) }).
				Attr("inputmode", "numeric").Aria("label", label+" of "+name),
			ui.Span().Class("help").Aria("hidden", true).Text(label),
		)
	}
	numbers := ui.Div().Class("layer-numbers")
	switch layer.Kind {
	case state.DenseLayer:
		numbers.Body(number("count", "units", layer.Count, c.page.TypeLayerCount))
	case state.ConvLayer:
		numbers.Body(number("count", "filters", layer.Count, c.page.TypeLayerCount), number("size", "side", layer.Size, c.page.TypeLayerSize))
	case state.PoolLayer:
		numbers.Body(layerNote("Keeps the largest of each 2×2."))
	case state.OtherLayer:
		numbers.Body(layerNote(layer.Other.String()))
	}
	tool := func(part, label string, press func()) ui.HTMLButton {
		return button(id+"-"+part, "", press).Class(part).Title(label).Aria("label", label)
	}
	move := func(part string, to int) ui.UI {
		return tool(part, "Move "+name+" "+part, func() {
			c.page.MoveLayer(i, to)
			c.context.Defer(func(ui.Context) { // the keyboard follows the layer
				focus(layerID(to) + "-remove")
				focus(layerID(to) + "-" + part)
			})
		}).Disabled(to < 0 || to >= len(c.Diagram.Hidden))
	}
	return c.tile(string(layer.Kind), layer,
		numbers,
		problem(id+"-problem", layer.Problem),
		ui.Div().Class("layer-tools").Body(
			move("earlier", i-1), move("later", i+1), tool("remove", "Remove "+name, func() { c.page.RemoveLayer(i) }),
		),
	).DataSet("testid", id).DataSet("invalid", layer.Problem != "")
}

func (c *diagram) tile(title string, layer state.DiagramLayer, controls ...ui.UI) ui.HTMLLi {
	shape, learns, share := "?", "", 0.0
	if layer.Out.Size() > 0 {
		shape = layer.Out.String()
	}
	if layer.Parameters > 0 {
		learns = state.Count(layer.Parameters) + " parameters"
		if c.Diagram.Parameters > 0 {
			share = float64(layer.Parameters) / float64(c.Diagram.Parameters)
		}
	}
	return ui.Li().Class("layer").Body(append([]ui.UI{
		ui.B().Class("layer-title").Text(title),
		ui.Raw(shapeSVG(layer.Out)),
		ui.Div().Class("layer-facts").Body(
			ui.B().Text(shape), ui.Span().Class("help").Text(learns),
			ui.Progress().Max(1).Value(share).Aria("hidden", true).DataSet("none", share == 0),
		),
	}, controls...)...)
}

// shapeSVG draws a picture's channels as a stack of sheets, and units as dots. Each doubling adds a sheet or a column.
func shapeSVG(shape nn.Shape) string {
	const middle = 42
	var svg strings.Builder
	svg.WriteString(`<svg class="shape" viewBox="0 0 84 84" aria-hidden="true">`)
	doublings := bits.Len(uint(shape.Channels))
	switch {
	case shape.Size() == 0:
		svg.WriteString(`<rect class="unknown" x="22" y="22" width="40" height="40" rx="6"/>`)
	case shape.Height > 1:
		const offset = 4
		sheets, side := min(doublings, 7), 10+min(shape.Height, 28)*5/3
		corner := middle - (side+(sheets-1)*offset)/2
		for i := range sheets {
			fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%d" height="%[3]d" rx="3"/>`, corner+(sheets-1-i)*offset, corner+i*offset, side)
		}
	default:
		const pitch = 8
		rows, columns := min(shape.Channels, 10), max(1, min(doublings-4, 9))
		for i := range rows * columns {
			fmt.Fprintf(&svg, `<circle cx="%d" cy="%d" r="3"/>`, middle+(2*(i/rows)+1-columns)*pitch/2, middle+(2*(i%rows)+1-rows)*pitch/2)
		}
	}
	svg.WriteString(`</svg>`)
	return svg.String()
}
