//go:build browser

package browsertest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
)

var screenshots = flag.String("screenshots", "", "write pictures of the tour into this folder")

// A tour leads one tab through the page, and checks it at each stop.
type tour struct {
	*testing.T
	tab *browser.Tab
	axe string
}

// TestATourFindsEveryViewAccessible runs axe-core and looks for sideways scrolling. With -screenshots, it also takes pictures.
func TestATourFindsEveryViewAccessible(t *testing.T) {
	found, _ := filepath.Glob("../build/axe-core-*/node_modules/axe-core/axe.min.js")
	if len(found) == 0 {
		t.Fatal("axe-core is missing: make test-browser fetches it")
	}
	axe, err := os.ReadFile(found[0])
	if err != nil {
		t.Fatal(err)
	}
	tab, url := visit(t, shipped(t))
	tour := tour{t, tab, string(axe)}
	recipe := "#layers=conv5x4,pool&epochs=2&samples=2000&validation=500"
	if *screenshots != "" {
		recipe = "" // the README shows the default run
	}
	tab.Open(url + recipe)
	link := tour.firstScreen()
	tour.inspect()
	tour.build()
	tab.Open(link)
	awaitText(tab, "received", "Train")
	tour.stop("received")
	tab.Open(url + "#preset=plain&layers=16&samples=2000")
	tour.laboratory()
	tour.files()
	tab.Open(url + "?pad")
	drawSeven(tab)
	tour.stop("pad")
	tour.open("samples", "examples")
	tour.stop("pad-samples")
}

// stop checks the page as it is. Size and colour seldom matter together, so two of their pairs serve unless pictures are wanted.
func (t tour) stop(name string) {
	t.Helper()
	looks, ratio := [][2]string{{"phone", "dark"}, {"laptop", "light"}}, 1.0
	if *screenshots != "" {
		looks, ratio = append([][2]string{{"laptop", "forced"}, {"laptop", "dark"}, {"phone", "light"}}, looks...), 1.5
	}
	if !browser.Eval[bool](t.tab, "!!window.axe") {
		browser.Eval[bool](t.tab, "%s; true", t.axe)
	}
	browser.Run(t.tab, chromedp.MouseEvent("mouseMoved", 0, 0)) // so that nothing is hovered
	for _, look := range looks {
		screen, scheme := look[0], look[1]
		label, width := name+"-"+screen+"-"+scheme, 1280
		if screen == "phone" {
			width = 360
			t.tab.PhoneAt(ratio)
		} else {
			t.tab.Laptop(ratio)
		}
		t.tab.ColorScheme(scheme)
		browser.Eval[bool](t.tab, "scrollTo(0, 0), new Promise((done) => requestAnimationFrame(() => done(true)))")
		if *screenshots != "" {
			t.picture(label)
		}
		if needed := browser.Eval[int](t.tab, "document.documentElement.scrollWidth"); needed > width {
			t.Errorf("%s is %d pixels wide", label, needed)
		}
		if scheme == "forced" { // the visitor chose those colours
			continue
		}
		for _, violation := range browser.Eval[[]string](t.tab, `axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) =>
			violations.map(({ id, nodes }) => id + " in " + nodes.length + ", first " + nodes[0].html + ": " + nodes[0].failureSummary))`) {
			t.Errorf("%s: %s", label, violation)
		}
	}
}

func (t tour) picture(label string) {
	browser.Eval[bool](t.tab, "new Promise((done) => setTimeout(done, 400, true))") // for what is redrawn after a resize
	if err := os.WriteFile(filepath.Join(*screenshots, label+".png"), browser.Run(t.tab, chromedp.FullScreenshot(100)), 0o600); err != nil {
		t.Fatal(err)
	}
}

// open clicks, and waits for the element that this brings.
func (t tour) open(click, id string) {
	t.tab.Click(click)
	waitFor(t.tab, id, "isConnected")
}

// firstScreen returns the link that Share offers.
func (t tour) firstScreen() string {
	tab := t.tab
	stop := func(name string) {
		t.stop(name)
		if height := browser.Eval[int](tab, "document.documentElement.scrollHeight"); height > 720 {
			t.Errorf("%s: the first screen is %d pixels high", name, height)
		}
	}
	tab.WaitState("ready")
	stop("start")
	drawSeven(tab)
	tab.Train()
	stop("trained")
	t.open("loss-table", "loss-numbers")
	t.open("samples", "examples")
	waitFor(tab, "example-0", `title.startsWith("Test")`)
	stop("samples")
	tab.Click("clear")
	tab.Wait("!" + browser.Element("examples"))
	drawForm(tab, "4, open", 0.08, 0.38, 0.3)
	drawForm(tab, "a star", 0.5, 0.38, 0.3)
	tab.Click("correct-8")
	tab.Click("sample-0")
	stop("teach")
	tab.Click("teach-close")
	t.open("share", "link")
	t.stop("share")
	return browser.Eval[string](tab, "%s.value", browser.Element("link"))
}

func (t tour) inspect() {
	inspectUntil(t.tab, "view-inspect", "matrix", "test digits")
	t.stop("mistakes")
	for _, lens := range [][2]string{{"layers", "activations"}, {"weights", "ideals"}, {"step", "formulas"}} {
		inspectUntil(t.tab, "lens-"+lens[0], lens[1], "")
		t.stop(lens[0])
	}
}

func (t tour) build() {
	t.open("view-build", "key-rate")
	retype(t.tab, "layer-1-size", "99")
	retype(t.tab, "key-rate", "fast")
	awaitText(t.tab, "problem-rate", "number")
	t.stop("build")
}

func (t tour) laboratory() {
	tab := t.tab
	t.open("view-experiments", "sweep-values")
	enterText(tab, "sweep-values", "0.01, 0.1, 1e9")
	enterText(tab, "sweep-repeats", "1")
	waitFor(tab, "sweep-plan", `textContent.includes("3 runs")`)
	tab.Click("sweep-start")
	waitFor(tab, "sweep-status", `dataset.state === "done"`)
	browser.Eval[bool](tab, `document.querySelectorAll(".lab-tick:enabled").forEach((tick) => tick.click()), true`)
	t.open("overlay-loss-table", "overlay-loss-numbers")
	t.stop("experiments")
}

func (t tour) files() {
	tab := t.tab
	give(tab, "drop", sidewaysPhoto("40213", "98576"))
	awaitRows(tab, "40213/98576")
	t.stop("photo")

	whole := gzipped(bars(300, 1, true))
	dropOn(tab, "view-data", namedFile{"train.csv.gz", whole}, namedFile{"test.csv", bars(4, 2, false)})
	awaitSet(tab, "train", 300)
	dropOn(tab, "test-place", namedFile{"short.csv.gz", whole[:len(whole)/2]})
	awaitText(tab, "test-problem", "short.csv.gz")
	t.stop("data")

	t.open("view-compare", "compare-start")
	browser.Eval[bool](tab, `document.querySelectorAll(".lab-tick").forEach((tick) =>
		/plain|svm/.test(tick.dataset.testid) != (tick.ariaChecked == "true") && tick.click()), true`)
	waitFor(tab, "pick-svm", `ariaChecked == "true"`)
	tab.Click("compare-start")
	waitFor(tab, "compare-status", `dataset.state === "done"`)
	t.stop("compare")

	t.open("view-train", "train")
	setFragment(tab, "#preset=svm", "gamma")
	tab.Train()
	t.stop("svm")
	t.open("view-model", "publish")
	waitFor(tab, "storage", "dataset.items > 0")
	t.stop("model")
}
