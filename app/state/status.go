package state

import (
	"cmp"
	"fmt"

	"github.com/inkling/inkling/nn/recipe"
)

// Status is what the page is doing, in words.
type Status struct {
	Phase    Phase
	Headline string
	Detail   string
	Note     string         // on a run that stopped early or learnt nothing
	Scoring  string         // what bears on the score, with the visitor's own data
	Fraction float64        // of the work in hand
	Offer    string         // the label of a button that calls LoadData, if there should be one
	Result   *recipe.Result // once Done
}

// Status describes the page.
func (p *Page) Status() Status {
	if p.Opening.Active() && !p.Run.Active() && !p.batch.Active() {
		status := p.Opening.Status(p.Opening.queue[0].place)
		if p.startAsked {
			status.Detail += " Training starts when it is open."
		}
		return status
	}
	if p.Data.Phase != DataReady {
		return p.dataStatus()
	}
	if p.keeper.awaitingWork {
		return Status{Phase: Loading, Headline: "Looking for your earlier work", Detail: "The pad already works."}
	}
	if work, ok := p.BatchWork(); ok {
		return Status{Phase: Ready, Headline: "Busy with other runs", Detail: work.Headline + ". Train is free again once they end, or are cancelled.", Fraction: work.Fraction}
	}
	if p.Run == nil {
		loaded := "The MNIST digits are loaded."
		if !p.Data.BuiltIn() {
			loaded = counted(p.shape().Samples, "sample") + " to learn from."
		}
		return Status{Phase: Ready, Headline: "Ready to train", Detail: loaded + " Press Train, and draw while it learns.", Scoring: p.scoreNote()}
	}
	status := p.Run.status()
	if status.Scoring = p.scoreNote(); !p.OnThisData(p.Run) {
		status.Scoring = "This run is on " + DataName(p.Run.Data) + ". Train now uses " + DataName(p.Data.Identity) + "."
	}
	return status
}

// dataStatus describes data that is not there.
func (p *Page) dataStatus() Status {
	switch p.Data.Phase {
	case DataUnasked:
		return Status{
			Phase: Loading, Headline: "Your browser is set to save data", Offer: "Download",
			Detail: fmt.Sprintf("Training needs the MNIST digits, a download of %.0f MB.", float64(p.Data.DownloadBytes)/1e6),
		}
	case DataLoading:
		status := Status{
			Phase: Loading, Headline: "Loading " + p.Data.title(), Fraction: p.Data.Fraction,
			Detail: Percent(p.Data.Fraction, 0) + p.Data.timeLeft() + ". The pad already works.",
		}
		if p.startAsked {
			status.Detail = Percent(p.Data.Fraction, 0) + p.Data.timeLeft() + ". Training starts when it is all here."
		}
		return status
	case DataFailed, DataReady:
	}
	return Status{Phase: Failed, Headline: "The training data is not loaded", Detail: sentence(p.Data.Problem), Offer: "Retry"}
}

// EpochsToPlot is the length of the curves' axis: the recipe's epochs, or those taken by a run that stopped early.
func (r *Run) EpochsToPlot() int {
	if r.Phase == Done && len(r.Progress.Ended) > 0 {
		return len(r.Progress.Ended)
	}
	return r.Recipe.TotalEpochs()
}

func (r *Run) status() Status {
	progress := r.Progress
	status := Status{Phase: r.Phase}
	if progress.TotalSamples > 0 {
		status.Fraction = float64(progress.Samples) / float64(progress.TotalSamples)
	}
	stage := fmt.Sprintf("epoch %d of %d", max(progress.Epoch, 1), r.Recipe.TotalEpochs())
	speed := Count(int(progress.SamplesPerSecond)) + " samples/s"
	left := Duration(progress.SecondsLeft) + " left"
	pace, pacedAt, kept := speed+", "+left, " at "+speed, "The pad keeps the weights as they were."
	if !r.Recipe.Uses("epochs") { // a support vector classifier, whose progress counts pairs of classes
		stage, pace, pacedAt = cmp.Or(progress.Stage, "the first pair"), "About "+left, ""
		kept = "Half a classifier cannot answer, so the pad is as it was."
		if progress.Samples > 0 && progress.Samples == progress.TotalSamples {
			pace, kept = "Every border is found.", "It was not scored."
		}
	}
	switch r.Phase {
	case Paused:
		status.Headline, status.Detail = "Paused in "+stage, left+". Pausing changes nothing."
	case Stopped:
		status.Phase = Ready
		status.Headline, status.Detail = "Stopped in "+stage, kept+" Train starts afresh."
	case Failed:
		status.Headline, status.Detail = "Training failed", sentence(r.Problem)
	case Done:
		result := progress.Result
		status.Result, status.Fraction, status.Headline = result, 1, "Done"
		status.Detail = "Trained in " + Duration(result.Seconds) + pacedAt + "."
		if test := result.Test; test != nil {
			status.Headline = Percent(test.Accuracy(), 2) + " right on the test set"
			status.Detail = Count(test.Correct) + " of " + Count(test.Samples) + " samples it never saw. " + status.Detail
		}
		if result.Note != "" {
			status.Note = sentence(result.Note)
		}
		if r.earlier {
			status.Phase, status.Detail = Ready, "From your last visit. "+status.Detail
		}
	default:
		status.Headline, status.Detail = "Training, "+stage, "Starting…"
		if progress.Samples > 0 {
			status.Detail = pace
		}
	}
	return status
}
