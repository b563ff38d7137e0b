// Command bench times the built site in Chromium, beside the JavaScript libraries in bench/peers.
// Run it from the root of the module, after the bundle is built; `make bench` does both.
package main

import (
	"fmt"
	"log"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/alecthomas/kong"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/internal/mnist"
	"github.com/inkling/inkling/internal/server"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/static"
)

type options struct {
	Workload []string `short:"w" enum:"online,minibatch,mlp,wide,cnn,predict,quick" help:"Time these of: ${enum}. With no other section chosen, the default is all."`
	Recipe   []string `short:"r" sep:"none" help:"Time a recipe, written as in a link. Can repeat."`
	Shapes   bool     `help:"Time the classic presets, augmentation and shapes that were not tuned for."`
	Page     bool     `help:"Measure loading, responsiveness and memory."`
	Photo    bool     `help:"Time the reading of a 12-megapixel photo."`
	Files    bool     `help:"Time the opening of MNIST as CSV, and of ten times its rows."`
	File     []string `type:"existingfile" sep:"none" help:"With --files, time this data file too. Can repeat."`
	SVM      bool     `help:"Time the preset svm in the tab beside scikit-learn, which takes minutes, and compare their answers."`
	Native   bool     `help:"Time the native trainer beside PyTorch."`

	Python  string   `default:"python3" env:"PYTHON" help:"A Python that has the native peers."`
	Peers   bool     `default:"true" negatable:"" help:"Run the peers too."`
	Peer    []string `help:"Run only these peers."`
	Seconds float64  `default:"3" help:"Timed seconds of each measurement, after one of warm-up."`
	Seeds   []int    `default:"1,2,3,4,5" help:"The seeds of quick."`
	Quick   string   `default:"preset=quick" help:"The recipe to time from click to result."`
	Runs    int      `default:"50" help:"Runs after which --page measures memory again."`
}

// bench is the options, and what every measurement needs.
type bench struct {
	options
	url   string
	mnist recipe.Data
	test  *dataset.Set // the first 1,000 test digits, on which the peers are scored too
}

func main() {
	log.SetFlags(0)
	browser.Patience = 10 * time.Minute // for the longer presets
	var b bench
	kong.Parse(&b.options, kong.Name("bench"), kong.Description("Times Inkling in Chromium. Use a quiet machine."))

	site, err := static.Site()
	check(err)
	handler, err := server.Handler(site)
	check(err)
	host := httptest.NewServer(handler)
	defer host.Close()
	b.url = host.URL + "/"

	b.mnist.Train, b.mnist.Test, err = mnist.Load()
	check(err)
	b.test = new(*b.mnist.Test)
	const scored = 1000
	b.test.Labels, b.test.Pixels = b.test.Labels[:scored], b.test.Pixels[:scored*b.test.Height*b.test.Width]

	if b.Shapes {
		b.Recipe = append(b.Recipe, shapes...)
	}
	everything := len(b.Workload) == 0 && len(b.Recipe) == 0 && !b.Page && !b.Photo && !b.Files && !b.Native && !b.SVM
	chosen := func(name string) bool { return everything || slices.Contains(b.Workload, name) }
	fastest := b.compare(chosen)
	if chosen("quick") {
		b.clickToResult(fastest)
	}
	b.timeRecipes()
	if b.Native {
		b.compareNative()
	}
	if b.SVM {
		b.compareSVM()
	}
	if b.Photo {
		b.timePhoto()
	}
	if b.Files {
		b.timeFiles()
	}
	if b.Page {
		b.pageFigures()
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// table prints rows of tab-separated cells under a header, if there are any.
func table(header string, rows []string) {
	if len(rows) == 0 {
		return
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	_, err := fmt.Fprintf(out, "\n%s\n%s\n", header, strings.Join(rows, "\n"))
	check(err)
	check(out.Flush())
}
