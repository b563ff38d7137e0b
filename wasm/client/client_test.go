package client_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/client"
	"github.com/inkling/inkling/wasm/message"
	"github.com/inkling/inkling/wasm/trainer"
)

var (
	upright = ink.Stroke{{X: 0.5, Y: 0.1}, {X: 0.5, Y: 0.9}}
	flat    = ink.Stroke{{X: 0.1, Y: 0.5}, {X: 0.9, Y: 0.5}}
)

const (
	short   = "preset=plain&layers=8&batch=4&epochs=5&optimizer=adam&rate=0.01&validation=4"
	endless = "preset=plain&layers=256&batch=1&epochs=1000&optimizer=adam&rate=0.001"
)

// tab is a page and a worker, with JSON between them and no browser.
type tab struct {
	*state.Page
	t         *testing.T
	data      recipe.Data
	worker    *trainer.Trainer
	requests  []message.Request
	snapshots int
	loadError error

	browser *browser // nil if nothing is stored
	id      string
	chores  []func() func() // of storage
	machine trainer.Machine
	deliver func(message.Event)

	slow   bool     // events wait their turn
	events []func() // those that wait
}

func throughJSON[T any](t *testing.T, sent T) (received T) {
	text, err := json.Marshal(sent)
	if err = errors.Join(err, json.Unmarshal(text, &received)); err != nil {
		t.Fatal(err)
	}
	return received
}

func open(t *testing.T, fragment string) *tab {
	set := &dataset.Set{Name: "lines", Height: ink.Side, Width: ink.Side, Classes: recipe.DigitClasses(), Digits: true}
	for i := range 64 {
		pixels := ink.Drawing{[]ink.Stroke{upright, flat}[i%2]}.Digit()
		pixels[0] = byte(i) // or the test samples would all be repeats
		set.Pixels, set.Labels = append(set.Pixels, pixels[:]...), append(set.Labels, byte(i%2))
	}
	data, err := recipe.Prepare(set, nil)
	if err != nil {
		t.Fatal(err)
	}
	b := &tab{t: t, data: data}
	b.machine = trainer.Machine{
		MNIST: func(message.Source, bool, func(float64)) (train, test *dataset.Set, err error) {
			return set, nil, b.loadError
		},
		Files: func(drop any) []dataset.File {
			if key, ok := drop.(string); ok {
				drop, _ = b.browser.Body(key)
			}
			files, _ := drop.([]dataset.File)
			return files
		},
	}
	b.deliver = func(sent message.Event) {
		event := throughJSON(t, sent)
		if event.Payload = bytes.Clone(sent.Payload); event.Payload != nil {
			b.snapshots++
		}
		if arrive := func() { b.Apply(func() { client.Deliver(b.Page, event) }) }; b.slow {
			b.events = append(b.events, arrive)
		} else {
			arrive()
		}
	}
	b.worker = trainer.New(b.machine, b.deliver)
	send := func(sent message.Request) {
		request := throughJSON(t, sent)
		request.Payload, request.Drops = bytes.Clone(sent.Payload), maps.Clone(sent.Drops)
		b.requests = append(b.requests, request)
	}
	b.Page = state.New(b.trainDirectly(short), client.Client{Send: send}, 0)
	b.Open(fragment)
	return b
}

func (b *tab) trainDirectly(fragment string) *recipe.Model {
	r, err := recipe.Parse(fragment)
	if err != nil {
		b.t.Fatal(err)
	}
	run, err := recipe.Start(r, b.data)
	for progress := (recipe.Progress{}); err == nil && progress.Result == nil; {
		progress, err = run.Advance(1e9)
	}
	if err != nil {
		b.t.Fatal(err)
	}
	return run.Model()
}

// step lets the worker read its requests and train once, and reports whether it has more to do.
func (b *tab) step() bool {
	b.doChores()
	for len(b.requests) > 0 {
		b.handleRequest()
	}
	if b.worker.Busy() {
		b.worker.Step()
	}
	return b.worker.Busy() || len(b.requests) > 0 || len(b.chores) > 0
}

func (b *tab) handleRequest() {
	request := b.requests[0]
	if b.requests = b.requests[1:]; !b.keepFiles(request) {
		b.worker.Handle(request)
	}
}

func (b *tab) settle() {
	for busy := true; busy; {
		busy = b.step()
	}
}

func (b *tab) settleAt(phase state.Phase) state.Status {
	b.t.Helper()
	b.settle()
	status := b.Status()
	if status.Phase != phase {
		b.t.Fatalf("want %s, got %+v", phase, status)
	}
	return status
}

func (b *tab) draw(stroke ink.Stroke) {
	b.Pad.Begin(stroke[0])
	b.Pad.Extend(stroke[1:]...)
	b.SyncWatch()
}

func TestThePageGetsTheNetworkThatTheLibraryTrains(t *testing.T) {
	b := open(t, short+"&seed=7")
	b.Train() // also asks for the data
	result := b.settleAt(state.Done).Result
	want := b.trainDirectly(short + "&seed=7").Fingerprint()
	if result.Fingerprint != want || b.Pad.Model(state.Yours).Fingerprint() != want || b.Pad.Chosen() != state.Yours {
		t.Errorf("got %+v, want %s on the pad", result, want)
	}
	if lines := b.Run.EpochLines(9); len(lines) != 5 || lines[0].Epoch != "5" || lines[0].Validation != "4 / 4" {
		t.Errorf("epochs: %+v", lines)
	}
}

func TestThePadReadsUndoesAndClears(t *testing.T) {
	b := open(t, "")
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { b.draw(flat) }, "1"}, {b.Pad.Clear, ""}, {b.Pad.Undo, "1"}, {b.Pad.Undo, ""},
		{func() { b.draw(upright) }, "0"}, {func() { b.Pad.Choose(state.Yours) }, "0"},
	} {
		step.do()
		if got := b.Pad.Reading(b.Pad.Chosen()).Text; got != step.want {
			t.Fatalf("got %q, want %q", got, step.want)
		}
	}
}

func TestWeightsTravelOnlyWhenThereIsInkOrTheRunRests(t *testing.T) {
	b := open(t, endless)
	b.LoadData()
	b.settleAt(state.Ready)
	b.Train()
	b.step()
	if b.snapshots != 0 {
		t.Error("weights were sent to an empty pad")
	}
	b.draw(flat)
	b.step()
	if b.snapshots != 1 || b.Pad.Chosen() != state.Yours {
		t.Errorf("%d snapshots after the first stroke", b.snapshots)
	}
	b.Pad.Choose(state.Starter)
	b.TogglePause()
	b.settleAt(state.Paused)
	b.TogglePause()
	b.Stop()
	b.settleAt(state.Ready)
	if b.snapshots != 3 || b.Pad.Chosen() != state.Starter || !b.CanTrain() {
		t.Errorf("%d snapshots, reader %d", b.snapshots, b.Pad.Chosen())
	}
}

func TestFailuresKeepTheEarlierModel(t *testing.T) {
	b := open(t, short)
	b.loadError = errors.New("the line went dead")
	b.Train()
	if status := b.settleAt(state.Failed); status.Detail != "The line went dead." || status.Offer != "Retry" || b.CanTrain() {
		t.Errorf("got %+v", status)
	}
	b.loadError = nil
	b.LoadData()
	b.settleAt(state.Ready)
	b.Train()
	b.settleAt(state.Done)
	earlier := b.Pad.Model(state.Yours)

	b.Open("rate=fast")
	if !strings.Contains(b.LinkProblem, "fast") {
		t.Errorf("the link's problem is %q", b.LinkProblem)
	}
	b.Open(endless)
	b.draw(flat)
	b.Train()
	b.step()
	b.crashUntilGivenUp()
	if status := b.settleAt(state.Failed); !strings.Contains(status.Detail, "Out of memory. That happened 5 times") || b.Pad.Model(state.Yours) != earlier {
		t.Errorf("after crashes: %+v", b.Status())
	}
}
