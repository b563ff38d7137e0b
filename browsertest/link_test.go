//go:build browser

package browsertest

import (
	"encoding/csv"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
)

// coreSpy goes before a worker's script. It sets the number of cores, and has
// the second worker report how many exchanges each of its lines carried.
const coreSpy = `Object.defineProperty(navigator, "hardwareConcurrency", { value: %d });
if (name === "helper") {
	const post = MessagePort.prototype.postMessage, news = new BroadcastChannel("lines");
	MessagePort.prototype.postMessage = function (message, moved) {
		if (message === null) news.postMessage(this.exchanges);
		this.exchanges = (this.exchanges ?? 0) + 1;
		post.call(this, message, moved);
	};
}
`

// visitWithCores opens a fragment in a new profile. The body's data-lines lists what the second worker reports.
func visitWithCores(t *testing.T, cores int, fragment string) *browser.Tab {
	t.Helper()
	tab, address := visit(t, beforeWorker(t, fmt.Sprintf(coreSpy, cores)))
	tab.Inject(`delete Navigator.prototype.serviceWorker; // it would keep the script as shipped
		window.lines = [];
		window.news = new BroadcastChannel("lines");
		news.onmessage = ({ data }) => document.body.dataset.lines = (lines.push(data), lines);`)
	tab.Open(address + fragment)
	return tab
}

// sharedFragment waits until the link in the share bar has a key, and returns it from the #.
func sharedFragment(tab *browser.Tab, key string) string {
	waitFor(tab, "link", fmt.Sprintf(`value.includes("&%s=")`, key))
	return browser.Eval[string](tab, "new URL(%s.value).hash", browser.Element("link"))
}

func TestALinkTrainsTheSameNetworkWithOneWorkerAndWithTwo(t *testing.T) {
	const steps = 20
	const reading = `document.querySelector("[data-testid=input]").toDataURL() + document.querySelector("[data-testid=guess]").dataset.digits`
	sender, address := visit(t, shipped(t))
	sender.Open(address + fmt.Sprintf("#preset=quick&batch=64&samples=%d&forms=0&seed=42", 64*steps))
	drawSeven(sender)
	read := browser.Eval[string](sender, reading)
	fingerprint := train(sender)
	sender.Click("share")
	sharedFragment(sender, "fingerprint")
	if !browser.Eval[bool](sender, `%s.getBoundingClientRect().bottom <= document.querySelector("main").getBoundingClientRect().top`, browser.Element("share-bar")) {
		t.Error("Share covers the cards")
	}
	sender.Click("share-drawing")
	fragment := sharedFragment(sender, "drawing")
	wantText(t, sender, "link-help", "your drawing, not weights or data", "only on this computer")
	sender.Click("copy")
	awaitText(sender, "copy", "Copied")
	sender.Click("share-publish")
	sender.Wait(`document.activeElement.id === "publish"`)
	sender.Close()

	for _, cores := range []int{1, 2} {
		tab := visitWithCores(t, cores, fragment)
		tab.WaitState("ready") // a link starts nothing
		wantText(t, tab, "received", "A shared recipe that scored", "on MNIST", "Press Train")
		if browser.Eval[string](tab, reading) != read {
			t.Error("the drawing reads otherwise than at the sender's")
		}
		if cores == 2 {
			tab.Wait("lines.length === 1") // the second worker has its copy of the data
		}
		if again := train(tab); again != fingerprint {
			t.Errorf("fingerprint %s, and %s by the link on %d cores", fingerprint, again, cores)
		}
		awaitText(tab, "received", "You got the identical network")
		if cores == 2 {
			tab.Wait(fmt.Sprintf("lines[1] >= %d", steps)) // it took part in every step
		} else if browser.Eval[int](tab, "lines.length") > 0 {
			t.Error("a second worker ran on one core")
		}
		tab.Close()
	}
}

func TestAMangledLinkGetsAMessageAndAWorkingPage(t *testing.T) {
	tab, address := visit(t, shipped(t))
	tab.Open(address + "#seed=5%")
	wantText(t, tab, "link-problem", "5%", "stray %")
	setFragment(tab, "#batch=77", "batch 77")
	tab.Click("share")
	whole := sharedFragment(tab, "check")
	for _, c := range [][2]string{
		{"#rate=fast", "rate=fast"},
		{whole[:len(whole)/2], "cut short"},
		{whole + ").", "Stray characters"},
		{"#colour=red", "colour=red"},
		{"#" + url.QueryEscape(whole[1:]), "Stray characters"},
		{"#layers=conv5x4,pool,pool,pool,pool,pool", "not used (layers"},
		{strings.Replace(whole, "v=1", "v=2", 1), "newer Inkling"},
		{strings.Replace(whole, "&build=", "&build=0", 1), "another build"},
		{strings.Replace(whole, "data=MNIST", "data=<img src=x>", 1), "on <img src=x>"},
		{whole + "&drawing=" + strings.Repeat("AgIC", 200), "over the limit"},
		{whole + "&drawing=" + strings.Repeat("AgIC", 20_000), "64 kB"},
		{"#layers=%3Cb%3Ex%3C%2Fb%3E", "<b>x</b>"},
		{"#batch=7%", "stray %"},
	} {
		setFragment(tab, c[0], c[1])
	}
	drawSeven(tab)
	wantGuess(t, tab, "7")
	setFragment(tab, "#batch=78", "batch 78")
	if browser.Eval[bool](tab, "!!%s", browser.Element("link-problem")) {
		t.Error("the message outlived the bad link")
	}
}

func TestBackAndForwardGoBetweenLinksPresetsAndViews(t *testing.T) {
	tab, address := visit(t, shipped(t))
	tab.Open(address + "#preset=quick&seed=9")
	at := func(view, text, fragment string) {
		t.Helper()
		waitFor(tab, "view-"+view, fmt.Sprintf(`hasAttribute("aria-current") && document.body.innerText.includes(%q)`, text))
		if got := browser.Eval[string](tab, "location.hash"); got != fragment {
			t.Errorf("the fragment is %s, not %s", got, fragment)
		}
	}
	travel := func(steps int) { browser.Eval[bool](tab, "history.go(%d), true", steps) }
	if !is(tab, "preset", `value.includes("changed")`) {
		t.Error("the menu does not say that the link changed the preset")
	}
	browser.Run(tab, chromedp.SendKeys(chromedp.CSS("[data-testid=preset]"), "n"))
	at("train", "epochs 30", "#preset=nielsen")
	goToView(tab, "build")
	retype(tab, "key-seed", "1234")
	tab.Wait(`location.hash.includes("1234")`)
	browser.Run(tab, chromedp.Reload())
	at("build", "", "#preset=nielsen&seed=1234&view=build")
	travel(-1) // one step, however many keys were pressed, and the edit stays
	at("train", "seed 1234", "#preset=nielsen&seed=1234")
	travel(-1)
	at("train", "seed 9", "#preset=quick&seed=9")
	travel(2)
	at("build", "", "#preset=nielsen&seed=1234&view=build")
	setFragment(tab, "#preset=svm", "gamma 0.02")
	travel(-1)
	at("build", "", "#preset=nielsen&seed=1234&view=build")
}

func TestMarkupInNamesStaysText(t *testing.T) {
	const file, run = `=<img src=x>.csv`, `@</text><img src=x>"&`
	const class = `<img src=x>`
	tab, address := visit(t, shipped(t))
	tab.Open(address + "#preset=plain&layers=16&epochs=3&batch=10")
	goToView(tab, "data")
	labels := strings.NewReplacer("\n3,", "\n"+class+",", "\n7,", "\nupright,")
	dropOn(tab, "train-place", namedFile{file, labels.Replace("\n" + bars(100, 1, true))[1:]})
	awaitSet(tab, "train", 100)
	shows := func(text string) {
		t.Helper()
		tab.Wait(fmt.Sprintf("document.body.textContent.includes(%q)", text))
		if browser.Eval[bool](tab, `!!document.querySelector("img[src=x]")`) {
			t.Fatalf("%s became an element", text)
		}
	}
	shows(class)
	goToView(tab, "train")
	train(tab)
	awaitText(tab, "bars", class)
	shows(file)
	openView(tab, "experiments", "name-1")
	enterText(tab, "name-1", run)
	tab.Click("overlay-1")
	shows(run)
	if !browser.Eval[bool](tab, `(svg => !svg.querySelector("img, parsererror") && svg.documentElement.textContent.includes(%q))(
		new DOMParser().parseFromString(%q, "image/svg+xml"))`, run, savedBy(tab, "loss-svg")) {
		t.Error("the saved plot does not have the run's name as text")
	}
	rows, err := csv.NewReader(strings.NewReader(savedBy(tab, "runs-csv"))).ReadAll()
	if err != nil || len(rows) != 2 || rows[1][0] != "'"+run || !slices.Contains(rows[1], "'"+file) {
		t.Errorf("the saved table is %q, %v", rows, err)
	}
}
