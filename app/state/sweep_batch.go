package state

import (
	"fmt"
	"slices"
	"time"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// mnistSamples is the size of the training set, which the page itself never holds.
const mnistSamples = 60_000

// Batch is a list of runs that the worker goes through by itself: a sweep, or a comparison.
type Batch struct {
	Records []*Record
	Ended   int    // how many are done or have failed
	Problem string // why the rest were dropped, if not by the visitor

	view       View
	sideBySide bool
	sent       bool
	dropped    bool
	began      time.Time
	seconds    float64
}

// Active reports whether there is a batch, and it has runs to go.
func (b *Batch) Active() bool { return b != nil && !b.dropped && b.Ended < len(b.Records) }

// Busy reports whether the worker is taken, by a run or a batch.
func (p *Page) Busy() bool { return p.CanStop() || p.batch.Active() }

func (p *Page) shape() recipe.Shape {
	starter := p.Pad.Model(Starter)
	return recipe.Shape{Height: starter.Height, Width: starter.Width, Classes: len(starter.Classes), Samples: mnistSamples}
}

// cost is a rough measure of a run's length: multiplications a sample, over all epochs.
func (p *Page) cost(r recipe.Recipe) float64 {
	const ofSVM = 6e6
	shape := p.shape()
	plan, _ := r.Plan(shape.Height, shape.Width, shape.Classes)
	if len(plan) == 0 {
		return ofSVM
	}
	return float64(plan.Multiplies()) * float64(r.TotalEpochs())
}

func (p *Page) startBatch(view View, recipes []recipe.Recipe, sideBySide bool, name func(recipe.Recipe) string) *Batch {
	p.batch = &Batch{view: view, sideBySide: sideBySide}
	for _, r := range recipes {
		p.runs++
		run := &Run{ID: p.runs, Recipe: r, Phase: Waiting}
		p.batch.Records = append(p.batch.Records, &Record{Run: run, Name: name(r), cost: p.cost(r), sharedMachine: sideBySide})
	}
	p.LoadData()
	p.sendBatch()
	return p.batch
}

func (p *Page) sendBatch() {
	b := p.batch
	if !b.Active() || b.sent || p.Data.Phase != DataReady {
		return
	}
	runs := make([]*Run, len(b.Records))
	for i, record := range b.Records {
		runs[i] = record.Run
	}
	b.sent, b.began = true, time.Now()
	p.trainer.Queue(runs, b.sideBySide)
}

// Cancel ends the batch, and keeps the runs that have finished.
func (p *Page) Cancel() {
	if p.batch.Active() {
		p.batch.end("")
		p.trainer.Stop()
	}
}

func (b *Batch) end(problem string) {
	if !b.Active() {
		return
	}
	b.dropped, b.Problem = true, problem
	for _, record := range b.Records {
		if record.pending() {
			record.Phase = Stopped
		}
	}
}

func (b *Batch) receive(report Report, history *History) {
	i := report.Run - b.Records[0].ID
	if i < 0 || i >= len(b.Records) || !b.Records[i].pending() {
		return
	}
	record := b.Records[i]
	record.apply(report)
	b.seconds = time.Since(b.began).Seconds()
	if !record.pending() {
		b.Ended++
		history.add(record, report)
	}
}

// Outcomes lists the runs that have ended.
func (b *Batch) Outcomes() []sweep.Outcome { return outcomes(b.Records) }

// BatchStatus describes a batch.
func (p *Page) BatchStatus(b *Batch) Status {
	count := fmt.Sprintf("%d of %d runs", b.Ended, len(b.Records))
	var done, total float64
	for _, record := range b.Records {
		done, total = done+record.cost*record.Fraction(), total+record.cost
	}
	status := Status{Phase: Training, Headline: count + " done", Detail: "Starting…", Fraction: done / total}
	running := slices.IndexFunc(b.Records, func(r *Record) bool { return r.Active() })
	switch {
	case b.Problem != "":
		status.Phase, status.Headline, status.Detail = Failed, "Ended after "+count, sentence(b.Problem)
	case b.dropped:
		status.Phase, status.Headline, status.Detail = Stopped, "Cancelled after "+count, "The finished runs are kept."
	case !b.Active():
		status.Phase, status.Detail = Done, "Trained in "+Duration(b.seconds)+"."
	case !b.sent:
		status.Phase, status.Headline, status.Fraction = Loading, "Loading the MNIST digits", p.Data.Fraction
		status.Detail = Percent(p.Data.Fraction, 0) + p.Data.timeLeft() + ". The runs start when they are all here."
	case b.view == CompareView && running >= 0: // presets are too unlike for one to foretell the next
		record := b.Records[running]
		status.Detail = "Training " + record.Recipe.Preset + ", " + Duration(record.Progress.SecondsLeft) + " left."
	case b.view != CompareView && done > 0:
		status.Detail = "About " + Duration(b.seconds*(total-done)/done) + " left."
	}
	return status
}

// BatchWork describes the batch that is under way, if there is one.
func (p *Page) BatchWork() (work Work, ok bool) {
	if !p.batch.Active() {
		return Work{}, false
	}
	status := p.BatchStatus(p.batch)
	return Work{View: p.batch.view, Headline: status.Headline, Detail: status.Detail, Fraction: status.Fraction}, true
}
