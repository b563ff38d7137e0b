package main

import (
	"strings"

	"github.com/inkling/inkling/internal/browser"
)

// laboratory times the rate sweep, and then, with its runs in the table, the first opening of each view.
func (b *bench) laboratory(rows *figures) {
	tab := b.open(parse(b.Quick, "seed", "1"))
	defer tab.Close()
	tab.Train()
	tab.Click("view-experiments")
	tab.Wait(browser.Element("classic-rate"))
	tab.Click("classic-rate")
	tab.Wait(browser.Element("sweep-status") + `?.dataset.state === "done"`)
	rows.add("Rate sweep of rashid, 27 runs", "%.1f s", number(tab, `probe.shown.done - probe.clicked["classic-rate"]`)/1000)
	means := browser.Eval[string](tab, `%s.querySelector("ul").textContent`, browser.Element("sweep-plot"))
	rows.add("Its means", "%s", strings.Join(strings.Fields(means), " "))

	for _, view := range browser.Eval[[]string](tab, `[...document.querySelectorAll("[data-testid^=view-]")].map((b) => b.dataset.testid)`) {
		rows.add("Click to painted, "+view, "%.0f ms", browser.Eval[float64](tab, "probe.millisToOpen(%s)", browser.Element(view)))
	}
}
