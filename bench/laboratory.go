package main

import (
	"strings"

	"github.com/inkling/inkling/internal/browser"
)

// laboratory times the rate sweep; then, with its runs in the table, the first opening of each view; and a lesson.
func (b *bench) laboratory(rows *figures) {
	tab := b.open(parse(b.Quick, "seed", "1"))
	defer tab.Close()
	tab.Train()
	tab.Click("view-experiments")
	tab.Wait(browser.Element("classic-rate"))
	tab.Click("classic-rate")
	tab.Wait(browser.Element("sweep-status") + `?.dataset.state === "done"`)
	rows.add("Rate sweep of rashid, 27 runs", "%.1f s", number(tab, `performance.now() - probe.clicked["classic-rate"]`)/1000)
	tab.Click("sweep-table")
	tab.Wait(browser.Element("sweep-numbers"))
	rows.add("Its table", "%s", strings.Join(strings.Fields(strings.ReplaceAll(tab.Text("sweep-numbers"), "\n", "; ")), " "))

	for _, view := range browser.Eval[[]string](tab, `[...document.querySelectorAll("[data-testid^=view-]")].map((b) => b.dataset.testid)`) {
		rows.add("Click to painted, "+view, "%.0f ms", browser.Eval[float64](tab, "probe.millisToOpen(%s)", browser.Element(view)))
	}

	tab.Click("view-train")
	tab.Wait(browser.Element("pad"))
	tab.Draw(browser.Mouse, browser.Seven(browser.Point{X: 0.1, Y: 0.1}, 0.8))
	tab.Click("correct-7")
	tab.Click("learn")
	tab.Wait(browser.Element("lesson") + `.dataset.state === "done"`)
	rows.add("Learn my handwriting", "%.1f s", number(tab, "performance.now() - probe.clicked.learn")/1000)
}
