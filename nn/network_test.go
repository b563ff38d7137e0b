package nn

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestPlanGivesLeNetsShapesAndParameters(t *testing.T) {
	plan := must(Config{Height: 32, Width: 32, Classes: 10, Hidden: layers("conv5x6,pool,conv5x16,pool,120,84")}.Plan())
	var shapes []string
	for _, layer := range plan {
		shapes = append(shapes, layer.Out.String())
	}
	if got, want := strings.Join(shapes, " "), "28×28×6 14×14×6 10×10×16 5×5×16 120 84 10"; got != want {
		t.Errorf("shapes %s, want %s", got, want)
	}
	if got := plan.Parameters(); got != 61706 {
		t.Errorf("%d parameters, want 61706", got)
	}
}

func TestImpossibleNetworksAreExplained(t *testing.T) {
	for hidden, want := range map[string]string{
		"conv29x8":                     "layer 1 (conv29x8) has 29×29 filters, but its input is only 28×28",
		"64,pool":                      "layer 2 (pool) needs an input of at least 2×2",
		"0":                            "at least 1 unit",
		"conv3x0":                      "1 to 1024 filters",
		"30000":                        "limit is 20 million",
		"2000000000,2000000000":        "20 million",
		"conv1x1024,conv27x20":         "limit is 1 GiB",
		"conv5":                        `"conv5" is not a layer`,
		"64,,32":                       `"" is not a layer`,
		"-3":                           `"-3" is not a layer`,
		strings.Repeat("2,", 32) + "2": "at most 32 hidden layers",
	} {
		parsed, err := ParseLayers(hidden)
		if err == nil {
			_, err = New(Config{Height: 28, Width: 28, Classes: 10, Hidden: parsed})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", hidden, err, want)
		}
	}
}

func TestMemoryEstimateCoversWhatIsAllocated(t *testing.T) {
	for _, hidden := range []string{"1", "1000", "conv5x16,pool,conv3x32,pool,128", "conv7x1,conv7x33", "pool,pool"} {
		for _, batch := range []int{1, 500} {
			c := Config{Height: 28, Width: 28, Classes: 10, Hidden: layers(hidden), Activation: wave, Dropout: 0.1}
			samples := randomPictures(c, batch, 0.2, 1)
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			n := must(New(c))
			trainer := must(NewTrainer(n, samples, Training{Rate: 1, Batch: batch, Optimizer: Adam{0.9, 0.9}}))
			runtime.GC()
			runtime.ReadMemStats(&after)
			if used, estimate := int(after.HeapAlloc)-int(before.HeapAlloc), n.plan.workingMemory(batch, trainer.threads); used > estimate+1<<17 {
				t.Errorf("%s, batch %d: uses %d bytes, estimated %d", hidden, batch, used, estimate)
			}
		}
	}
}

func TestRestoredNetworkPredictsTheSame(t *testing.T) {
	for _, hidden := range []string{"11", "conv3x5,pool,7"} {
		c := Config{Height: 9, Width: 9, Classes: 3, Hidden: layers(hidden), InputOffset: 0.01, Loss: Squared}
		n, samples := must(New(c)), randomPictures(c, 400, 0.05, 1)
		if err := n.Train(samples, Training{Rate: 0.1, Epochs: 3}); err != nil {
			t.Fatal(err)
		}
		if accuracy := n.Evaluate(randomPictures(c, 200, 0.05, 2)).Accuracy(); accuracy < 0.9 {
			t.Errorf("%s learnt only %v", hidden, accuracy)
		}
		got, want := make([]float32, 3), make([]float32, 3)
		must(Restore(c, n.Tensors())).Predict(samples.pixels[0], got)
		n.Predict(samples.pixels[0], want)
		if !slices.Equal(got, want) || math.Abs(float64(got[0]+got[1]+got[2]-1)) > 1e-6 {
			t.Errorf("%s: restored %v, original %v", hidden, got, want)
		}
	}
}

func TestBadTensorsChangeNothing(t *testing.T) {
	c := Config{Height: 3, Width: 3, Classes: 2, Hidden: layers("4")}
	n := must(New(c))
	want := Fingerprint(n.Tensors())
	c.Seed++
	for message, spoil := range map[string]func([]Tensor) []Tensor{
		"dense2.biases is missing": func(t []Tensor) []Tensor { return t[:3] },
		"there are 5 tensors":      func(t []Tensor) []Tensor { return append(t, Tensor{Name: "extra"}) },
		"needs [4 2]":              func(t []Tensor) []Tensor { t[2].Shape = []int{2, 4}; return t },
		"not a finite number":      func(t []Tensor) []Tensor { t[3].Values[1] = float32(math.Inf(-1)); return t },
	} {
		err := n.SetTensors(spoil(must(New(c)).Tensors()))
		if err == nil || !strings.Contains(err.Error(), message) || Fingerprint(n.Tensors()) != want {
			t.Errorf("want %q and the same weights, got %v", message, err)
		}
	}
}

func TestDivergenceIsReported(t *testing.T) {
	c := Config{Height: 12, Width: 12, Classes: 4, Hidden: layers("30,30")}
	for _, training := range []Training{{Rate: 1e4, Batch: 16}, {Rate: 1e9}, {Rate: 100, Batch: 16, Optimizer: Adam{0.9, 0.999}}} {
		if err := must(New(c)).Train(randomPictures(c, 200, 0.2, 1), training); !errors.Is(err, ErrDiverged) {
			t.Errorf("%+v: got %v", training, err)
		}
	}
}

func TestSamplesThatDoNotFitAreRefused(t *testing.T) {
	n := must(New(Config{Height: 2, Width: 2, Classes: 2}))
	for want, samples := range map[string]pictures{
		"no samples":   {},
		"has 3 pixels": {[][]byte{{1, 2, 3}}, []int{0}},
		"has label 2":  {[][]byte{{1, 2, 3, 4}}, []int{2}},
	} {
		if err := n.Train(samples, Training{Rate: 1}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestStepsAndPredictionsAllocateNothing(t *testing.T) {
	c := Config{Height: 12, Width: 12, Classes: 4, Hidden: layers("conv3x4,pool,conv3x4,9"), Dropout: 0.1}
	n, samples, probabilities := must(New(c)), randomPictures(c, 500, 0.2, 1), make([]float32, 4)
	trainer := must(NewTrainer(n, samples, Training{Rate: 0.01, Batch: 10, Optimizer: Adam{0.9, 0.9}, NewAugmenter: func() Augmenter { return jitter{} }}))
	if got := testing.AllocsPerRun(20, func() { must(trainer.Step()); n.Predict(samples.pixels[0], probabilities) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}

func TestStartingWeightsHaveTheirStatedSpread(t *testing.T) {
	for init, want := range map[*Init]float64{
		Glorot: math.Sqrt(2.0 / 884), He: math.Sqrt(2.0 / 784), Normal: 1, RashidInit: 0.1, SklearnInit: math.Sqrt(2.0 / 884 / 3),
	} {
		weights := must(New(Config{Height: 28, Width: 28, Classes: 10, Hidden: layers("100"), Activation: Sigmoid, Init: init})).Tensors()[0].Values
		var squares float64
		for _, w := range weights {
			squares += float64(w * w)
		}
		if got := math.Sqrt(squares / float64(len(weights))); math.Abs(got/want-1) > 0.01 {
			t.Errorf("%s: spread %v, want %v", init, got, want)
		}
	}
}

func FuzzParseLayers(f *testing.F) {
	f.Add("conv5x8,pool, CONV3x16 ,pool,64")
	f.Add("none")
	f.Fuzz(func(t *testing.T, text string) {
		hidden, err := ParseLayers(text)
		if err != nil {
			return
		}
		if again := layers(FormatLayers(hidden)); !slices.Equal(again, hidden) {
			t.Fatalf("%v came back as %v", hidden, again)
		}
		if plan, err := (Config{Height: 28, Width: 28, Classes: 10, Hidden: hidden}).Plan(); err == nil && plan.Parameters() <= 0 {
			t.Fatalf("%v has %d parameters", hidden, plan.Parameters())
		}
	})
}

func TestScoreOf(t *testing.T) {
	sure, unsure := []float32{0.25, 0.5, 0.25}, []float32{0.25, 0.25, 0.25, 0.25}
	for _, c := range []struct {
		got, want Score
	}{
		{ScoreOf(sure, 1), Score{1, 1, math.Ln2}},
		{ScoreOf(sure, 2), Score{1, 0, 2 * math.Ln2}},
		{ScoreOf(sure, NoClass), Score{1, 0, 5 * math.Ln2 / 3}},
		{ScoreOf(unsure, NoClass), Score{1, 1, 2 * math.Ln2}},
	} {
		if c.got.Correct != c.want.Correct || math.Abs(c.got.Loss-c.want.Loss) > 1e-12 {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}
