package app

import (
	"fmt"
	"math"
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/nn/ink"
)

// inkCanvas shows strokes. It is for the eye only: the models read the strokes themselves.
type inkCanvas struct {
	element, context ui.Value
	left, top, side  float64 // on the screen, when the stroke began
}

func newInkCanvas(card ui.Value) *inkCanvas {
	element := card.Call("querySelector", "[data-testid=pad]")
	return &inkCanvas{element: element, context: element.Call("getContext", "2d")}
}

// capture keeps a pointer's events coming when it leaves the pad.
func (c *inkCanvas) capture(pointer int) {
	box := c.element.Call("getBoundingClientRect")
	c.left, c.top, c.side = box.Get("left").Float(), box.Get("top").Float(), box.Get("width").Float()
	defer func() { _ = recover() }() // throws if the pointer has already gone, and then there is nothing to keep
	c.element.Call("setPointerCapture", pointer)
}

// point returns where an event happened, held to the pad so that the models read only ink that shows.
func (c *inkCanvas) point(event ui.Value) ink.Point {
	return ink.Point{
		X: max(0, min(1, (event.Get("clientX").Float()-c.left)/c.side)),
		Y: max(0, min(1, (event.Get("clientY").Float()-c.top)/c.side)),
	}
}

// points returns the path of a move, with the positions that the browser merged into one event.
func (c *inkCanvas) points(event ui.Value) []ink.Point {
	var points []ink.Point
	if event.Get("getCoalescedEvents").Truthy() {
		merged := event.Call("getCoalescedEvents")
		for i := range merged.Length() {
			points = append(points, c.point(merged.Index(i)))
		}
	}
	return append(points, c.point(event))
}

// redraw fits the canvas to the screen's pixels, which also wipes it, and draws every stroke.
func (c *inkCanvas) redraw(drawing ink.Drawing) {
	pixels := math.Round(c.element.Get("clientWidth").Float() * ui.Window().Get("devicePixelRatio").Float())
	c.element.Set("width", pixels)
	c.element.Set("height", pixels)
	c.context.Call("scale", pixels/pathUnits, pixels/pathUnits)
	c.context.Set("lineWidth", 0.03*pathUnits)
	c.context.Set("lineCap", "round")
	c.context.Set("lineJoin", "round")
	c.context.Set("strokeStyle", "#fff")
	for _, stroke := range drawing {
		c.trace(stroke)
	}
}

const pathUnits = 2000 // across the pad

// trace draws a stroke as one path, since each call into JavaScript is slow.
func (c *inkCanvas) trace(stroke ink.Stroke) {
	var path strings.Builder
	path.WriteString("M")
	for _, point := range stroke {
		fmt.Fprintf(&path, "%d %d ", int(point.X*pathUnits), int(point.Y*pathUnits))
	}
	path.WriteString("h.1") // so that a tap leaves a dot
	c.context.Call("stroke", ui.Window().Get("Path2D").New(path.String()))
}
