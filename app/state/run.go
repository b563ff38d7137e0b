package state

import (
	"fmt"
	"slices"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/recipe"
)

// Phase is the state of the page or of a run. Its text is the status element's data-state.
type Phase string

// The phases. Loading and Ready belong to the page alone; a Stopped run leaves the page Ready.
const (
	Loading  Phase = "loading"
	Ready    Phase = "ready"
	Training Phase = "training"
	Paused   Phase = "paused"
	Waiting  Phase = "waiting" // for its turn in a batch
	Stopped  Phase = "stopped"
	Done     Phase = "done"
	Failed   Phase = "failed"
)

// Report is a trainer's news of a run.
type Report struct {
	Run      int
	Phase    Phase
	Progress *recipe.Progress // its lists hold only what is new; nil on failure
	Model    *recipe.Model    // nil unless there are new weights
	Problem  string

	File   []byte // Model as a file
	Kept   store.Checkpoints
	Recipe *recipe.Recipe // nil unless it has changed
}

// Run is one training run.
type Run struct {
	ID       int
	Recipe   recipe.Recipe // as it runs on its data
	Data     source.Identity
	Build    string // of the programs that trained it
	Phase    Phase
	Progress recipe.Progress // its lists hold the whole run
	Problem  string
	Ticket   store.Ticket

	key        string        // its id in storage, which no other tab gives out
	earlier    bool          // it ended in an earlier visit
	asked      recipe.Recipe // before it was adapted to the data
	given      []string      // the keys of asked that were not to be adapted
	pauseAsked bool
	shown      bool // its weights have reached the pad
}

func (p *Page) newRun(r recipe.Recipe, phase Phase) *Run {
	p.runs++
	return &Run{ID: p.runs, key: p.keeper.newID(), Recipe: r, Data: p.Data.Identity, Build: p.Build, Phase: phase, asked: r, given: recipe.KeyNames()}
}

// Active reports whether there is a run, and it is training or paused.
func (r *Run) Active() bool { return r != nil && (r.Phase == Training || r.Phase == Paused) }

func (r *Run) apply(report Report) {
	r.Phase, r.Problem = report.Phase, report.Problem
	if report.Recipe != nil {
		r.Recipe, r.asked.RateChanges = *report.Recipe, report.Recipe.RateChanges
	}
	if report.Progress != nil {
		earlier := r.Progress
		r.Progress = *report.Progress
		r.Progress.Points = extend(earlier.Points, report.Progress.Points, func(p recipe.Point) float64 { return p.Epoch })
		r.Progress.Ended = extend(earlier.Ended, report.Progress.Ended, func(e recipe.EpochResult) float64 { return float64(e.Epoch) })
	}
}

// extend appends what is new. A run that resumes replaces what it repeats.
func extend[T any](known, news []T, epoch func(T) float64) []T {
	for len(news) > 0 && len(known) > 0 && epoch(known[len(known)-1]) >= epoch(news[0]) {
		known = known[:len(known)-1]
	}
	return slices.Concat(known, news)
}

// EpochLine is an ended epoch in words.
type EpochLine struct{ Epoch, Loss, Accuracy, Validation, Speed string }

// EpochLines describes the ended epochs, latest first, leaving out all but the last most.
func (r *Run) EpochLines(most int) []EpochLine {
	if r == nil {
		return nil
	}
	var lines []EpochLine
	for i := len(r.Progress.Ended) - 1; i >= 0 && len(lines) < most; i-- {
		ended := r.Progress.Ended[i]
		line := EpochLine{
			Epoch: Count(ended.Epoch), Loss: fmt.Sprintf("%.4f", ended.Training.Loss),
			Accuracy: Percent(ended.Training.Accuracy(), 2), Validation: "–",
			Speed: Count(int(ended.SamplesPerSecond)),
		}
		if score := ended.Validation; score != nil {
			line.Validation = Count(score.Correct) + " / " + Count(score.Samples)
		}
		lines = append(lines, line)
	}
	return lines
}
