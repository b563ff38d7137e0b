package trainer

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

// pipe is one end of a line in memory.
type pipe struct {
	in, out chan []byte
	rig     *rig
}

func (p pipe) Swap(mine []byte) ([]byte, error) {
	if p.rig.swaps.Add(1) <= 4 {
		time.Sleep(slice) // so that a run's first Step is never its last, however fast the machine
	}
	p.out <- bytes.Clone(mine)
	if theirs, open := <-p.in; open && !p.rig.lost.Load() {
		return theirs, nil
	}
	return nil, ErrLineClosed
}

func (p pipe) Exchange(mine, theirs [][]byte) error {
	received, err := p.Swap(bytes.Join(mine, nil))
	for _, piece := range theirs {
		received = received[copy(piece, received):]
	}
	return err
}

func (p pipe) Close() { close(p.out) }

// rig is a worker and its helper, with no browser.
type rig struct {
	*Trainer
	t      *testing.T
	latest map[int]message.Event // by run
	recipe recipe.Recipe         // as last reported
	swaps  atomic.Int64
	lost   atomic.Bool
}

func newRig(t *testing.T) *rig {
	const samples, side = 512, 28
	set := &dataset.Set{Name: "noise", Height: side, Width: side, Classes: []string{"a", "b"}, Pixels: make([]byte, samples*side*side)}
	_, _ = rand.NewChaCha8([32]byte{}).Read(set.Pixels)
	for i := range samples {
		set.Labels = append(set.Labels, byte(i%2))
	}
	r := &rig{t: t, latest: map[int]message.Event{}}
	r.Trainer = New(
		Machine{MNIST: func(message.Source, bool, func(float64)) (train, test *dataset.Set, err error) { return set, nil, nil }},
		func(event message.Event) {
			event.Payload = bytes.Clone(event.Payload)
			if r.latest[event.Run] = event; event.Recipe != nil {
				r.recipe = *event.Recipe
			}
		})
	requests, helper := make(chan message.Request, 8), New(Machine{}, nil)
	var helping sync.WaitGroup
	helping.Go(func() {
		for request := range requests {
			helper.Handle(request)
		}
	})
	t.Cleanup(func() {
		close(requests)
		helping.Wait() // hangs if the helper was never let go
	})
	r.Helper = func(request message.Request) message.Line {
		there, back := make(chan []byte, 3), make(chan []byte, 3)
		request.Line = pipe{there, back, r}
		requests <- request
		return pipe{back, there, r}
	}
	r.Handle(message.Request{Command: message.Load, Source: &message.Source{}, Change: &source.Change{Place: source.Train, Source: source.Source{MNIST: true}}})
	r.finish()
	if !r.helperReady(time.Minute) {
		t.Fatal("the helper did not get the data")
	}
	r.swaps.Store(0)
	return r
}

func (r *rig) parse(changes string) recipe.Recipe {
	parsed, err := recipe.Parse("preset=quick&rate=0.001&validation=64&" + changes)
	if err != nil {
		r.t.Fatal(err)
	}
	return parsed
}

// begin starts a run, and takes it as far as its first work with the helper.
func (r *rig) begin(run int) {
	r.recipe = r.parse("epochs=2")
	r.swaps.Store(0)
	r.Handle(message.Request{Command: message.Start, Run: run, Recipe: &r.recipe})
	if r.Step(); r.swaps.Load() == 0 || !r.Busy() {
		r.t.Fatal("the run is not under way with the helper")
	}
}

func (r *rig) finish() {
	for r.Busy() {
		r.Step()
	}
}

func (r *rig) wantAsAlone(run int, trained recipe.Recipe) {
	r.t.Helper()
	_, want, err := recipe.Train(trained, r.data)
	if err != nil {
		r.t.Fatal(err)
	}
	event := r.latest[run]
	model, err := modelfile.Read(bytes.NewReader(event.Payload))
	if err != nil || event.Kind != message.Done {
		r.t.Fatalf("run %d ended as %s %q, %v", run, event.Kind, event.Error, err)
	}
	if got := event.Progress.Result; got.Fingerprint != want.Fingerprint || model.Fingerprint() != want.Fingerprint || *got.Test != *want.Test {
		r.t.Errorf("run %d gave %+v, and alone %+v", run, got, want)
	}
}

func TestARunWithTheHelperEndsAsOneAlone(t *testing.T) {
	for name, meddle := range map[string]func(*rig){
		"left alone": func(*rig) {},
		"paused, with a change of rate": func(r *rig) {
			r.Handle(message.Request{Command: message.Pause})
			r.Handle(message.Request{Command: message.SetRate, Rate: 0.0002})
			if r.Busy() || len(r.recipe.Changes()) != 1 {
				r.t.Fatalf("after a pause and a change of rate: %+v", r.latest[1])
			}
			r.Handle(message.Request{Command: message.Resume})
		},
		"stopped and started again": func(r *rig) {
			if r.Handle(message.Request{Command: message.Stop}); r.latest[1].Kind != message.Stopped {
				r.t.Fatalf("after a stop: %+v", r.latest[1])
			}
			r.begin(1)
		},
		"losing the helper": func(r *rig) { r.lost.Store(true) },
		"losing the helper after a checkpoint": func(r *rig) {
			r.Handle(message.Request{Command: message.Pause})
			r.Handle(message.Request{Command: message.SetRate, Rate: 0.0002})
			r.Handle(message.Request{Command: message.Resume})
			r.lost.Store(true)
			if r.finish(); r.latest[1].Kept.From == 0 {
				r.t.Error("it started afresh")
			}
		},
		"taken up by both from a checkpoint": func(r *rig) {
			r.Handle(message.Request{Command: message.Pause})
			r.endRun()
			r.paused = false
			if r.Trainer.begin(r.recipe, true); r.kept.news.From == 0 || r.line == nil {
				r.t.Error("it started afresh, or alone")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.begin(1)
			meddle(r)
			r.finish()
			r.wantAsAlone(1, r.recipe)
		})
	}
}

func TestTheHelperGetsNewDataOnceTheRunOnTheOldHasEnded(t *testing.T) {
	r := newRig(t)
	old := r.data
	r.begin(1)
	r.Handle(message.Request{Command: message.Pause})
	other := *old.Train
	other.Pixels = slices.Clone(old.Train.Pixels)
	slices.Reverse(other.Pixels)
	r.held.opened, r.mnist.contents.Set = nil, &other
	r.Handle(message.Request{Command: message.Load, Source: &message.Source{}, Change: &source.Change{Place: source.Train, Source: source.Source{MNIST: true}}})
	r.finish()
	r.Handle(message.Request{Command: message.Resume})
	r.finish()
	if r.wantAsAlone(1, r.recipe); r.data.Checksum != old.Checksum {
		t.Error("the run's data changed under it")
	}

	r.swaps.Store(4) // past the pipe's pauses
	if r.clear(); !r.helperReady(time.Minute) || r.data.Checksum == old.Checksum {
		t.Fatal("the new data was not taken up and lent")
	}
	r.begin(2)
	r.finish()
	r.wantAsAlone(2, r.recipe)
}

func TestABatchOutlivesADivergedRunAndItsHelper(t *testing.T) {
	for _, lose := range []bool{false, true} {
		r := newRig(t)
		r.lost.Store(lose)
		r.Handle(message.Request{Command: message.Queue, SideBySide: true, Jobs: []message.Job{
			{Run: 8, Recipe: r.parse("epochs=9999")}, {Run: 9, Recipe: r.parse("epochs=9999")},
		}})
		r.Step()
		if r.Handle(message.Request{Command: message.Stop}); r.Busy() {
			t.Fatal("a stopped batch goes on")
		}
		wild, _ := recipe.Parse("preset=plain&rate=1e9")
		jobs := []message.Job{{Run: 1, Recipe: wild}, {Run: 2, Recipe: r.parse("epochs=2&seed=2")}, {Run: 3, Recipe: r.parse("epochs=2&seed=3")}}
		r.Handle(message.Request{Command: message.Queue, Jobs: jobs, SideBySide: true})
		r.finish()
		if r.latest[1].Kind != message.Failed || r.swaps.Load() == 0 {
			t.Errorf("the wild run ended as %s, after %d swaps with the helper", r.latest[1].Kind, r.swaps.Load())
		}
		r.wantAsAlone(2, jobs[1].Recipe)
		r.wantAsAlone(3, jobs[2].Recipe)
	}
}
