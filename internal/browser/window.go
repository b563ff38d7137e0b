package browser

import (
	devtools "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Hide minimises the window, which makes the tab a hidden one.
func (t *Tab) Hide() {
	Call(t, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: false})
	window := Call(t, devtools.GetWindowForTarget, devtools.GetWindowForTargetParams{})
	CallBrowser(t, devtools.SetWindowBounds, devtools.SetWindowBoundsParams{
		WindowID: window.WindowID, Bounds: &devtools.Bounds{WindowState: devtools.WindowStateMinimized},
	})
	Eval[bool](t, `document.hidden || new Promise((resolve) => document.onvisibilitychange = () => resolve(true))`)
}

// Phone makes the screen a phone's, with touch.
func (t *Tab) Phone() {
	Run(t, chromedp.EmulateViewport(360, 740, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// ColorScheme sets the visitor's preference, "light" or "dark".
func (t *Tab) ColorScheme(scheme string) {
	Call(t, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}
