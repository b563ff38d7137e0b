package nn

import (
	"math"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got []float32, want []float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d values, want %d", what, len(got), len(want))
	}
	for i := range want {
		if math.Abs(float64(got[i])-want[i]) > 1e-5*(1+math.Abs(want[i])) {
			t.Fatalf("%s[%d] is %v, want %v", what, i, got[i], want[i])
		}
	}
}

var inspected = []Config{
	{Hidden: layers("conv3x5,pool,conv2x3,7")},
	{Hidden: layers("pool,conv2x2,pool"), Activation: Tanh, InputOffset: 0.1},
	{Hidden: layers("9,4"), Activation: Sigmoid, Loss: Squared, NoBiases: true, InputOffset: 0.01, Dropout: 0.5},
	{Hidden: layers("6"), Activation: wave},
}

func TestAStepShowsTheTwinsNumbers(t *testing.T) {
	for _, c := range inspected {
		for _, rule := range []ErrorRule{Gradient, Rashid} {
			c.Height, c.Width, c.Classes, c.Init = 10, 9, 3, withBiases
			n, samples := must(New(c)), randomPictures(c, 1, 0.4, 1)
			pixels, label := samples.Sample(0)
			training, reference, inspector := Training{Rate: 0.1, Rule: rule, Targets: Targets{0.1, 0.8}}, newTwin(n), n.Inspect()
			inspector.Step(pixels, (label+1)%3, training) // which must leave no trace
			trace := inspector.Step(pixels, label, training)

			values, slopes := reference.forward(pixels)
			loss := reference.backward(pixels, label, &training, 1)
			_, errors := reference.loss(values[len(values)-1], label, training.Targets)
			near(t, "input", trace.Input, values[0])
			near(t, "output errors", trace.Layers[len(trace.Layers)-1].Errors, errors)
			for l, layer := range trace.Layers {
				near(t, "outputs", layer.Outputs, values[l+1])
				if w := reference.layers[l].w; w != nil {
					near(t, "gradient", layer.Weights.Gradient, w.gradient)
					for j, e := range layer.Errors {
						slopes[l][j] *= float64(e)
					}
					near(t, "deltas", layer.Deltas, slopes[l])
				}
			}
			for l, layer := range reference.layers {
				reference.move(layer.w, SGD{}, 0.1, 0)
				reference.move(layer.b, SGD{}, 0.1, 0)
				if layer.b != nil {
					near(t, "biases", trace.Layers[l].Biases.After, layer.b.values)
					near(t, "weights", trace.Layers[l].Weights.After, layer.w.values)
				}
			}
			after := reference.backward(pixels, label, &training, 1)
			near(t, "losses", []float32{float32(trace.Loss), float32(trace.LossAfter)}, []float64{loss, after})
		}
	}
}

// lead is the class's last sum, less the mean of the others.
func lead(i *Inspector, pixels []byte, class int) (lead float64) {
	trace := i.Forward(pixels)
	sums := trace.Layers[len(trace.Layers)-1].Sums
	for _, z := range sums {
		lead -= float64(z-sums[class]) / float64(len(sums)-1)
	}
	return lead
}

func TestEvidenceAddsUpToTheLeadAndAscentRaisesIt(t *testing.T) {
	for _, c := range inspected {
		c.Height, c.Width, c.Classes = 10, 9, 3
		n, samples := must(New(c)), randomPictures(c, 600, 0.05, 1)
		if err := n.Train(samples, Training{Rate: 0.02, Batch: 10, Epochs: 3, Optimizer: Adam{0.9, 0.99}}); err != nil {
			t.Fatal(err)
		}
		inspector, blank := n.Inspect(), make([]byte, 90)
		pixels, label := samples.Sample(0)
		var sum float64
		for _, e := range inspector.Evidence(pixels, label) {
			sum += float64(e)
		}
		if want := lead(inspector, pixels, label) - lead(inspector, blank, label); math.Abs(sum-want) > 0.05*math.Abs(want) {
			t.Errorf("%v: the evidence sums to %v, want %v", c.Hidden, sum, want)
		}
		picture, dream := make([]float32, 90), make([]byte, 90)
		inspector.Ascend(1, picture, 60)
		for p, v := range picture {
			dream[p] = byte(255 * v)
		}
		if got := inspector.Forward(dream).Probabilities; largest(got) != 1 {
			t.Errorf("%v: after ascent the probabilities are %v", c.Hidden, got)
		}
	}
}

func TestBackQueryByHand(t *testing.T) {
	c := Config{Height: 1, Width: 3, Classes: 2, Hidden: layers("2"), Activation: Sigmoid, Loss: Squared, NoBiases: true}
	n := must(Restore(c, []Tensor{
		{Name: "dense1.weights", Shape: []int{3, 2}, Values: []float32{1, 0, 0, 3, 2, 2}},
		{Name: "dense2.weights", Shape: []int{2, 2}, Values: []float32{1, 0, 0, 1}},
	}))
	// The hidden logits are ±L, so the pixels are L, −3L and 0 before rescaling.
	picture, _ := n.Inspect().BackQuery(0)
	near(t, "picture", picture, []float64{0.99, 0.01, 0.745})
	c.Activation = ReLU
	if _, ok := must(New(c)).Inspect().BackQuery(0); ok {
		t.Error("a ReLU network was run backwards")
	}
}

func TestPredictRangeEqualsPredict(t *testing.T) {
	c := Config{Height: 10, Width: 9, Classes: 3, Hidden: layers("conv3x5,pool,7")}
	n, single, samples, seen := must(New(c)), must(New(c)), randomPictures(c, 300, 0.3, 1), 0
	n.PredictRange(samples, 5, 290, func(i int, got []float32) {
		want := make([]float32, 3)
		if single.Predict(samples.pixels[i], want); i != 5+seen || !slices.Equal(got, want) {
			t.Fatalf("sample %d: got %v, want %v", i, got, want)
		}
		seen++
	})
	if seen != 285 {
		t.Errorf("%d samples were visited", seen)
	}
}
