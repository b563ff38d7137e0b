//go:build browser

package browsertest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page into this folder")

// TestScreenshots is a tool for looking at the page. The README's picture is its laptop-light-done.png.
func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("needs -screenshots DIR")
	}
	tab, url := visit(t, shipped(t))
	browser.Run(tab, chromedp.EmulateViewport(1280, 720, chromedp.EmulateScale(1.5)))
	for _, screen := range []string{"laptop", "phone"} {
		if screen == "phone" {
			tab.Phone()
		}
		shoot := func(moment string) {
			for _, scheme := range []string{"light", "dark"} {
				tab.ColorScheme(scheme)
				name := filepath.Join(*screenshots, screen+"-"+scheme+"-"+moment+".png")
				if err := os.WriteFile(name, browser.Run(tab, chromedp.FullScreenshot(100)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
		tab.Open(url)
		shoot("start")
		tab.WaitState("ready")
		drawSeven(tab)
		train(tab)
		browser.Run(tab, chromedp.MouseClickXY(1, 1)) // so that no button is hovered
		shoot("done")
		setFragment(tab, "#preset=nielsen&seed=2", "epochs 30")
		tab.Click("train")
		tab.Wait(browser.Element("epochs") + `.querySelectorAll("tr").length > 6`)
		tab.Click("pause")
		tab.WaitState("paused")
		tab.Click("rate-halve")
		tab.Wait(`document.querySelector(".chart .mark")`)
		shoot("paused")
		tab.Click("share")
		setFragment(tab, "#rate=fast", "fast")
		shoot("share")
		setFragment(tab, "#preset=quick&dropout=0.2", "dropout")
		goToView(tab, "build")
		shoot("build")
		retype(tab, "layer-3-size", "15")
		retype(tab, "key-rate", "fast")
		awaitText(tab, "problem-rate", "number")
		browser.Eval[bool](tab, "scrollTo(0, 0), true")
		shoot("problem")
		tab.Open(url + "#preset=svm&samples=10000")
		tab.Click("train")
		tab.Wait(`document.querySelectorAll("[data-fitted=true]").length > 9`)
		shoot("svm")
	}
}
