package app

import ui "github.com/maxence-charriere/go-app/v10/pkg/app"

func focus(id string) {
	if element := ui.Window().Get("document").Call("querySelector", "[data-testid="+id+"]"); element.Truthy() {
		element.Call("focus")
	}
}

// keepFocus moves the focus to a neighbour when its control is disabled, hidden or removed.
// A browser would drop it, and the visitor would no longer see or hear where they are.
func keepFocus() {
	document := ui.Window().Get("document")
	var path ui.Value // the focused element and its ancestors, which a removed element no longer knows
	callback := func(do func(event ui.Value)) ui.Func {
		return ui.FuncOf(func(_ ui.Value, args []ui.Value) any {
			do(args[0])
			return nil
		})
	}
	document.Call("addEventListener", "focusin", callback(func(event ui.Value) { path = event.Call("composedPath") }))
	document.Call("addEventListener", "pointerdown", callback(func(ui.Value) { path = nil }))
	ui.Window().Get("MutationObserver").New(callback(func(ui.Value) {
		if path == nil {
			return
		}
		if lost := path.Index(0); !lost.Get("isConnected").Bool() || lost.Call("matches", ":disabled, [hidden], [hidden] *").Bool() {
			ancestors := path
			path = nil
			focusNear(lost, ancestors)
		}
	})).Call("observe", document, map[string]any{"subtree": true, "childList": true, "attributeFilter": []any{"disabled", "hidden"}})
}

// focusNear tries the controls after the lost one and then those before it, in ever wider circles.
// Text fields are left out, as they would bring up a phone's keyboard.
func focusNear(lost, ancestors ui.Value) {
	const before, documentAndWindow = 2, 2 // the first is a bit of compareDocumentPosition
	for level := 1; level < ancestors.Length()-documentAndWindow; level++ {
		controls := ancestors.Index(level).Call("querySelectorAll", `button:enabled, a[href], summary, [tabindex="0"]`)
		count, next := controls.Length(), 0
		for lost.Get("isConnected").Bool() && next < count && lost.Call("compareDocumentPosition", controls.Index(next)).Int()&before != 0 {
			next++
		}
		for try := range count {
			place := next + try
			if place >= count {
				place = count - 1 - try
			}
			control := controls.Index(place)
			if control.Call("focus", map[string]any{"preventScroll": true}); control.Call("matches", ":focus-visible").Bool() {
				control.Call("scrollIntoView", map[string]any{"block": "nearest"})
			}
			if control.Equal(ui.Window().Get("document").Get("activeElement")) {
				return
			}
		}
	}
}
