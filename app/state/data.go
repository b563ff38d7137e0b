package state

import (
	"errors"
	"strings"
	"time"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

// mnistSamples is the size of the built-in training set, which the page knows before it has come.
const mnistSamples = 60_000

// DataPhase is how far the training data has come.
type DataPhase int

// The phases of the data.
const (
	DataUnasked DataPhase = iota
	DataLoading
	DataReady
	DataFailed
)

// Data is the chosen data, and whether the worker has it.
type Data struct {
	*source.Loaded
	wait
	Phase         DataPhase
	Problem       string
	DownloadBytes int
}

// A wait is long work, and how far it has come.
type wait struct {
	Fraction float64
	asked    time.Time
	seconds  float64 // from asking until Fraction was reached
}

func (w *wait) reach(fraction float64) {
	w.Fraction, w.seconds = fraction, time.Since(w.asked).Seconds()
}

func (w *wait) timeLeft() string {
	const enoughToJudge = 0.02
	if w.Fraction < enoughToJudge {
		return ""
	}
	return ", " + Duration(w.seconds*(1-w.Fraction)/w.Fraction) + " left"
}

func awaitedMNIST() *source.Loaded {
	classes := recipe.DigitClasses()
	shape := recipe.Shape{Height: ink.Side, Width: ink.Side, Classes: len(classes), Samples: mnistSamples}
	return &source.Loaded{
		Identity: source.Identity{Name: "MNIST", Classes: classes, Shape: shape},
		Choice:   source.Choice{Train: source.Source{MNIST: true}},
	}
}

// BuiltIn reports whether both training and test data are the built-in MNIST.
func (d *Data) BuiltIn() bool { return d.Choice.Train.MNIST && d.Choice.Test.Drop == 0 }

func (d *Data) title() string {
	if d.Choice.Train.MNIST {
		return "the MNIST digits"
	}
	return d.Name
}

func (p *Page) shape() recipe.Shape { return p.Data.Shape }

// Adapted returns a recipe as it will run on the chosen data.
func (p *Page) Adapted(r recipe.Recipe) recipe.Recipe { return r.For(p.shape(), p.given...) }

// RecipeNote says how the recipe is changed to suit the data, or as a problem why it cannot run on it.
func (p *Page) RecipeNote() (note, problem string) {
	if problem = p.LinkProblem; problem == "" && (!p.Data.BuiltIn() || p.received.Shared) {
		if err := p.Adapted(p.Recipe).Check(p.shape()); err != nil {
			problem = "This recipe does not suit the data (" + strings.TrimSuffix(err.Error(), ".") + ")."
		}
	}
	return p.Recipe.NoteFor(p.shape(), p.given...), problem
}

// OnThisData reports whether a run has the chosen training and test data.
func (p *Page) OnThisData(run *Run) bool { return run.Data.Checksum == p.Data.Checksum }

// scoreNote is all that bears on a score with the visitor's own data.
func (p *Page) scoreNote() string {
	if p.Data.BuiltIn() {
		return ""
	}
	notes := p.scoreNotes()
	if len(notes) == 0 {
		return "Scored on " + p.Data.TestName + "."
	}
	return strings.Join(notes, " ")
}

func (p *Page) dataSettled() bool {
	return p.Data.Phase == DataReady && !p.Opening.Active() && !p.keeper.awaitingWork
}

// LoadData asks for the chosen data, unless it is here or on its way.
func (p *Page) LoadData() {
	if p.Data.Phase == DataUnasked || p.Data.Phase == DataFailed {
		p.Data.Phase, p.Data.Problem, p.Data.wait = DataLoading, "", wait{asked: time.Now()}
		if !p.Opening.Active() {
			p.proceed()
		}
	}
}

// DataArriving records the fraction of the data that has been read.
func (p *Page) DataArriving(turn int, fraction float64) {
	switch {
	case turn != p.Opening.turn:
	case p.Opening.Active():
		p.Opening.reach(fraction)
	default:
		p.Data.reach(fraction)
	}
}

// DataLoaded records what the worker now holds.
func (p *Page) DataLoaded(turn int, loaded *source.Loaded) {
	if turn != p.Opening.turn {
		return
	}
	before := p.Data.Loaded
	p.Opening.version++
	if p.Data.Loaded = loaded; loaded.Train == nil { // a file for another place, while MNIST is still to come
		loaded.Identity = before.Identity
	} else {
		p.Data.Phase, p.Data.Problem = DataReady, ""
	}
	p.History.data = loaded.Checksum
	if p.Run != nil && p.Run.earlier && loaded.Train != nil && !p.OnThisData(p.Run) {
		p.Run = nil
	}
	if p.Opening.Active() {
		p.Opening.succeed()
		p.keeper.dataChanged, p.keeper.chosen = true, nil
		p.Models.Submission = Errand{}
		if loaded.Checksum != before.Checksum {
			p.leaveData()
		}
	}
	p.proceed()
}

// leaveData puts away what was about the earlier data. A run or batch that has begun goes on with that.
func (p *Page) leaveData() {
	if !p.Run.Active() {
		p.Run = nil
	}
	if p.batch.Active() && !p.batch.sent {
		p.batch.end("the data was changed before they began")
	}
	p.History.Version++
}

// DataRefused records that the worker's data is as it was, and why.
func (p *Page) DataRefused(turn int, cause string, refusal *source.Refusal) {
	switch {
	case turn != p.Opening.turn:
	case p.Opening.Active():
		p.startAsked = false // it was meant for the new data
		p.Opening.fail(cause, refusal)
		p.proceed()
	default:
		p.dataFailed(cause)
	}
}

func (p *Page) dataFailed(cause string) {
	p.Data.Phase, p.Data.Problem, p.startAsked = DataFailed, cause, false
	if p.Opening.fresh = true; p.job == nil { // one that has begun waits for Retry
		p.batch.end(cause)
	}
}

// WorkerLost records that the data went down with its worker. If a new file did that,
// the earlier data is read again. So it is for a job, which then resumes.
func (p *Page) WorkerLost(cause string) {
	opening, wanted := p.Opening.Active(), p.Data.Phase == DataReady || p.Data.Phase == DataLoading
	p.watching = false
	working, fresh := p.interruptJob(cause), p.Opening.fresh
	p.dataFailed(cause)
	p.questions.abandon(errors.New(cause))
	if opening {
		p.Opening.fail(p.Opening.queue[0].name+": "+cause, nil)
	}
	if working {
		p.Opening.fresh = fresh // the download was not at fault
	}
	if working || opening && wanted {
		p.Data.Phase, p.Data.wait = DataLoading, wait{asked: time.Now()}
	}
	if working || opening {
		p.proceed()
	}
}

// proceed sends the worker the next change of data. Once there is none, it starts what has waited.
func (p *Page) proceed() {
	o, change := &p.Opening, source.Change{From: p.Data.Choice}
	switch {
	case p.keeper.awaitingData: // a change builds on the stored choice
		return
	case o.Active():
		o.wait = wait{asked: time.Now()}
		change.Place, change.Source = o.queue[0].place, o.queue[0].source(*change.From.At(o.queue[0].place))
		change.Offline = p.Data.Phase != DataReady && !change.Source.MNIST
		o.sent = change.Source
	case p.Data.Phase != DataLoading:
		o.forgetFiles(p.heldChoices())
		p.resumeJob()
		p.sendBatch()
		if p.startAsked && p.Data.Phase == DataReady {
			p.startAsked = false
			p.Train()
		}
		return
	}
	o.turn++
	p.trainer.Load(o.turn, change, o.drops, o.fresh)
}
