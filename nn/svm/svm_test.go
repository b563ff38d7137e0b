package svm

import (
	_ "embed"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/internal/kernel"
)

//go:embed testdata/pinned.json
var pinnedJSON []byte

// bands are the pictures of testdata/pin.py, whose classes overlap.
func bands() (train, test *dataset.Set) {
	train, test = &dataset.Set{Height: 6, Width: 6}, &dataset.Set{Height: 6, Width: 6}
	for sample, state := 0, 1; sample < 940; sample++ {
		set := train
		if sample >= 900 {
			set = test
		}
		for pixel := range 36 {
			state = state * 48271 % 2147483647
			value := 0
			if state%100 < 25 || state%100 < 45 && pixel/12 == sample%3 {
				value = state / 100 % 256
			}
			set.Pixels = append(set.Pixels, byte(value))
		}
		set.Labels = append(set.Labels, byte(sample%3))
	}
	return train, test
}

var usual = Config{Height: 6, Width: 6, Classes: 3, C: 5, Gamma: 0.2, InputScale: 1.0 / 256}

func fit(t *testing.T, c Config, samples nn.Samples, prepare ...func(*Trainer)) *Model {
	t.Helper()
	trainer, err := NewTrainer(c, samples)
	for _, f := range prepare {
		f(trainer)
	}
	for err == nil && !trainer.Done() {
		err = trainer.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	model, err := trainer.Model()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestAnswersMatchScikitLearn(t *testing.T) {
	var pinned struct {
		Runs []struct {
			C, Gamma float64
			Vectors  int
			Answers  [][]float64
			Labels   []int
		}
	}
	if err := json.Unmarshal(pinnedJSON, &pinned); err != nil || len(pinned.Runs) == 0 {
		t.Fatal(err)
	}
	train, test := bands()
	for _, want := range pinned.Runs {
		c := usual
		c.C, c.Gamma = want.C, want.Gamma
		model := fit(t, c, train)
		if got := model.SupportVectors(); max(got-want.Vectors, want.Vectors-got) > 3 {
			t.Errorf("C=%v: %d support vectors, want %d", c.C, got, want.Vectors)
		}
		model.PredictRange(test, 0, test.Len(), func(i int, shares []float32) {
			for pair, answer := range want.Answers[i] {
				if got := model.many.answers.Row(pair)[i] + model.biases[pair]; math.Abs(float64(got)-answer) > 3e-3 {
					t.Errorf("C=%v, picture %d, pair %d: answer %v, want %v", c.C, i, pair, got, answer)
				}
			}
			alone := make([]float32, 3)
			model.Predict(test.Pixels[i*36:][:36], alone)
			if slices.Index(shares, slices.Max(shares)) != want.Labels[i] || !slices.Equal(alone, shares) {
				t.Errorf("C=%v, picture %d: shares %v, alone %v, want class %d", c.C, i, shares, alone, want.Labels[i])
			}
		})
	}
}

func TestThreadsAndASmallCacheChangeNothing(t *testing.T) {
	train, _ := bands()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := nn.Fingerprint(fit(t, usual, train).Tensors())
	runtime.GOMAXPROCS(3)
	shrink := func(t *Trainer) { t.cache.rows = kernel.NewSpreadMatrix(workingSetSize, t.cache.rows.Cols()) }
	if got := nn.Fingerprint(fit(t, usual, train, shrink).Tensors()); got != want {
		t.Errorf("fingerprint %s, want %s", got, want)
	}
}

func TestAMissingClassAndTwinsWithTwoLabels(t *testing.T) {
	set := &dataset.Set{Height: 1, Width: 2, Pixels: []byte{255, 0, 0, 255, 99, 99, 99, 99}, Labels: []byte{1, 2, 1, 2}}
	model := fit(t, Config{Height: 1, Width: 2, Classes: 4, C: 10, Gamma: 1, InputScale: 1.0 / 255}, set)
	correct := 0
	model.PredictRange(set, 0, 4, func(i int, shares []float32) { correct += nn.ScoreOf(shares, int(set.Labels[i])).Correct })
	if correct != 3 {
		t.Errorf("%d are right, want all but one twin", correct)
	}
}

func TestBadTensorsAreRefused(t *testing.T) {
	train, _ := bands()
	model := fit(t, usual, train)
	for want, spoil := range map[string]func([]nn.Tensor){
		"not those of":     func(t []nn.Tensor) { t[3].Bytes = t[3].Bytes[1:] },
		"impossible label": func(t []nn.Tensor) { t[2].Bytes[0] = 3 },
		"or weight":        func(t []nn.Tensor) { t[1].Values[0] = float32(math.NaN()) },
		"no support":       func(t []nn.Tensor) { t[2].Name = "other" },
	} {
		tensors := model.Tensors()
		spoil(tensors)
		if _, err := Restore(usual, tensors); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooManySamplesAreRefusedBeforeAllocating(t *testing.T) {
	set := &dataset.Set{Height: 1, Width: 1, Pixels: make([]byte, 1e6), Labels: make([]byte, 1e6)}
	if _, err := NewTrainer(Config{1, 1, 2, 1, 1, 1}, set); err == nil || !strings.Contains(err.Error(), "1 GiB") {
		t.Errorf("got %v", err)
	}
}
