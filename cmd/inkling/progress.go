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
	text := fmt.Sprintf("epoch %d of %d, %.0f samples/s", progress.Epoch, progress.Epochs, progress.SamplesPerSecond)
	if progress.Epochs == 0 {
		text = progress.Stage
	}
	p.set(fmt.Sprintf("%s, %.0f s left", text, progress.SecondsLeft), progress.Samples, progress.TotalSamples)
}

func (p progressBar) set(text string, done, total int) {
	p.bar.Describe(text)
	// Scoring follows the last sample, so the bar stops one step short.
	_ = p.bar.Set(int(float64(done) / float64(max(total, 1)) * (barSteps - 1)))
}

// hide clears the line until the next show.
func (p progressBar) hide() { _ = p.bar.Clear() }
