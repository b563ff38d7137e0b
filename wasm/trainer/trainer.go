// Package trainer is a training worker without the browser: requests in, events out.
// It may import nn, message, app/source, app/store and app/inspect.
package trainer

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/message"
)

const (
	slice         = 25 * time.Millisecond // the longest that a request waits to be read
	reportEvery   = 150 * time.Millisecond
	snapshotEvery = 280 * time.Millisecond
	// A large model is sent less often, so that snapshots take at most 1/snapshotShare of the time.
	snapshotShare = 50
)

var errNoData = errors.New("no data has been loaded")

// Machine is how a trainer reaches data.
type Machine struct {
	// MNIST fetches the whole built-in data or fails, and reports the fraction done as it goes.
	MNIST func(site message.Source, fresh bool, progress func(fraction float64)) (train, test *dataset.Set, err error)
	// Files lists one of a request's Drops.
	Files   func(drop any) []dataset.File
	Inflate func(format string, r io.Reader) (io.ReadCloser, error) // may be nil
	Shelf   store.Shelf                                             // for checkpoints; may be nil
}

// Trainer holds one data set and at most one run.
type Trainer struct {
	// Slice is how long Step trains. At zero it takes a single step, on any machine.
	Slice time.Duration
	// Helper is nil if there is no second worker. Set it before loading data.
	Helper Helper
	lent   chan bool    // holds, once known, whether the helper has the data
	line   message.Line // to the helper, while it follows a run

	machine Machine
	send    func(message.Event)

	site     message.Source
	mnist    *download   // nil until it is needed
	opening  *opening    // nil unless the data is changing
	held     *holding    // the latest data
	takenUp  *holding    // the one that data is from
	data     recipe.Data // of the run or batch in hand, and of the helper
	nextNews time.Time

	run     *recipe.Run
	runID   int
	paused  bool
	watched bool
	rateSet bool // since the last report
	kept    checkpoints

	inquiries []inquiry
	batch     *batch // nil unless runs are queued

	unsent       recipe.Progress
	nextReport   time.Time
	nextSnapshot time.Time
	modelFile    bytes.Buffer
}

// New returns a trainer without data. An event's Payload is valid only until send returns.
func New(machine Machine, send func(message.Event)) *Trainer {
	return &Trainer{Slice: slice, machine: machine, send: send, held: &holding{}}
}

// Busy reports whether Step has work to do.
func (t *Trainer) Busy() bool {
	return t.training() || t.batch != nil || t.opening != nil || len(t.inquiries) > 0
}

func (t *Trainer) training() bool { return t.run != nil && !t.paused }

// Handle carries out a request. One that crossed the end of its run on the way is ignored.
func (t *Trainer) Handle(request message.Request) {
	switch request.Command {
	case message.Load:
		t.open(request)
	case message.Cancel:
		t.refuse(errCancelled)
	case message.Start:
		t.clear()
		t.start(jobOf(request), true)
	case message.Queue:
		t.clear()
		t.batch = &batch{waiting: request.Jobs, sideBySide: request.SideBySide}
	case message.Pause:
		if t.training() {
			t.pause()
		}
	case message.Resume:
		if t.run != nil {
			t.paused = false
			t.report(message.Training, false)
		}
	case message.Stop:
		t.endBatch()
		if t.run != nil {
			t.report(message.Stopped, true)
			t.endRun()
		}
	case message.Watch:
		t.watched = true
		t.nextReport, t.nextSnapshot = time.Time{}, time.Time{}
	case message.SetRate:
		t.setRate(request.Rate)
	case message.Ask:
		t.ask(request)
	case message.Borrow:
		t.borrow(request)
	case message.Follow:
		t.follow(request)
	case message.Work:
		t.work(request)
	case message.Unwatch:
		t.watched = false
	}
}

// Step works for a moment. The caller looks for requests between steps.
func (t *Trainer) Step() {
	if t.opening != nil {
		t.hearOpening()
	}
	t.answer()
	if t.batch != nil {
		t.deal()
	}
	if t.training() {
		t.train(t.Slice)
	}
}

func (t *Trainer) pause() {
	t.paused = true
	if t.checkpoint() != nil {
		t.carryOnAlone()
		return
	}
	t.report(message.Paused, true)
}

func (t *Trainer) setRate(rate float64) {
	if t.run == nil || t.run.SetRate(rate) != nil {
		return // too late: the last step has been taken
	}
	t.rateSet = true
	if t.paused {
		t.report(message.Paused, false)
	} else {
		t.report(message.Training, false)
	}
}

func (t *Trainer) train(budget time.Duration) {
	progress, err := t.run.Advance(budget)
	if err == nil {
		progress.Points = slices.Concat(t.unsent.Points, progress.Points)
		progress.Ended = slices.Concat(t.unsent.Ended, progress.Ended)
		t.unsent = progress
	}
	now := time.Now()
	if err == nil && progress.Result == nil && t.checkpointDue(now) {
		err = t.checkpoint()
	}
	switch {
	case errors.Is(err, ErrLineClosed):
		t.carryOnAlone()
	case err != nil:
		t.fail(err)
	case progress.Result != nil:
		t.report(message.Done, true)
		t.endRun()
	case t.paused:
		t.report(message.Paused, true)
	case now.After(t.nextReport):
		t.report(message.Training, t.watched && t.batch == nil && now.After(t.nextSnapshot))
	}
}

// clear makes way for a new run or batch, on the latest data.
func (t *Trainer) clear() {
	t.endBatch()
	t.endRun()
	t.takeUpData()
}

func (t *Trainer) fail(err error) {
	t.endRun()
	t.send(message.Event{Kind: message.Failed, Run: t.runID, Error: err.Error()})
}

func (t *Trainer) report(kind message.Kind, withModel bool) {
	progress := t.unsent
	t.unsent.Points, t.unsent.Ended = nil, nil
	t.hearShelf(false)
	event := message.Event{Kind: kind, Run: t.runID, Progress: &progress, Kept: t.kept.news}
	if t.rateSet {
		t.rateSet, event.Recipe = false, &t.run.Model().Recipe
	}
	withModel = withModel && t.run.Model() != nil // a support vector classifier has none until it is fitted
	began := time.Now()
	if withModel {
		t.modelFile.Reset()
		if err := modelfile.Write(&t.modelFile, t.run.Model()); err != nil {
			t.fail(err)
			return
		}
		event.Payload = t.modelFile.Bytes()
	}
	t.send(event)
	t.nextReport = began.Add(reportEvery)
	if withModel {
		t.nextSnapshot = began.Add(max(snapshotEvery, snapshotShare*time.Since(began)))
	}
}
