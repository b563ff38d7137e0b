package client_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

var walks = flag.Int("walks", 60, "how many random visits to make")

var (
	walkRecipes = []string{
		"preset=plain&layers=8&batch=16&epochs=2&validation=4",
		"preset=plain&layers=6&batch=16&epochs=3&optimizer=adam&rate=0.01&validation=4&seed=2",
		"preset=svm&validation=4",
	}
	walkFiles = map[string]string{"a.csv": squares(0, 60, "3", "7"), "b.csv": squares(50, 120, "1", "2")}
)

// A walk is a hasty visitor with a frail browser. Requests, events and storage each keep their own
// order, and overtake one another. The clock is a false one, so a seed repeats a walk on any machine.
type walk struct {
	*tab
	random *rand.Rand
	trail  []string
	wanted string // the data that was chosen last, if nothing can have undone that
}

func TestAnyVisitSettlesAndEveryResultIsThatOfItsRecipe(t *testing.T) {
	finished := 0
	for seed := range uint64(*walks) {
		synctest.Test(t, func(t *testing.T) {
			w := &walk{tab: newBrowser().open(t, walkRecipes[0]), random: rand.New(rand.NewPCG(seed, 0))}
			defer func() {
				if w.endWorker(); t.Failed() {
					t.Logf("seed %d: %s", seed, strings.Join(w.trail, ", "))
				}
			}()
			w.LoadData()
			for range 3 {
				for range 15 {
					w.act()
					for range w.random.IntN(1 << w.random.IntN(7)) {
						w.tick()
					}
				}
				w.rest()
			}
			finished += w.checkRuns()
		})
	}
	if finished < *walks {
		t.Errorf("only %d runs finished", finished)
	}
}

func (w *walk) act() {
	give := func(name string) func() {
		return func() { w.give(source.Train, name, walkFiles[name]); w.wanted = name }
	}
	actions := []struct {
		name string
		do   func()
	}{
		{"train", w.Train}, {"train", w.Train}, {"train", w.Train}, {"pause", w.TogglePause}, {"pause", w.TogglePause}, {"stop", w.Stop},
		{"rate", func() { _ = w.SetRate(0.02) }}, // refused without a run
		{"recipe", func() { w.Open(walkRecipes[w.random.IntN(len(walkRecipes))]) }},
		{"a.csv", give("a.csv")}, {"b.csv", give("b.csv")},
		{"mnist", func() { w.UseMNIST(source.Train); w.wanted = "lines" }},
		{"bad file", func() { w.give(source.Train, "bad.csv", "1,2\n3") }},
		{"rename", func() {
			if w.Data.Train != nil && !w.Data.BuiltIn() {
				w.Rename(source.Train, []string{"", ""}) // to what they are called
			}
		}},
		{"cancel file", func() { w.CancelOpening(); w.wanted = "" }},
		{"sweep", func() {
			w.Lab.Key, w.Lab.Values, w.Lab.Repeats = "seed", "1, 2, 3", "1"
			if plan, _, ok := w.PlannedSweep(); ok {
				w.StartSweep(plan)
			}
		}},
		{"cancel sweep", w.Cancel},
		{"draw", func() { w.draw(flat) }},
		{"load", func() {
			if rows, _, _ := w.History.Rows(); len(rows) > 0 {
				w.Load(rows[w.random.IntN(len(rows))])
			}
		}},
		{"use stored", func() {
			if all, _ := w.Stored(); len(all) > 0 {
				w.UseStored(all[w.random.IntN(min(len(all), 3))].ID)
				w.wanted = ""
			}
		}},
		{"look again", w.LookAgain},
		{"crash", func() { w.endWorker(); w.crash() }},
		{"reload", w.reload},
	}
	action := actions[w.random.IntN(len(actions))]
	w.trail, w.slow = append(w.trail, action.name), true
	action.do()
	w.Keep()
}

// endWorker drops all that is on its way to or from the worker.
func (w *walk) endWorker() {
	w.worker.Handle(message.Request{Command: message.Cancel}) // which ends its goroutine
	time.Sleep(time.Second)
	w.events, w.slow, w.wanted = nil, false, ""
}

// reload does not wait for storage.
func (w *walk) reload() {
	w.endWorker()
	delete(w.browser.tabs, w.id)
	w.tab = w.browser.open(w.t, walkRecipes[0])
	w.slow = true
	w.LoadData()
}

// tick lets one of the parties take a small step.
func (w *walk) tick() {
	switch party := w.random.IntN(4); {
	case party == 0 && len(w.requests) > 0:
		w.handleRequest()
	case party == 1 && len(w.events) > 0:
		arrive := w.events[0]
		w.events = w.events[1:]
		arrive()
	case party == 2 && len(w.chores) > 0:
		w.doChore()
	case party == 3 && w.worker.Busy():
		w.worker.Slice = 0
		w.worker.Step()
	}
	time.Sleep(20 * time.Millisecond)
	if status := w.Status(); status.Phase == state.Done && w.Pad.Model(state.Yours).Fingerprint() != status.Result.Fingerprint {
		w.t.Fatalf("the pad does not have the model of %+v", status)
	}
}

func (w *walk) drain() {
	for ticks := 0; w.worker.Busy() || len(w.requests)+len(w.events)+len(w.chores) > 0; ticks++ {
		if w.tick(); ticks > 100_000 {
			w.t.Fatalf("it never settles: %+v", w.Status())
		}
	}
}

// rest lets all work end. It presses only what a visitor would have to: Resume and Retry.
func (w *walk) rest() {
	w.trail = append(w.trail, "rest")
	for range 5 {
		w.drain()
		if w.Status().Offer != "" {
			w.LoadData()
		} else if w.Status().Phase == state.Paused {
			w.TogglePause()
		}
		w.LookAgain()
	}
	w.drain()
	if status := w.Status(); w.Busy() || w.Saving() || !w.CanTrain() || status.Phase == state.Loading {
		w.t.Fatalf("it hangs at %+v", status)
	}
	if jobs := w.browser.count(store.Job); jobs > 0 || w.wanted != "" && w.Data.Name != w.wanted {
		w.t.Fatalf("%d jobs are left, and the data is %s where %q was chosen", jobs, w.Data.Name, w.wanted)
	}
}

// checkRuns holds a later visit's runs, and their stored weights, against the library's. It returns how many there are.
func (w *walk) checkRuns() int {
	known := len(w.History.Outcomes())
	w.reload()
	w.rest()
	data := map[string]recipe.Data{"lines": w.data}
	for name, text := range walkFiles {
		opened, err := dataset.Open([]dataset.File{dataset.FileOf(name, []byte(text))}, dataset.Options{})
		if err == nil {
			data[name], err = recipe.Prepare(opened.Set, nil)
		}
		if err != nil {
			w.t.Fatal(err)
		}
	}
	for page := 0; page*state.RowsPerPage < known; page++ {
		for _, run := range w.runs() {
			if run.Phase == state.Done {
				w.checkRun(run, data[run.Data.Name])
			}
		}
		w.History.Turn(1)
	}
	if stored := len(w.History.Outcomes()); stored != known {
		w.t.Fatalf("%d runs ended, and %d came back", known, stored)
	}
	return known
}

func (w *walk) checkRun(run *state.Record, data recipe.Data) {
	w.data = data
	want := w.trainDirectly(run.Recipe.String()).Fingerprint()
	w.Load(run)
	w.drain()
	if got := fmt.Sprint(run.Progress.Result.Fingerprint, " ", w.Pad.Model(state.Yours).Fingerprint()); got != want+" "+want {
		w.t.Fatalf("%s on %s has the result and weights %s, want %s", run.Recipe.Short(), run.Data.Name, got, want)
	}
}
