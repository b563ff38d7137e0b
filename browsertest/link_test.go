//go:build browser

package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/nn/recipe"
)

func TestASharedLinkSpellsOutTheRecipeAndTrainsTheSameNetwork(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + small + "&seed=42")
	fingerprint := train(tab)
	tab.Click("share")
	tab.Wait(browser.Element("link"))
	link := browser.Eval[string](tab, "%s.value", browser.Element("link"))
	for _, key := range recipe.Keys() {
		if !strings.Contains(link, key.Name+"=") {
			t.Errorf("%s lacks %s", link, key.Name)
		}
	}
	tab.Open(link)
	tab.WaitState("ready") // a link starts nothing
	if again := train(tab); again != fingerprint {
		t.Errorf("fingerprint %s, and %s by the link", fingerprint, again)
	}
}

func TestABadLinkGetsAMessageAndAWorkingPage(t *testing.T) {
	tab, url := visit(t, shipped(t))
	for fragment, named := range map[string][]string{
		"#rate=fast": {"rate", "fast"},
		"#layers=conv5x4,pool,pool,pool,pool,pool": {"layers"},
		"#colour=red":                {"colour"},
		"#seed=5%":                   {"5%"},
		"#layers=%3Cb%3Ex%3C%2Fb%3E": {"layers", "<b>x</b>"},
	} {
		tab.Open(url + fragment)
		wantText(t, tab, "link-problem", named...)
	}
	setFragment(tab, "#batch=7%", "7%")
	drawSeven(tab)
	wantGuess(t, tab, "7")
	setFragment(tab, "#batch=77", "77")
	if browser.Eval[bool](tab, "!!%s", browser.Element("link-problem")) {
		t.Error("the message outlived the bad link")
	}
}

func TestThePresetMenuReplacesALinksRecipe(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + "#preset=quick&seed=9")
	if !is(tab, "preset", `value.includes("changed")`) {
		t.Error("the menu does not say that the link changed the preset")
	}
	browser.Run(tab, chromedp.SendKeys(chromedp.CSS("[data-testid=preset]"), "n"))
	tab.Wait(`document.querySelector(".facts").innerText.includes("epochs 30")`)
	if got := browser.Eval[string](tab, "location.hash + ' ' + %s.value", browser.Element("preset")); got != "#preset=nielsen nielsen" {
		t.Errorf("fragment and menu are %q", got)
	}
}
