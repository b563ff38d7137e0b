package recipe

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
)

func TestAnEnsembleIsTheMeanOfItsMembers(t *testing.T) {
	single := must(Parse("preset=plain&layers=9&epochs=2&augment=affine"))
	run := must(Start(must(single.With("members", "3")), small))
	p, model, pixels := must(run.Advance(math.MaxInt64)), run.Model(), small.Test.Pixels[:256]
	if len(p.Ended) != 6 || p.Samples != 3600 || p.Ended[5].Epoch != 6 {
		t.Errorf("progress: %+v", p)
	}
	want, got, one := make([]float32, 4), make([]float32, 4), make([]float32, 4)
	for i := range 3 {
		config, training := single.member(i).settings(16, 16, 4)
		network := must(nn.New(config))
		if err := network.Train(small.Train, training); err != nil {
			t.Fatal(err)
		}
		network.Predict(pixels, one)
		for c := range want {
			want[c] += one[c] / 3
		}
	}
	restored := must(NewModel(model.Description, model.Tensors()))
	if restored.Predict(pixels, got); !slices.Equal(got, want) || restored.Evaluate(small.Test).Correct != p.Result.Test.Correct {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, err := NewModel(model.Description, model.Tensors()[:4]); err != nil {
		t.Errorf("a run that stopped in its first member does not load: %v", err)
	}
	if _, err := NewModel(model.Description, model.Tensors()[:5]); err == nil {
		t.Error("a member with tensors missing was accepted")
	}
}

func TestSketchesAloneTeachDigitsAndDoubt(t *testing.T) {
	set := &dataset.Set{Name: "one", Digits: true, Height: 28, Width: 28, Classes: strings.Split("0123456789", ""), Pixels: make([]byte, 784), Labels: []byte{0}}
	model, _, err := Train(must(Parse("forms=3000&scribbles=2000&epochs=2")), Data{Train: set})
	if err != nil {
		t.Fatal(err)
	}
	probabilities := make([]float32, 10)
	crossedSeven := ink.Drawing{{{X: 0, Y: 0}, {X: 50, Y: 0}, {X: 22, Y: 90}}, {{X: 15, Y: 45}, {X: 58, Y: 45}}}.Digit()
	if model.Predict(crossedSeven[:], probabilities); probabilities[7] < 0.6 {
		t.Errorf("a crossed 7 gets %v", probabilities)
	}
	star := ink.Drawing{{{X: 20, Y: 95}, {X: 50, Y: 0}, {X: 80, Y: 95}, {X: 0, Y: 35}, {X: 100, Y: 35}, {X: 20, Y: 95}}}.Digit()
	if model.Predict(star[:], probabilities); slices.Max(probabilities) > 0.5 {
		t.Errorf("a star gets %v", probabilities)
	}
	if want := "one + 3000 made-up digits + 2000 scribbles"; model.TrainedOn != want {
		t.Errorf("trained on %q, want %q", model.TrainedOn, want)
	}
}

func TestSketchesSuitTheData(t *testing.T) {
	set := &dataset.Set{Name: "set", Height: 28, Width: 28, Classes: strings.Split("0123456789", ""), Pixels: make([]byte, 100*784), Labels: make([]byte, 100)}
	for _, c := range []struct {
		digits   bool
		fragment string
		want     int
	}{{true, "forms=50", 150}, {false, "forms=50", 100}, {true, "forms=50&samples=10", 15}, {true, "forms=50&validation=20", 130}} {
		set.Digits = c.digits
		if got := must(Start(must(Parse(c.fragment)), Data{Train: set})).train.Len(); got != c.want {
			t.Errorf("%+v: %d samples", c, got)
		}
	}
}
