package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/internal/snapshot"
)

// timePhoto times a made-up 12-megapixel photo, from choosing the file until its digits show.
// The first reading includes starting the worker.
func (b *bench) timePhoto() {
	page := snapshot.Page{
		Width: 4032, Height: 3024, DigitHeight: 240, Rows: []string{"31415926", "27182818", "16180339"},
		Tilt: 0.04, Noise: 4, Ruled: true, Shadow: true, Desk: true,
	}
	folder, err := os.MkdirTemp("", "inkling")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	path := filepath.Join(folder, "photo.jpg")
	check(os.WriteFile(path, snapshot.JPEG(page.Photo(), 6), 0o600))

	tab := b.open(parse(b.Quick, "seed", "1"))
	defer tab.Close()
	tab.Click("view-photo")
	tab.Wait(browser.Element("photo-file"))
	number(tab, `addEventListener("change", () => { window.chosen = performance.now() }, true),
		new MutationObserver(() => { if (`+browser.Element("photo-status")+`.dataset.state == "done") window.took ??= performance.now() - chosen })
			.observe(document.body, { subtree: true, attributeFilter: ["data-state"] }),
		probe.longestTask = 0`)
	var rows figures
	for _, reading := range []string{"First", "Second", "Third"} {
		number(tab, "window.took = null, 0")
		browser.Run(tab, chromedp.SetUploadFiles("#photo-file", []string{path}))
		tab.Wait("window.took")
		rows.add(reading+" reading", "%.0f ms, read right: %t", number(tab, "took"), tab.Data("photo-status", "rows") == strings.Join(page.Rows, "/"))
	}
	rows.add("Longest main-thread task over 50 ms", "%.0f ms", number(tab, "probe.longestTask"))
	table("A 12-megapixel photo\tMeasured", rows)
}
