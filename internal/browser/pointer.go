package browser

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a position in a unit square, or on the screen.
type Point struct{ X, Y float64 }

// Device is a kind of pointer.
type Device string

// The pointers that the pad takes.
const (
	Mouse Device = "mouse"
	Touch Device = "touch"
	Pen   Device = "pen"
)

// Seven returns the stroke of a 7 in a square of the pad; corner and size are fractions of the pad's side.
func Seven(corner Point, size float64) []Point {
	return Line(corner, size, Point{0.15, 0.06}, Point{0.5, 0.05}, Point{0.85, 0.02}, Point{0.58, 0.48}, Point{0.4, 1})
}

// Line returns a stroke, in small steps, through points of a square of the pad.
func Line(corner Point, size float64, through ...Point) []Point {
	const steps = 4
	var stroke []Point
	for i, to := range through {
		from := through[max(i-1, 0)]
		for step := 1.0; step <= steps; step++ {
			stroke = append(stroke, Point{
				corner.X + size*(from.X+(to.X-from.X)*step/steps),
				corner.Y + size*(from.Y+(to.Y-from.Y)*step/steps),
			})
		}
	}
	return stroke[steps-1:]
}

type box struct{ X, Y, Width, Height float64 }

func (t *Tab) reveal(id string) box {
	return Eval[box](t, `%s.scrollIntoView({block: "nearest"}), (({x, y, width, height}) =>
		({X: x, Y: y, Width: width, Height: height}))(%[1]s.getBoundingClientRect())`, Element(id))
}

// Click presses the element with a test id, once it is enabled, with the mouse. A redraw may move
// the element while the mouse is on its way, so a click that lands elsewhere is swallowed and made again.
func (t *Tab) Click(id string) {
	const attempts = 20
	for range attempts {
		t.Wait(fmt.Sprintf("%s && !%[1]s.disabled", Element(id)))
		Eval[bool](t, guardClick, Element(id))
		b := t.reveal(id)
		Run(t, chromedp.MouseClickXY(b.X+b.Width/2, b.Y+b.Height/2))
		if Eval[bool](t, `window.endClickGuard?.() ?? true`) { // it is gone if the click led to another page
			return
		}
	}
	t.must(fmt.Errorf("%s cannot be clicked: something covers it, or it keeps moving", id))
}

// guardClick keeps the mouse from all but one element, until endClickGuard says whether that was clicked.
const guardClick = `(() => {
	const guard = new AbortController();
	let landed = false;
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(type, (event) => {
			if (landed || !event.isTrusted) return;
			if (%s?.contains(event.target)) {
				landed = type == "click";
			} else {
				event.preventDefault();
				event.stopImmediatePropagation();
			}
		}, { capture: true, signal: guard.signal });
	}
	window.endClickGuard = () => (guard.abort(), landed);
	return true;
})()`

// Draw makes one stroke on the pad with real input events.
func (t *Tab) Draw(device Device, stroke []Point) { t.Hold(device, stroke)() }

// Hold is Draw without the end: the pointer stays down until lift is called.
func (t *Tab) Hold(device Device, stroke []Point) (lift func()) {
	pad := t.reveal("pad")
	send := func(at Point, mouse input.DispatchMouseEventType, touch input.DispatchTouchEventType) {
		x, y := pad.X+at.X*pad.Width, pad.Y+at.Y*pad.Height
		down := mouse != input.DispatchMouseEventTypeMouseReleased
		if device == Touch {
			event := input.DispatchTouchEventParams{Type: touch, TouchPoints: []*input.TouchPoint{}}
			if down {
				event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: x, Y: y})
			}
			Call(t, input.DispatchTouchEvent, event)
			return
		}
		event := input.DispatchMouseEventParams{
			Type: mouse, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1,
			PointerType: input.DispatchMouseEventPointerType(device),
		}
		if down {
			event.Buttons, event.Force = 1, 0.5
		}
		Call(t, input.DispatchMouseEvent, event)
	}
	send(stroke[0], input.DispatchMouseEventTypeMousePressed, input.DispatchTouchEventTypeTouchStart)
	for _, at := range stroke[1:] {
		send(at, input.DispatchMouseEventTypeMouseMoved, input.DispatchTouchEventTypeTouchMove)
	}
	return func() {
		send(stroke[len(stroke)-1], input.DispatchMouseEventTypeMouseReleased, input.DispatchTouchEventTypeTouchEnd)
	}
}

// ClickToChange clicks, and waits until the status has left the state or the run that it was in, however briefly.
func (t *Tab) ClickToChange(id string) {
	Eval[bool](t, watchStatus, Element("status"))
	t.Click(id)
	t.Wait("window.statusChanged")
}

const watchStatus = `window.statusChanged = false, new MutationObserver((_, observer) => {
	window.statusChanged = true;
	observer.disconnect();
}).observe(%s, { attributeFilter: ["data-state", "data-run"] }), true`

// Train presses Train, and waits until that run is done.
func (t *Tab) Train() {
	t.ClickToChange("train")
	t.WaitState("done")
}
