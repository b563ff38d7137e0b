package main

import (
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/nn/dataset"
)

// timeFiles times data files from choosing one until the Data view shows it, each in a new tab.
// The first two are MNIST as CSV, and ten times its rows.
func (b *bench) timeFiles() {
	folder, err := os.MkdirTemp("", "inkling")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()
	paths := []string{filepath.Join(folder, "60000 rows.csv"), filepath.Join(folder, "600000 rows.csv")}
	b.writeCopies(paths[0], 1)
	b.writeCopies(paths[1], 10)

	var rows figures
	for _, path := range append(paths, b.File...) {
		b.timeFile(&rows, path)
	}
	table("Opening a file\tMeasured", rows)
}

// writeCopies marks each copy in a corner, as repeated pictures would leave nothing to test on.
func (b *bench) writeCopies(path string, copies int) {
	file, err := os.Create(path)
	check(err)
	set := b.mnist.Train.All().Copy("")
	for mark := range copies {
		for i := range set.Len() {
			pixels, _ := set.Sample(i)
			pixels[0] = byte(mark)
		}
		check(dataset.WriteCSV(file, set))
	}
	check(file.Close())
}

func (b *bench) timeFile(rows *figures, path string) {
	tab := b.open(parse(b.Quick, "seed", "1"))
	defer tab.Close()
	tab.Click("view-data")
	tab.Wait(browser.Element("train-files"))
	before, _ := tabMegabytes(tab)
	place := browser.Element("train-place") + ".dataset"
	number(tab, `addEventListener("change", () => { window.chosen = performance.now() }, true),
		new MutationObserver(() => { if (`+place+`.checksum || `+place+`.state == "failed") window.took ??= performance.now() - chosen })
			.observe(document.body, { subtree: true, attributes: true }), 0`)
	browser.Run(tab, chromedp.SetUploadFiles("[data-testid=train-files]", []string{path}))
	tab.Wait("window.took")
	after, _ := tabMegabytes(tab)
	rows.add(filepath.Base(path), "%s, %s samples, in %.0f ms and %.0f MB more",
		tab.Data("train-place", "state"), tab.Data("train-place", "samples"), number(tab, "took"), after-before)
}
