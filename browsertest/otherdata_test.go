//go:build browser

package browsertest

import (
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

func TestThePadAndInspectFollowAModelOfOtherData(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + "#epochs=5")
	const class = `<i>upright</i>`
	dropOn(tab, "pad", namedFile{"bars.csv", bars(300, 1, true)})
	awaitSet(tab, "train", 300)
	enterText(tab, "train-class-1", class)
	awaitText(tab, "train-grid", class)
	tab.Click("data-train")
	tab.WaitState("done")

	tab.Draw(browser.Mouse, browser.Line(browser.Point{X: 0.5, Y: 0.2}, 0.6, browser.Point{}, browser.Point{Y: 1}))
	awaitText(tab, "remark", class)
	waitFor(tab, "input", `matches('[width="8"][height="8"]')`)
	waitFor(tab, "bars", `querySelectorAll(".spare").length == 8`)

	tab.Click("view-inspect")
	awaitText(tab, "matrix", "30 test characters")
	wantText(t, tab, "why", class)
	if browser.Eval[bool](tab, `!!document.querySelector("main i")`) {
		t.Error("a class name became markup")
	}
	tab.Click("inspect-starter")
	awaitText(tab, "inspect-notice", "takes pictures of 28×28")
}
