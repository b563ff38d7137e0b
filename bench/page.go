package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/systeminfo"

	"github.com/inkling/inkling/internal/browser"
)

// figures is the rows of the page's table.
type figures []string

func (f *figures) add(name, format string, args ...any) {
	row := name + "\t" + fmt.Sprintf(format, args...)
	log.Print(row)
	*f = append(*f, row)
}

func (b *bench) pageFigures() {
	var rows figures
	b.loading(&rows)
	b.responsiveness(&rows)
	b.laboratory(&rows)
	b.memory(&rows)
	table("Page\tMeasured", rows)
}

func number(tab *browser.Tab, expression string) float64 {
	return browser.Eval[float64](tab, "%s", expression)
}

func (b *bench) loading(rows *figures) {
	tab := b.open(endless(b.Quick))
	defer tab.Close()
	rows.add("Sent before the pad answers", "%.2f MB", number(tab, `performance.getEntries()
		.filter((entry) => entry.responseEnd < probe.shown.pad).reduce((sum, entry) => sum + entry.encodedBodySize, 0)`)/1e6)
	visit := func(name string) {
		rows.add(name+": pad answers after", "%.0f ms", number(tab, "probe.shown.pad"))
		rows.add(name+": data ready after a further", "%.0f ms", number(tab, "probe.shown.ready - probe.shown.pad"))
	}
	visit("First visit")
	tab.Open(b.url)
	tab.WaitState("ready")
	visit("Second visit")
}

func (b *bench) responsiveness(rows *figures) {
	tab := b.open(endless(b.Quick))
	defer tab.Close()
	number(tab, "probe.longestTask = 0")
	browser.Call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	tab.Click("train")
	alone := b.speedAndCost(tab, rows, "an empty pad")
	for range 8 {
		tab.Click("clear")
		tab.Draw(browser.Mouse, browser.Seven(browser.Point{X: 0.1, Y: 0.1}, 0.8))
	}
	rows.add("Pointer move to new guess, while training", "median %.1f ms, worst %.1f ms",
		number(tab, "probe.moves.sort((a, b) => a - b)[probe.moves.length >> 1]"), number(tab, "probe.moves.at(-1)"))
	rows.add("Speed with ink on the pad", "%.2f of that without", b.speedAndCost(tab, rows, "ink on the pad")/alone)

	worst := 0.0
	for range 10 {
		tab.Click("pause")
		tab.WaitState("paused")
		worst = max(worst, number(tab, "probe.shown.paused - probe.clicked.pause"))
		tab.Click("pause")
		tab.WaitState("training")
	}
	rows.add("Click to paused, worst of 10", "%.0f ms", worst)
	longest := "under 50 ms" // the browser reports no shorter ones
	if task := number(tab, "probe.longestTask"); task > 0 {
		longest = fmt.Sprintf("%.0f ms", task)
	}
	rows.add("Longest main-thread task, while training", "%s", longest)

	tab.Click("clear")
	tab.Hide()
	rows.add("Speed in a hidden tab", "%.2f of that in a visible one", b.speed(tab)/alone)
}

// speedAndCost returns the speed of the run in progress, and adds a row for the page's own work meanwhile.
func (b *bench) speedAndCost(tab *browser.Tab, rows *figures, with string) float64 {
	busySeconds := func() float64 {
		metrics := browser.Call(tab, performance.GetMetrics, cdp.Empty{}).Metrics
		return metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	began, before := time.Now(), busySeconds()
	speed := b.speed(tab)
	rows.add("Main thread while training, with "+with, "%.1f%% of a core", 100*(busySeconds()-before)/time.Since(began).Seconds())
	return speed
}

func (b *bench) memory(rows *figures) {
	tab := b.open(parse(b.Quick, "seed", "1"))
	defer tab.Close()
	tab.Draw(browser.Mouse, browser.Seven(browser.Point{X: 0.1, Y: 0.1}, 0.8))
	for run := 1; run <= b.Runs; run++ {
		tab.Train()
		if run == 1 || run == b.Runs/2 || run == b.Runs {
			private, resident := tabMegabytes(tab)
			rows.add(fmt.Sprintf("Tab memory after run %d", run), "%.0f MB private, %.0f MB with Chromium's shared code", private, resident)
		}
	}
}

// tabMegabytes returns the memory of the largest renderer, which is the page's and its worker's. It needs Linux.
func tabMegabytes(tab *browser.Tab) (private, resident float64) {
	for _, process := range browser.CallBrowser(tab, systeminfo.GetProcessInfo, cdp.Empty{}).ProcessInfo {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		if process.Type != "renderer" || err != nil {
			continue
		}
		megabytes := func(field string) float64 {
			kibibytes, err := strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]))
			check(err)
			return float64(kibibytes) * 1024 / 1e6
		}
		private, resident = max(private, megabytes("RssAnon")), max(resident, megabytes("VmRSS"))
	}
	if private == 0 {
		tab.Close()
		log.Fatal("The tab's memory cannot be read: that needs Linux's /proc.")
	}
	return private, resident
}
