// Package trainer is a training worker without the browser: requests in, events out.
// It may import nn and message.
package trainer

import (
	"bytes"
	"errors"
	"slices"
	"time"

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

// Loader fetches a whole data set or fails, and reports the fraction done as it goes.
type Loader func(source message.Source, fresh bool, progress func(fraction float64)) (recipe.Data, error)

// Trainer holds one data set and at most one run.
type Trainer struct {
	// Helper is nil if there is no second worker. Set it before loading data.
	Helper Helper
	lent   chan bool    // holds, once known, whether the helper has the data
	line   message.Line // to the helper, while it follows a run

	load Loader
	send func(message.Event)
	data recipe.Data

	run     *recipe.Run
	runID   int
	paused  bool
	watched bool
	rateSet bool // since the last report

	inquiries []inquiry
	batch     *batch // nil unless runs are queued

	unsent       recipe.Progress
	nextReport   time.Time
	nextSnapshot time.Time
	modelFile    bytes.Buffer
}

// New returns a trainer without data. An event's Payload is valid only until send returns.
func New(load Loader, send func(message.Event)) *Trainer {
	return &Trainer{load: load, send: send}
}

// Busy reports whether Step has work to do.
func (t *Trainer) Busy() bool { return t.training() || t.batch != nil || len(t.inquiries) > 0 }

func (t *Trainer) training() bool { return t.run != nil && !t.paused }

// Handle carries out a request. One that crossed the end of its run on the way is ignored.
func (t *Trainer) Handle(request message.Request) {
	switch request.Command {
	case message.Load:
		t.loadData(*request.Source, request.Fresh)
	case message.Start:
		t.endBatch()
		t.start(request.Run, *request.Recipe, true)
	case message.Queue:
		t.endBatch()
		t.batch = &batch{waiting: request.Jobs, sideBySide: request.SideBySide}
	case message.Pause:
		if t.training() {
			t.paused = true
			t.report(message.Paused, true)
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
		t.ask(*request.Question, request.Payload)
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
	t.answer()
	if t.batch != nil {
		t.deal()
	}
	if t.training() {
		t.train()
	}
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

func (t *Trainer) train() {
	progress, err := t.run.Advance(slice)
	if errors.Is(err, ErrLineClosed) {
		t.carryOnAlone()
		return
	}
	if err != nil {
		t.fail(err)
		return
	}
	progress.Points = slices.Concat(t.unsent.Points, progress.Points)
	progress.Ended = slices.Concat(t.unsent.Ended, progress.Ended)
	t.unsent = progress

	now := time.Now()
	switch {
	case progress.Result != nil:
		t.report(message.Done, true)
		t.endRun()
	case now.After(t.nextReport):
		t.report(message.Training, t.watched && t.batch == nil && now.After(t.nextSnapshot))
	}
}

func (t *Trainer) loadData(source message.Source, fresh bool) {
	var next time.Time
	data, err := t.load(source, fresh, func(fraction float64) {
		if now := time.Now(); now.After(next) {
			next = now.Add(reportEvery)
			t.send(message.Event{Kind: message.Loading, Fraction: fraction})
		}
	})
	if err != nil {
		t.send(message.Event{Kind: message.LoadFailed, Error: err.Error()})
		return
	}
	t.data = data
	t.send(message.Event{Kind: message.Loaded})
	t.lend()
}

func (t *Trainer) start(id int, r recipe.Recipe, withHelper bool) {
	t.endRun()
	t.runID, t.paused, t.unsent = id, false, recipe.Progress{}
	t.nextReport, t.nextSnapshot = time.Time{}, time.Time{}
	if t.data.Train == nil {
		t.fail(errNoData)
		return
	}
	run, err := recipe.Start(r, t.data)
	if err != nil {
		t.fail(err)
		return
	}
	t.run = run
	if withHelper {
		t.enlist(r)
	}
}

func (t *Trainer) fail(err error) {
	t.endRun()
	t.send(message.Event{Kind: message.Failed, Run: t.runID, Error: err.Error()})
}

func (t *Trainer) report(kind message.Kind, withModel bool) {
	progress := t.unsent
	t.unsent.Points, t.unsent.Ended = nil, nil
	event := message.Event{Kind: kind, Run: t.runID, Progress: &progress}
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
