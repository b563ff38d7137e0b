package source

import (
	"reflect"
	"testing"
)

func TestFilesFindTheirPlaces(t *testing.T) {
	mnist, old, exam, given := Source{MNIST: true}, Source{Drop: 1}, Source{Drop: 2}, Source{Drop: 3}
	labelled := Holding{Labelled: true}
	for name, c := range map[string]struct {
		change Change
		holds  Holding
		want   Choice
	}{
		"a test file given first stays":     {Change{From: Choice{Train: mnist, Test: exam}, Place: Train, Source: given}, labelled, Choice{Train: given, Test: exam}},
		"the old data's test file goes":     {Change{From: Choice{Train: old, Test: exam}, Place: Train, Source: given}, labelled, Choice{Train: given}},
		"a correction keeps the test file":  {Change{From: Choice{Train: old, Test: exam}, Place: Train, Source: old}, labelled, Choice{Train: old, Test: exam}},
		"MNIST brings its own test set":     {Change{From: Choice{Train: mnist, Test: exam}, Place: Train, Source: mnist}, labelled, Choice{Train: mnist}},
		"MNIST tests other data":            {Change{From: Choice{Train: old}, Place: Test, Source: mnist}, labelled, Choice{Train: old, Test: mnist}},
		"no labels, in the test place":      {Change{From: Choice{Train: old, Test: exam}, Place: Test, Source: given}, Holding{}, Choice{old, exam, given}},
		"no labels, in the training place":  {Change{From: Choice{Train: old}, Place: Train, Source: given}, Holding{}, Choice{Train: old, Unlabelled: given}},
		"both of Kaggle's files":            {Change{From: Choice{Train: mnist}, Place: Train, Source: given}, Holding{Labelled: true, UnlabelledPart: true}, Choice{Train: given, Unlabelled: given}},
		"labelled pictures can be labelled": {Change{From: Choice{Train: old, Unlabelled: exam}, Place: Unlabelled, Source: exam}, labelled, Choice{Train: old, Unlabelled: exam}},
	} {
		if got := c.change.Result(c.holds); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
