//go:build browser

package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/nn/dataset"
)

func learn(tab *browser.Tab) {
	tab.Click("learn")
	tab.Wait(browser.Element("lesson") + `.dataset.state == "done"`)
}

func awaitSamples(tab *browser.Tab, count string) {
	tab.Wait(browser.Element("teach") + ".dataset.samples == " + count)
}

func TestACorrectionIsKeptLearnedAndUndone(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url)
	drawForm(tab, "a Greek delta", 0.2, 0.2, 0.6)
	before := tab.Data("guess", "digits")
	tab.Click("correct-5")
	tab.Click("correct-3")
	awaitText(tab, "remark", "your 3")
	awaitSamples(tab, "1")
	learn(tab)
	wantGuess(t, tab, "3")
	tab.Click("unlearn")
	awaitText(tab, "lesson", "ready to learn")
	wantGuess(t, tab, before)
	if size := browser.Eval[int](tab, "document.documentElement.scrollHeight"); before == "3" || size != 720 {
		t.Errorf("it read %q before the lesson, and the page is %d pixels high", before, size)
	}

	tab.Open(url + "?again")
	awaitSamples(tab, "1")
	tab.Click("teach")
	tab.Click("sample-0")
	tab.Click("relabel-8")
	tab.Click("remove")
	awaitSamples(tab, "0")
	tab.Click("put-back")
	browser.Eval[bool](tab, `HTMLAnchorElement.prototype.click = () => {},
		URL.createObjectURL = blob => (blob.text().then(text => window.saved = text), "blob:"), true`)
	tab.Click("own-download")
	tab.Wait("window.saved")
	opened, err := dataset.Open([]dataset.File{dataset.FileOf("download", []byte(browser.Eval[string](tab, "window.saved")))}, dataset.Options{})
	if err != nil || opened.Set.Len() != 1 || opened.Set.Classes[0] != "8" {
		t.Errorf("downloaded %+v, %v", opened, err)
	}
}

// TestPadScreenshots is a tool for looking at numbers, doubt and teaching.
func TestPadScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("needs -screenshots DIR")
	}
	tab, url := visit(t, shipped(t))
	for _, screen := range []string{"laptop", "phone"} {
		if screen == "phone" {
			tab.Phone()
		}
		shoot := func(moment string) {
			browser.Run(tab, chromedp.MouseClickXY(1, 1)) // so that no button is hovered
			for _, scheme := range []string{"light", "dark"} {
				tab.ColorScheme(scheme)
				name := filepath.Join(*screenshots, screen+"-"+scheme+"-"+moment+".png")
				if err := os.WriteFile(name, browser.Run(tab, chromedp.FullScreenshot(100)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		}
		tab.Open(url + "?" + screen)
		drawForm(tab, "a star", 0.2, 0.04, 0.7)
		shoot("unsure")
		tab.Click("clear")
		for i, name := range []string{"4, open", "7, crossed", "9, hooked", "5, in two strokes"} {
			drawForm(tab, name, 0.06+0.235*float64(i), 0.38, 0.24)
			tab.Click("correct-" + name[:1])
		}
		learn(tab)
		tab.Click("sample-1")
		shoot("teach")
	}
}
