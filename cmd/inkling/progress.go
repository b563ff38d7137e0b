package main

import (
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/inkling/inkling/nn/recipe"
)

// progressBar shows a run's progress. A terminal that cannot be written to is
// no reason to stop training, so it ignores errors.
type progressBar struct{ bar *progressbar.ProgressBar }

const barSteps = 1000

// newProgressBar returns a bar that draws only on a terminal: in a log it would be clutter.
func newProgressBar(w io.Writer) progressBar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		w = io.Discard
	}
	return progressBar{progressbar.NewOptions(barSteps,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionShowDescriptionAtLineEnd(),
	)}
}

func (p progressBar) show(progress recipe.Progress) {
	p.bar.Describe(fmt.Sprintf("epoch %d of %d, %.0f samples/s, %.0f s left",
		progress.Epoch, progress.Epochs, progress.SamplesPerSecond, progress.SecondsLeft))
	// Scoring follows the last sample, so the bar stops one step short.
	_ = p.bar.Set(int(float64(progress.Samples) / float64(max(progress.TotalSamples, 1)) * (barSteps - 1)))
}

// hide clears the line until the next show.
func (p progressBar) hide() { _ = p.bar.Clear() }
