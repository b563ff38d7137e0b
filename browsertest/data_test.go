//go:build browser

package browsertest

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/browser"
)

type namedFile struct{ name, content string }

// dropOn drops files on the element with a test id.
func dropOn(tab *browser.Tab, id string, files ...namedFile) {
	var adding strings.Builder
	for _, file := range files {
		fmt.Fprintf(&adding, `data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));`,
			base64.StdEncoding.EncodeToString([]byte(file.content)), file.name)
	}
	browser.Eval[bool](tab, `((data) => { %s return %s.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true})) })(new DataTransfer())`,
		adding.String(), browser.Element(id))
}

// bars is a CSV file of 8×8 pictures: by turns a flat bar with the label 3, and an upright one with the label 7.
func bars(samples int, seed uint64, labelled bool) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for i := range samples {
		var cells []string
		if labelled {
			cells = append(cells, []string{"3", "7"}[i%2])
		}
		at := 1 + random.IntN(6)
		for pixel := range 64 {
			along, across := pixel%8, pixel/8
			if i%2 == 1 {
				along, across = across, along
			}
			ink := 0
			if across == at && along > 0 && along < 7 {
				ink = 156 + random.IntN(100)
			}
			cells = append(cells, fmt.Sprint(ink))
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.String()
}

func gzipped(text string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(text)) // a Buffer cannot fail
	_ = packer.Close()
	return packed.String()
}

func awaitSet(tab *browser.Tab, place string, samples int) {
	waitFor(tab, place+"-place", fmt.Sprintf(`matches('[data-state=ready][data-samples="%d"]')`, samples))
}

func TestOwnDataIsShownCorrectedAndTrainedWithoutMNIST(t *testing.T) {
	tab, url := visit(t, withholdingMNIST(t))
	tab.Open(url + "#preset=plain&layers=16&epochs=20&batch=10")
	const name, class = `<img src=x onerror=alert(1)>.csv.gz`, `<i>flat</i>`
	whole := gzipped(bars(300, 1, true))
	dropOn(tab, "pad", namedFile{name, whole})
	awaitSet(tab, "train", 300)
	wantText(t, tab, "train-status", name, "8×8")
	wantText(t, tab, "data-notes", "270 to learn from", "held out")

	read := tab.Data("train-place", "checksum")
	waitFor(tab, "train-transposed", "isConnected")
	enterText(tab, "train-transposed", "yes")
	waitFor(tab, "train-place", fmt.Sprintf(`matches('[data-state=ready]:not([data-checksum="%s"])')`, read))
	tab.Click("train-transposed-reset")
	waitFor(tab, "train-place", fmt.Sprintf(`matches('[data-state=ready][data-checksum="%s"]')`, read))
	waitFor(tab, "train-transposed-reset", "hidden")
	enterText(tab, "train-class-0", class)
	awaitText(tab, "train-grid", class)

	dropOn(tab, "train-place", namedFile{"short.csv.gz", whole[:len(whole)/2]})
	awaitText(tab, "train-problem", "short.csv.gz")
	wantText(t, tab, "train-problem", "cut off")
	dropOn(tab, "test-place", namedFile{"exam.csv", bars(40, 2, true)})
	awaitSet(tab, "test", 40)
	awaitText(tab, "test-grid", class)

	tab.Click("data-train")
	tab.WaitState("done")
	wantText(t, tab, "status", "40 of 40")
	wantText(t, tab, "data-name", name, "exam.csv")
	if browser.Eval[bool](tab, `!!document.querySelector("main img, main i") || document.documentElement.scrollHeight > innerHeight`) {
		t.Error("a name became markup, or the first screen scrolls")
	}
}

func TestKagglesFilesLeadToASubmissionAndTheModelLoadsAgain(t *testing.T) {
	tab, url := visit(t, shipped(t))
	tab.Open(url + "#preset=plain&layers=16&epochs=20&batch=10&activation=tanh")
	dropOn(tab, "pad", namedFile{"test.csv", bars(4, 2, false)}, namedFile{"train.csv", bars(300, 1, true)})
	awaitSet(tab, "train", 300)
	wantText(t, tab, "data-notes", "test.csv", "submission")
	tab.Click("data-train")
	tab.WaitState("done")
	tab.Click("take-model")
	awaitText(tab, "submission-bar", "Choose the model")
	const four = "ImageId,Label\n1,3\n2,7\n3,3\n4,7\n"
	submit := func(want string) {
		t.Helper()
		tab.Click("submit-yours")
		if got := savedBy(tab, "submit"); got != want {
			t.Errorf("the submission is %q", got)
		}
	}
	submit(four)
	if got := savedBy(tab, "download-nielsen"); !strings.Contains(got, `"sizes"`) {
		t.Errorf("Nielsen's JSON is %.100q", got)
	}

	browser.Eval[bool](tab, `(URL.createObjectURL = (blob) => (window.file = blob, "blob:"), true)`)
	tab.Click("download-model")
	awaitText(tab, "export-status", ".safetensors")
	model, err := base64.StdEncoding.DecodeString(browser.Eval[string](tab,
		`file.arrayBuffer().then((bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes))))`))
	if err != nil {
		t.Fatal(err)
	}
	tab.Open(url)
	dropOn(tab, "pad", namedFile{"mine.safetensors", string(model)})
	awaitText(tab, "import-status", "now your model")
	dropOn(tab, "unlabelled-place", namedFile{"test.csv", bars(5, 2, false)}) // unlike the stored one
	awaitSet(tab, "unlabelled", 5)
	submit(four + "5,3\n")
}
