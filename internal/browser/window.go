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
func (t *Tab) Phone() { t.PhoneAt(2) }

// PhoneAt is Phone with a given pixel ratio.
func (t *Tab) PhoneAt(pixelRatio float64) {
	Run(t, chromedp.EmulateViewport(360, 740, chromedp.EmulateScale(pixelRatio), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Laptop makes the screen a small laptop's, as it is at first.
func (t *Tab) Laptop(pixelRatio float64) {
	Run(t, chromedp.EmulateViewport(1280, 720, chromedp.EmulateScale(pixelRatio)))
}

// ColorScheme sets the visitor's preference, "light", "dark" or "forced", as in a high-contrast theme.
func (t *Tab) ColorScheme(scheme string) {
	feature := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: scheme}
	if scheme == "forced" {
		feature = &emulation.MediaFeature{Name: "forced-colors", Value: "active"}
	}
	Call(t, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{feature}})
}
