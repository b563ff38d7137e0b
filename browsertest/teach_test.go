//go:build browser

package browsertest

import (
	"testing"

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

	awaitSaved(tab)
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
