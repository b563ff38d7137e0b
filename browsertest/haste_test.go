//go:build browser

package browsertest

import (
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

// mash presses Train, Pause and Stop in a fixed jumble: in bursts, a task apart, and a frame apart.
const mash = `(async () => {
	for (let i = 0, seed = 1; i < 150; i++) {
		seed = seed * 16807 %% 2147483647;
		document.querySelector("[data-testid=" + ["train", "pause", "pause", "stop"][seed %% 4] + "]").click();
		if (seed %% 3) await new Promise((done) => setTimeout(done, seed %% 3 == 1 ? 0 : 20));
	}
	return true;
})()`

func TestRapidClicksLeaveNothingStale(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + small + "&samples=2000")
	want := train(tab)
	drawSeven(tab) // so that weights travel too
	setFragment(tab, endless, "epochs 2000")
	browser.Eval[bool](tab, mash)
	setFragment(tab, small+"&samples=2000", "samples 2000")
	// Stop may be pressed in vain, if the page has yet to show the last Train.
	eventually(t, "the page is at rest", func() bool {
		return browser.Eval[bool](tab, "%s.click(), !%s.disabled", browser.Element("stop"), browser.Element("train"))
	})
	awaitSaved(tab)
	if got := train(tab); got != want {
		t.Errorf("fingerprint %s, and %s before the clicks", got, want)
	}
	openView(tab, "experiments", "runs-count")
	wantText(t, tab, "runs-count", "of 2")
}
