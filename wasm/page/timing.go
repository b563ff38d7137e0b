//go:build js && wasm

package main

import (
	"syscall/js"
	"time"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/wasm/internal/web"
)

// exposePredictTimer defines inklingTimePredict(pixels), with which the benchmark times the very code
// that answers the pad. It runs the chosen model over a Uint8Array of images, and returns microseconds an image.
func exposePredictTimer(page *state.Page) {
	js.Global().Set("inklingTimePredict", js.FuncOf(func(_ js.Value, args []js.Value) any {
		model, pixels := page.Pad.Model(page.Pad.Chosen()), web.ToGo(args[0])
		size := model.Height * model.Width
		images := len(pixels) / size
		probabilities := make([]float32, len(model.Classes))
		began := time.Now()
		for i := range images {
			model.Predict(pixels[i*size:(i+1)*size], probabilities)
		}
		return time.Since(began).Seconds() * 1e6 / float64(images)
	}))
}
