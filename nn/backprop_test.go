package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

// One step of SGD at rate 1 moves the weights by minus the engine's gradient.
// Nudging each weight of the float64 twin, forwards only, must give the same.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for _, hidden := range []string{"none", "7,5", "conv3x3", "conv3x5,pool,4", "pool,conv2x2,conv2x9,pool", "conv2x2,pool,pool", "3,conv1x2"} {
		for _, activation := range []*Activation{Sigmoid, Tanh, ReLU, wave} {
			for _, loss := range []*Loss{Squared, CrossEntropy, quartic} {
				t.Run(fmt.Sprint(hidden, "/", activation, "/", loss), func(t *testing.T) {
					checkGradient(t, Config{Height: 9, Width: 8, Classes: 3, Hidden: layers(hidden), Activation: activation, Loss: loss, Init: withBiases})
				})
			}
		}
	}
}

// withBiases keeps z off zero on blank patches, where ReLU has no derivative.
var withBiases = &Init{Weight: Glorot.Weight, Bias: Glorot.Weight}

func checkGradient(t *testing.T, c Config) {
	samples, targets := randomPictures(c, 2, 0.5, 1), Targets{0.02, 0.9}
	n := must(New(c))
	before, reference := n.Tensors(), newTwin(n)
	if err := n.Train(samples, Training{Rate: 1, Batch: 2, Targets: targets}); err != nil {
		t.Fatal(err)
	}
	meanLoss := func() (mean float64) {
		for i, pixels := range samples.pixels {
			values, _ := reference.forward(pixels)
			loss, _ := reference.loss(values[len(values)-1], samples.labels[i], targets)
			mean += loss / 2
		}
		return mean
	}
	const nudge = 1e-6
	for k, after := range n.Tensors() {
		for i := range after.Values {
			w := &reference.tensors()[k].values[i]
			*w += nudge
			up := meanLoss()
			*w -= 2 * nudge
			want := (up - meanLoss()) / (2 * nudge)
			*w += nudge
			if got := float64(before[k].Values[i] - after.Values[i]); math.Abs(got-want) > 2e-6+1e-4*math.Abs(want) {
				t.Fatalf("%s[%d]: gradient %v, finite difference %v", after.Name, i, got, want)
			}
		}
	}
}

func TestDropoutGradientMatchesFiniteDifferences(t *testing.T) {
	c := Config{Height: 6, Width: 6, Classes: 3, Hidden: layers("conv3x3,9"), Activation: Sigmoid, Dropout: 0.4}
	samples := randomPictures(c, 4, 0.4, 1)
	// The seed fixes the masks, so the loss of the first step is a function of the weights alone.
	step := func(tensors []Tensor) (float64, []Tensor) {
		n := must(Restore(c, tensors))
		return must(must(NewTrainer(n, samples, Training{Rate: 1, Batch: 4})).Step()).Loss, n.Tensors()
	}
	tensors := must(New(c)).Tensors()
	_, after := step(tensors)
	for k, tensor := range tensors {
		for i, w := range tensor.Values {
			const nudge = 0.01
			tensor.Values[i] = w + nudge
			up, _ := step(tensors)
			tensor.Values[i] = w - nudge
			down, _ := step(tensors)
			tensor.Values[i] = w
			if got, want := float64(w-after[k].Values[i]), (up-down)/(2*nudge); math.Abs(got-want) > 1e-4 {
				t.Fatalf("%s[%d]: gradient %v, finite difference %v", tensor.Name, i, got, want)
			}
		}
	}
}

func TestDropoutKeepsTheMeanAndSparesPrediction(t *testing.T) {
	c := Config{Height: 4, Width: 4, Classes: 2, Hidden: layers("1000"), Dropout: 0.3}
	n, samples := must(New(c)), randomPictures(c, 16, 0.5, 1)
	c.Dropout = 0
	if got, want := n.Evaluate(samples), must(New(c)).Evaluate(samples); got != want {
		t.Errorf("with dropout the score is %v, and without %v", got, want)
	}
	must(must(NewTrainer(n, samples, Training{Rate: 0.01, Batch: 16})).Step())
	var zeros, sum float64
	mask := n.stages[2].(*dropout).mask.Slice(0, 16).Flat()
	for _, m := range mask {
		if sum += float64(m); m == 0 {
			zeros++
		}
	}
	if size := float64(len(mask)); math.Abs(zeros/size-0.3) > 0.02 || math.Abs(sum/size-1) > 0.03 {
		t.Errorf("%.3f of the mask is zero, and its mean is %.3f", zeros/size, sum/size)
	}
}

func TestBenchmarkWorkloadsMatchTheTwinFor20Steps(t *testing.T) {
	adam := Adam{0.9, 0.999}
	for _, w := range []struct {
		name, hidden string
		activation   *Activation
		loss         *Loss
		training     Training
	}{
		{"online", "100", Sigmoid, Squared, Training{Rate: 0.1, Batch: 1}},
		{"minibatch", "30", Sigmoid, Squared, Training{Rate: 3, Batch: 10}},
		{"mlp", "128", ReLU, CrossEntropy, Training{Rate: 0.001, Batch: 64, Optimizer: adam}},
		{"wide", "512,256", ReLU, CrossEntropy, Training{Rate: 0.001, Batch: 128, Optimizer: adam}},
		{"cnn", "conv5x8,pool,conv5x16,pool", ReLU, CrossEntropy, Training{Rate: 0.001, Batch: 64, Optimizer: adam}},
	} {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			c := Config{Height: 28, Width: 28, Classes: 10, Hidden: layers(w.hidden), Activation: w.activation, Loss: w.loss}
			tolerance := 1e-4
			if w.activation == ReLU {
				tolerance = 5e-3 // rounding tips a few units over the bend, and Adam makes full steps of that
			}
			matchTwin(t, c, w.training, randomPictures(c, 20*w.training.Batch, 0.15, 1), tolerance)
		})
	}
}

func TestAnyNetworkMatchesTheTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c := Config{
			Height: rapid.IntRange(1, 14).Draw(t, "height"), Width: rapid.IntRange(1, 14).Draw(t, "width"),
			Classes:     rapid.IntRange(2, 11).Draw(t, "classes"),
			Activation:  rapid.SampledFrom([]*Activation{Sigmoid, Tanh, ReLU, wave}).Draw(t, "activation"),
			Loss:        rapid.SampledFrom([]*Loss{Squared, CrossEntropy, quartic}).Draw(t, "loss"),
			NoBiases:    rapid.Bool().Draw(t, "no biases"),
			InputOffset: rapid.SampledFrom([]float32{0, 0.01, -0.3}).Draw(t, "offset"),
			Seed:        rapid.Uint64().Draw(t, "seed"), Init: withBiases,
		}
		for range rapid.IntRange(0, 4).Draw(t, "depth") {
			size := rapid.IntRange(1, 70).Draw(t, "size")
			kinds := []Layer{Conv{1 + size%5, 1 + size%19}, Pool{}, Dense{size}}
			c.Hidden = append(c.Hidden, rapid.SampledFrom(kinds).Draw(t, "layer"))
			if _, err := c.Plan(); err != nil {
				c.Hidden = c.Hidden[:len(c.Hidden)-1]
			}
		}
		training := Training{
			Rate: 0.01, Epochs: 2, Batch: rapid.SampledFrom([]int{1, 3, 9, 40}).Draw(t, "batch"),
			Optimizer:   rapid.SampledFrom([]Optimizer{SGD{}, Momentum{0.9, false}, Momentum{0.8, true}}).Draw(t, "optimizer"),
			Schedule:    rapid.SampledFrom([]*Schedule{Constant, OneCycle}).Draw(t, "schedule"),
			WeightDecay: rapid.SampledFrom([]float64{0, 0.1}).Draw(t, "decay"),
			Rule:        rapid.SampledFrom([]ErrorRule{Gradient, Rashid}).Draw(t, "rule"),
		}
		if c.Activation == ReLU && slices.Contains(c.Hidden, Layer(Pool{})) {
			training.Rule = Gradient // without the slope, it would matter which of four zeros wins a pool
		}
		ink := rapid.SampledFrom([]float64{0, 0.2, 1}).Draw(t, "ink")
		matchTwin(t, c, training, randomPictures(c, 2*training.Batch+1, ink, c.Seed), 2e-3)
	})
}

type jitter struct{}

func (jitter) Apply(dst, src []byte, random *rand.Rand) {
	copy(dst, src)
	dst[random.IntN(len(dst))] = 255
}

func TestThreadsAndQuestionsDoNotChangeTheWeights(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	for name, run := range map[string]struct {
		hidden   string
		offset   float32
		training Training
	}{
		"conv":       {"conv5x8,pool,conv3x9,pool,33", 0, Training{Rate: 0.01, Batch: 50, Optimizer: Adam{0.9, 0.99}}},
		"offset":     {"300", 0.01, Training{Rate: 0.1, Batch: 70}},
		"in place":   {"300", 0.01, Training{Rate: 0.1, Batch: 32}},
		"long batch": {"conv5x32,conv5x32,pool", 0, Training{Rate: 0.01, Batch: 75}},
	} {
		if name == "long batch" && testing.Short() {
			continue // it takes minutes under the race detector
		}
		c := Config{Height: 28, Width: 28, Classes: 10, Hidden: layers(run.hidden), InputOffset: run.offset, Dropout: 0.1}
		samples, training := randomPictures(c, 150, 0.1, 1), run.training
		training.NewAugmenter = func() Augmenter { return jitter{} }
		want := trainedFingerprint(c, training, samples, 1, func(*Network) {})
		for _, threads := range []int{1, 2, 5} {
			got := trainedFingerprint(c, training, samples, threads, func(n *Network) {
				n.Predict(samples.pixels[0], make([]float32, 10))
				n.EvaluateRange(samples, 3, 20)
				n.Tensors()
			})
			if got != want {
				t.Errorf("%s on %d threads: fingerprint %s, want %s", name, threads, got, want)
			}
		}
		training.Seed++
		if trainedFingerprint(c, training, samples, 1, func(*Network) {}) == want {
			t.Errorf("%s: another seed gave the same weights", name)
		}
	}
}
