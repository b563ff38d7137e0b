package state

import (
	"fmt"
	"slices"
	"time"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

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
	before     float64 // the cost of the runs that had ended when this tab took it up
	earlier    int     // how many runs it was to have, if it ended in an earlier visit
}

// Active reports whether there is a batch, and it has runs to go.
func (b *Batch) Active() bool { return b != nil && !b.dropped && b.Ended < len(b.Records) }

// Busy reports whether the worker is taken, by a run, a batch or a change of data.
func (p *Page) Busy() bool {
	return p.CanStop() || p.batch.Active() || p.Opening.Active() || p.keeper.awaitingWork
}

// runCost is a rough measure of a run's length: multiplications a sample, over all epochs, on as many samples as MNIST has.
func runCost(r recipe.Recipe, shape recipe.Shape) float64 {
	const ofSVM = 6e6
	share := float64(shape.Samples) / mnistSamples
	plan, _ := r.Plan(shape.Height, shape.Width, shape.Classes)
	if len(plan) == 0 {
		return ofSVM * share * share
	}
	return float64(plan.Multiplies()) * float64(r.TotalEpochs()) * share
}

func (p *Page) startBatch(view View, recipes []recipe.Recipe, sideBySide bool, name func(recipe.Recipe) string) *Batch {
	p.batch = &Batch{view: view, sideBySide: sideBySide}
	for _, r := range recipes {
		p.batch.Records = append(p.batch.Records, &Record{Run: p.newRun(r, Waiting), Name: name(r), cost: runCost(r, p.shape()), sharedMachine: sideBySide})
	}
	p.LoadData()
	p.sendBatch()
	return p.batch
}

func (p *Page) sendBatch() {
	b := p.batch
	if !b.Active() || b.sent || !p.dataSettled() {
		return
	}
	for _, record := range b.Records {
		record.Data = p.Data.Identity
	}
	b.began = time.Now()
	p.beginJob(b, b.Records...)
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
	i := slices.IndexFunc(b.Records, func(r *Record) bool { return r.ID == report.Run })
	if i < 0 || !b.Records[i].pending() {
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

// done is the cost of the work that is behind the batch.
func (b *Batch) done() (cost float64) {
	for _, record := range b.Records {
		cost += record.cost * record.Fraction()
	}
	return cost
}

// BatchStatus describes a batch.
func (p *Page) BatchStatus(b *Batch) Status {
	count := fmt.Sprintf("%d of %d runs", b.Ended, max(len(b.Records), b.earlier))
	done, total := b.done(), 0.0
	for _, record := range b.Records {
		total += record.cost
	}
	status := Status{Phase: Training, Headline: count + " done", Detail: "Starting…", Fraction: done / total}
	running := slices.IndexFunc(b.Records, func(r *Record) bool { return r.Active() })
	switch {
	case b.earlier > 0:
		status.Phase, status.Detail, status.Fraction = Ready, "From your last visit.", float64(b.Ended)/float64(b.earlier)
	case b.Problem != "":
		status.Phase, status.Headline, status.Detail = Failed, "Ended after "+count, sentence(b.Problem)
	case b.dropped:
		status.Phase, status.Headline, status.Detail = Stopped, "Cancelled after "+count, "The finished runs are kept."
	case !b.Active():
		if status.Phase, status.Detail = Done, "Trained in "+Duration(b.seconds)+"."; b.before > 0 {
			status.Detail = "The last " + Duration(b.seconds) + " were after an interruption."
		}
	case !b.sent:
		status.Phase, status.Headline, status.Fraction = Loading, "Loading "+p.Data.Name, p.Data.Fraction
		status.Detail = Percent(p.Data.Fraction, 0) + p.Data.timeLeft() + ". The runs start when it is all here."
	case b.view == CompareView && running >= 0: // presets are too unlike for one to foretell the next
		record := b.Records[running]
		status.Detail = "Training " + record.Recipe.Preset + ", " + Duration(record.Progress.SecondsLeft) + " left."
	case b.view != CompareView && done > b.before:
		status.Detail = "About " + Duration(b.seconds*(total-done)/(done-b.before)) + " left."
	}
	if first := b.Records[0].Run; b.sent && p.Data.Checksum != "" && !p.OnThisData(first) {
		status.Detail += " These runs are on " + DataName(first.Data) + "."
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
