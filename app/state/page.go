// Package state is everything that the page knows, as plain Go with no DOM.
// It may import nn and app/chart.
package state

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/nn/recipe"
)

// Trainer is a worker as the page sees it. No call blocks: answers come back through
// Page.DataArriving, DataLoaded, DataLost, Receive and Answered.
type Trainer interface {
	Load(fresh bool)
	Start(run int, r recipe.Recipe)
	// Queue trains the runs in turn, or two at a time, until Stop.
	Queue(runs []*Run, sideBySide bool)
	Pause()
	Resume()
	Stop()
	// Watch says whether the page has a use for the weights while they change.
	Watch(on bool)
	SetRate(rate float64)
	Ask(id int, topic string, question any, payload []byte) error
}

// DataPhase is how far the training data has come.
type DataPhase int

// The phases of the data.
const (
	DataUnasked DataPhase = iota
	DataLoading
	DataReady
	DataFailed
)

// Data is the state of the training data.
type Data struct {
	Phase         DataPhase
	Fraction      float64
	Problem       string
	DownloadBytes int

	asked   time.Time
	seconds float64 // from asking until Fraction was reached
}

// Page is the whole state of the page.
type Page struct {
	Navigation
	Builder    Builder
	Inspection Inspection
	Photo      Photo

	Pad         Pad
	Handwriting Handwriting
	Data        Data
	Recipe      recipe.Recipe // what Train will run
	LinkProblem string        // why the link's recipe was not used
	Run         *Run          // the latest, or nil

	History    History
	Lab        Lab
	Comparison Comparison

	trainer    Trainer
	batch      *Batch // the latest, or nil
	questions  questions
	runs       int
	startAsked bool          // Train was pressed before the data had come
	watching   bool          // as the trainer was last told
	fallback   *recipe.Model // the visitor's model from before this run, in case the run fails
}

// New returns a page whose pad works at once, and which has not yet asked for data.
func New(starter *recipe.Model, trainer Trainer, downloadBytes int) *Page {
	p := &Page{Recipe: recipe.Default(), Data: Data{DownloadBytes: downloadBytes}, trainer: trainer}
	p.Lab.Repeats = "3"
	p.Vary("rate")
	p.Pad.setModel(Starter, starter)
	return p
}

// Open takes the recipe from a link's fragment. It never starts training.
func (p *Page) Open(fragment string) {
	parsed, err := recipe.Parse(fragment)
	if starter := p.Pad.Model(Starter); err == nil {
		_, err = parsed.Plan(starter.Height, starter.Width, len(starter.Classes))
	}
	if err != nil {
		p.LinkProblem = "The link’s recipe was not used (" + strings.TrimSuffix(err.Error(), ".") + ")."
		return
	}
	p.Recipe, p.LinkProblem, p.startAsked = parsed, "", false
}

// Link returns the page's address with a fragment that spells out the whole recipe.
func (p *Page) Link(address string) string {
	base, _, _ := strings.Cut(address, "#")
	return base + "#" + p.Recipe.String()
}

// LoadData asks for the training data, unless it is here or on its way.
func (p *Page) LoadData() {
	if p.Data.Phase == DataUnasked || p.Data.Phase == DataFailed {
		retry := p.Data.Phase == DataFailed
		p.Data.Phase, p.Data.Fraction, p.Data.Problem = DataLoading, 0, ""
		p.Data.asked = time.Now()
		p.trainer.Load(retry)
	}
}

// DataArriving records the fraction of the data that has been read.
func (p *Page) DataArriving(fraction float64) {
	p.Data.Fraction, p.Data.seconds = fraction, time.Since(p.Data.asked).Seconds()
}

// DataLoaded records that all of the data is there.
func (p *Page) DataLoaded() {
	p.Data.Phase = DataReady
	p.sendBatch()
	if p.startAsked {
		p.startAsked = false
		p.Train()
	}
}

// DataLost records that the data did not arrive whole, or went down with its worker.
func (p *Page) DataLost(cause string) {
	p.Data.Phase, p.Data.Problem = DataFailed, cause
	p.startAsked, p.watching = false, false
	if p.Run.Active() {
		p.Receive(Report{Run: p.Run.ID, Phase: Failed, Problem: cause})
	}
	p.batch.end(cause)
	p.questions.abandon(errors.New(cause))
}

// CanTrain reports whether Train would do anything.
func (p *Page) CanTrain() bool {
	return !p.Run.Active() && !p.startAsked && !p.batch.Active() && p.Data.Phase != DataFailed
}

// Train starts the recipe, as soon as the data is there.
func (p *Page) Train() {
	p.Handwriting.Open = false // it would cover the curves
	switch {
	case !p.CanTrain():
	case p.Data.Phase != DataReady:
		p.startAsked = true
		p.LoadData()
	default:
		p.runs++
		p.Run = &Run{ID: p.runs, Recipe: p.Recipe, Phase: Training}
		p.fallback = p.Pad.models[Yours]
		p.trainer.Start(p.Run.ID, p.Recipe)
		p.SyncWatch()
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
	if p.Run.Active() {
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
	if p.batch.Active() {
		p.batch.receive(report, &p.History)
	}
	run := p.Run
	if !run.Active() || report.Run != run.ID {
		return
	}
	run.apply(report)
	switch {
	case run.Phase == Failed:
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
