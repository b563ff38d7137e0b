// Package state is everything that the page knows, as plain Go with no DOM.
// It may import nn, app/chart, app/inspect, app/link, app/source and app/store.
package state

import (
	"errors"
	"slices"
	"strconv"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/app/link"
	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/recipe"
)

// Trainer is a worker as the page sees it. No call blocks: answers come back through
// Page.DataArriving, DataLoaded, DataRefused, WorkerLost, Receive and Answered.
type Trainer interface {
	// Load changes the data, or leaves it as it was. The drops are the files of every source in the change.
	Load(turn int, change source.Change, drops map[int]any, fresh bool)
	CancelLoad()
	Start(run *Run)
	// Queue trains the runs in turn, or two at a time, until Stop.
	Queue(runs []*Run, sideBySide bool)
	Pause()
	Resume()
	Stop()
	// Watch says whether the page has a use for the weights while they change.
	Watch(on bool)
	SetRate(rate float64)
	Ask(id int, topic string, question any, payload []byte, drop any) error
}

// Page is the whole state of the page.
type Page struct {
	Navigation
	Builder    Builder
	Inspection Inspection
	Photo      Photo

	Build       string // names the programs, for links
	Pad         Pad
	Handwriting Handwriting
	Data        Data
	Opening     Opening
	Models      Models
	Site        Site
	Recipe      recipe.Recipe // what Train will run
	LinkProblem string        // why the link's recipe was not used
	Run         *Run          // the latest, or nil

	History    History
	Lab        Lab
	Comparison Comparison

	given      []string  // the keys of Recipe that a link or the visitor set
	received   link.Link // the latest that was opened
	trainer    Trainer
	batch      *Batch // the latest, or nil
	job        *job   // nil unless a run or batch has begun and not ended
	keeper     keeper
	questions  questions
	examples   Examples
	runs       int
	startAsked bool          // Train was pressed before the data had come
	watching   bool          // as the trainer was last told
	fallback   *recipe.Model // the visitor's model from before this run, in case the run fails
}

// New returns a page whose pad works at once, and which has not yet asked for data.
func New(starter *recipe.Model, trainer Trainer, downloadBytes int) *Page {
	p := &Page{Recipe: recipe.Default(), Data: Data{Loaded: awaitedMNIST(), DownloadBytes: downloadBytes}, trainer: trainer}
	p.Opening.problems, p.Opening.drops = map[source.Place]*Problem{}, map[int]any{}
	p.Lab.Repeats = "3"
	p.Vary("rate")
	p.Pad.setModel(Starter, starter)
	return p
}

// CanTrain reports whether Train would do anything.
func (p *Page) CanTrain() bool {
	return !p.Run.Active() && !p.startAsked && !p.batch.Active() && (p.Data.Phase != DataFailed || p.Opening.Active())
}

// Train starts the recipe, as soon as the data is there.
func (p *Page) Train() {
	p.Handwriting.Open = false // it would cover the curves
	switch {
	case !p.CanTrain():
	case !p.dataSettled():
		p.startAsked = true
		p.LoadData()
	default:
		p.Run = p.newRun(p.Adapted(p.Recipe), Training)
		p.Run.asked, p.Run.given = p.Recipe, slices.Clone(p.given)
		p.beginJob(nil, &Record{Run: p.Run})
	}
}

// TogglePause pauses or resumes. The phase changes once the trainer has done it.
func (p *Page) TogglePause() {
	if !p.Run.Active() {
		return
	}
	p.Run.pauseAsked = !p.Run.pauseAsked
	if p.Run.pauseAsked {
		p.trainer.Pause()
	} else {
		p.trainer.Resume()
	}
}

// SetRate changes the rate of the run in hand. The run's recipe shows the change once the trainer has made it.
func (p *Page) SetRate(rate float64) error {
	if !p.Run.Active() {
		return errors.New("there is no run to change the rate of")
	}
	if _, err := p.Run.Recipe.With("rate", strconv.FormatFloat(rate, 'g', -1, 64)); err != nil {
		return err
	}
	p.trainer.SetRate(rate)
	return nil
}

// CanStop reports whether Stop would do anything.
func (p *Page) CanStop() bool { return p.Run.Active() || p.startAsked }

// Stop ends the run and keeps its weights.
func (p *Page) Stop() {
	p.startAsked = false
	switch {
	case !p.Run.Active():
	case p.job.waiting: // no worker has it
		p.Receive(Report{Run: p.Run.ID, Phase: Stopped})
	default:
		p.job.stopAsked = true
		p.trainer.Stop()
	}
}

// SyncWatch asks for live weights while there is ink to read with them. Call it when the pad fills or empties.
func (p *Page) SyncWatch() {
	if wanted := !p.Pad.Empty(); p.Run.Active() && wanted != p.watching {
		p.watching = wanted
		p.trainer.Watch(wanted)
	}
}

// Receive applies a trainer's report on a run.
func (p *Page) Receive(report Report) {
	p.hearJob(report)
	if p.batch.Active() {
		p.batch.receive(report, &p.History)
	}
	run := p.Run
	if !run.Active() || report.Run != run.ID {
		return
	}
	run.apply(report)
	switch {
	case run.Phase == Failed && run.shown:
		p.Pad.setModel(Yours, p.fallback)
	case report.Model != nil:
		p.Pad.setModel(Yours, report.Model)
		if !run.shown { // only once, so that the visitor's choice stands
			run.shown = true
			p.Pad.Choose(Yours)
		}
	}
	if !run.Active() {
		p.fallback = nil
		p.History.add(&Record{Run: run, Name: chart.Describe(run.Recipe)}, report)
	}
}
