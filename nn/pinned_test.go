package nn

import (
	_ "embed"
	"encoding/json"
	"math"
	"testing"
)

//go:embed testdata/pinned.json
var pinnedJSON []byte

func noise(i, salt int) int { return (i*i*31 + i*7919 + salt*104729) % 1009 }

// testdata/pin.py made the answers, from the same pictures and starting weights.
func TestStepsMatchPyTorchAndScikitLearn(t *testing.T) {
	var pinned struct {
		Runs map[string]struct {
			Losses  []float64
			Tensors [][]float64
		}
	}
	if err := json.Unmarshal(pinnedJSON, &pinned); err != nil {
		t.Fatal(err)
	}
	var samples pictures
	for s := range 20 {
		pixels := make([]byte, 144)
		for i := range pixels {
			if p := noise(s*144+i, 0); p < 256 {
				pixels[i] = byte(p)
			}
		}
		samples.pixels, samples.labels = append(samples.pixels, pixels), append(samples.labels, s%3)
	}
	cnn := Config{Height: 12, Width: 12, Classes: 3, Hidden: layers("conv3x4,pool,conv2x5,pool,6")}
	mlp := Config{Height: 12, Width: 12, Classes: 3, Hidden: layers("5"), Activation: Sigmoid, InputScale: 1.0 / 256}
	for name, run := range map[string]struct {
		Config
		Training
	}{
		"adam":     {cnn, Training{Rate: 0.01, Optimizer: Adam{0.9, 0.999}}},
		"momentum": {cnn, Training{Rate: 0.2, Optimizer: Momentum{Beta: 0.9}}},
		"sklearn":  {mlp, Training{Rate: 3, Optimizer: Momentum{0.9, true}, WeightDecay: 0.01 / 4}},
	} {
		want, tensors := pinned.Runs[name], must(New(run.Config)).Tensors()
		for k, tensor := range tensors {
			for i := range tensor.Values {
				tensor.Values[i] = float32(noise(i, k+1)-504) / 2048
			}
		}
		n := must(Restore(run.Config, tensors))
		run.Batch, run.InOrder = 4, true
		trainer := must(NewTrainer(n, samples, run.Training))
		for step := range 5 {
			if got := must(trainer.Step()).Loss; len(want.Losses) > 0 && math.Abs(got-want.Losses[step]) > 1e-5 {
				t.Errorf("%s, step %d: loss %v, want %v", name, step, got, want.Losses[step])
			}
		}
		for k, tensor := range n.Tensors() {
			for i, got := range tensor.Values {
				if math.Abs(float64(got)-want.Tensors[k][i]) > 2e-5 {
					t.Fatalf("%s: %s[%d] is %v, want %v", name, tensor.Name, i, got, want.Tensors[k][i])
				}
			}
		}
	}
}
