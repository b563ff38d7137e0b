package state

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// Lab is the Experiments view's form, and its latest sweep.
type Lab struct {
	Key, Values, Repeats string // as typed
	Sweep                sweep.Sweep
	Batch                *Batch // nil before the first sweep

	formAtStart string // of the latest sweep
	offered     string // the values that were suggested last
}

var suggestions = map[string]string{
	"layers": "16; 64; 256; 128,64", "batch": "16, 64, 256", "epochs": "1, 2, 4", "dropout": "0, 0.2, 0.5",
	"weight-decay": "0, 0.0001, 0.001, 0.01", "samples": "100, 1000, 10000, 50000", "seed": "1, 2, 3, 4, 5",
	"augment-strength": "0, 1, 2", "beta1": "0.5, 0.8, 0.9, 0.99", "beta2": "0.9, 0.99, 0.999",
	"c": "0.1, 1, 10", "gamma": "0.005, 0.02, 0.08", "preset": "plain, rashid, quick",
}

// Vary picks the key to sweep, and suggests values for it.
func (p *Page) Vary(key string) {
	p.Lab.Key = key
	p.suggestValues()
	if key == "seed" {
		p.Lab.Repeats = "1"
	}
}

func (p *Page) suggestValues() {
	p.Lab.offered = p.suggested(p.Lab.Key)
	p.Lab.Values = p.Lab.offered
}

func (p *Page) suggested(key string) string {
	if values, ok := suggestions[key]; ok {
		return values
	}
	if rate := p.Recipe.Rate; key == "rate" { // good rates differ a hundredfold between presets
		return fmt.Sprintf("%.4g, %.4g, %.4g", rate/10, rate, rate*10)
	}
	if choices := p.keyNamed(key).Choices; choices != nil {
		return strings.Join(choices, ", ")
	}
	return p.Recipe.Get(key)
}

func (*Page) keyNamed(name string) recipe.Key {
	keys := recipe.Keys()
	return keys[max(0, slices.IndexFunc(keys, func(k recipe.Key) bool { return k.Name == name }))]
}

// VariedKey returns the key that the form varies.
func (p *Page) VariedKey() recipe.Key { return p.keyNamed(p.Lab.Key) }

// PlannedSweep reads the form, and says in a sentence what it will do or why it cannot.
func (p *Page) PlannedSweep() (plan sweep.Sweep, about string, ok bool) {
	repeats, _ := strconv.Atoi(strings.TrimSpace(p.Lab.Repeats)) // 0 is refused, with the range
	plan, err := sweep.New(p.Recipe, p.Lab.Key, p.Lab.Values, repeats)
	plan.Given, plan.OnTest = slices.Clone(p.given), p.receivedOnTest()
	var runs []recipe.Recipe
	if err == nil {
		runs, err = plan.Runs(p.shape())
	}
	switch {
	case err != nil:
		return plan, sentence(err.Error()), false
	case !slices.ContainsFunc(runs, func(r recipe.Recipe) bool { return r.Uses(plan.Key) }):
		return plan, "This recipe makes no use of " + plan.Key + ", so every value would give the same result.", false
	}
	about = Count(len(runs)) + " runs"
	if len(runs) == 1 {
		about = "One run"
	}
	if plan.OnTest {
		return plan, about + ", plotted on the test set as in the book.", true
	}
	return plan, about + ", ranked on samples that are held out of training.", true
}

// StartSweep starts a sweep, as soon as the data is there.
func (p *Page) StartSweep(plan sweep.Sweep) {
	runs, err := plan.Runs(p.shape())
	if err != nil || p.Busy() {
		return
	}
	p.Lab.Sweep, p.Lab.formAtStart = plan, p.sweepForm()
	p.Lab.Batch = p.startBatch(ExperimentsView, runs, sweep.AtOnce(runs) > 1, func(r recipe.Recipe) string {
		// What differs comes first, as a long name is cut short.
		name := plan.Key + " " + r.Get(plan.Key)
		if plan.Key != "seed" {
			name += ", seed " + r.Get("seed")
		}
		if plan.Key != "preset" {
			name += " (" + chart.Describe(r, "validation", "seed", plan.Key) + ")"
		}
		return name
	})
}

// Points sums up the sweep so far.
func (l *Lab) Points() []sweep.Point { return l.Sweep.Points(l.Batch.Outcomes()) }

// Verdict says what to make of the sweep.
func (l *Lab) Verdict(points []sweep.Point) string {
	if l.Sweep.OnTest {
		return "This plots the test set, as the book does, so that you can compare figures. To choose a value, run your own sweep: it ranks by validation."
	}
	best, ok := l.Sweep.Best(points)
	if !ok {
		return "Runs are ranked by validation, which keeps the test set a fair test."
	}
	verdict := "Best by validation: " + l.Sweep.Key + " " + best.Value + ", with " + Percent(best.Mean, 2) + "."
	if slices.ContainsFunc(points, func(p sweep.Point) bool { return p.Value != best.Value && p.High >= best.Low }) {
		verdict += " Its range overlaps another’s, so the lead may be luck."
	}
	return verdict
}
