package state

import (
	"fmt"

	"github.com/inkling/inkling/nn/recipe"
)

// Status is what the page is doing, in words.
type Status struct {
	Phase    Phase
	Headline string
	Detail   string
	Fraction float64        // of the work in hand
	Offer    string         // the label of a button that calls LoadData, if there should be one
	Result   *recipe.Result // once Done
}

// Status describes the page.
func (p *Page) Status() Status {
	switch p.Data.Phase {
	case DataUnasked:
		return Status{
			Phase: Loading, Headline: "Saving your data", Offer: "Download",
			Detail: fmt.Sprintf("Training needs the MNIST digits, a download of %.0f MB.", float64(p.Data.DownloadBytes)/1e6),
		}
	case DataLoading:
		status := Status{
			Phase: Loading, Headline: "Loading the MNIST digits", Fraction: p.Data.Fraction,
			Detail: Percent(p.Data.Fraction, 0) + p.Data.timeLeft() + ". The pad already works.",
		}
		if p.startAsked {
			status.Detail = Percent(p.Data.Fraction, 0) + p.Data.timeLeft() + ". Training starts when they are all here."
		}
		return status
	case DataFailed:
		return Status{Phase: Failed, Headline: "The training data is not loaded", Detail: sentence(p.Data.Problem), Offer: "Retry"}
	case DataReady:
	}
	if p.Run == nil {
		return Status{Phase: Ready, Headline: "Ready to train", Detail: "The MNIST digits are loaded. Press Train, and draw while it learns."}
	}
	return p.Run.status()
}

func (d Data) timeLeft() string {
	const enoughToJudge = 0.02
	if d.Fraction < enoughToJudge {
		return ""
	}
	return ", " + Duration(d.seconds*(1-d.Fraction)/d.Fraction) + " left"
}

func (r *Run) status() Status {
	progress := r.Progress
	status := Status{Phase: r.Phase}
	if progress.TotalSamples > 0 {
		status.Fraction = float64(progress.Samples) / float64(progress.TotalSamples)
	}
	epoch := fmt.Sprintf("epoch %d of %d", max(progress.Epoch, 1), r.Recipe.Epochs)
	speed := Count(int(progress.SamplesPerSecond)) + " samples/s"
	switch r.Phase {
	case Paused:
		status.Headline, status.Detail = "Paused in "+epoch, Duration(progress.SecondsLeft)+" left. Pausing changes nothing."
	case Stopped:
		status.Phase = Ready
		status.Headline, status.Detail = "Stopped in "+epoch, "The pad keeps the weights as they were. Train starts afresh."
	case Failed:
		status.Headline, status.Detail = "Training failed", sentence(r.Problem)
	case Done:
		result := progress.Result
		status.Result, status.Fraction, status.Headline = result, 1, "Done"
		status.Detail = "Trained in " + Duration(result.Seconds) + " at " + speed + "."
		if test := result.Test; test != nil {
			status.Headline = Percent(test.Accuracy(), 2) + " right on the test set"
			status.Detail = Count(test.Correct) + " of " + Count(test.Samples) + " digits it never saw. " + status.Detail
		}
		if result.Note != "" {
			status.Detail = sentence(result.Note)
		}
	default:
		status.Headline, status.Detail = "Training, "+epoch, "Starting…"
		if progress.Samples > 0 {
			status.Detail = speed + ", " + Duration(progress.SecondsLeft) + " left"
		}
	}
	return status
}
