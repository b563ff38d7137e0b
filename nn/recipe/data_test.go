package recipe

import (
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
)

func TestHeldOutSamplesAreNeverTrainedOn(t *testing.T) {
	all := must(dataset.Join(bands(150, 1), bands(50, 1))) // the first 50 come twice
	before := all.Checksum()
	data := must(Prepare(all, nil))
	trainedOn := map[string]bool{}
	samples, _ := must(Parse("preset=plain")).split(data)
	for i := range samples.Len() {
		pixels, _ := samples.Sample(i)
		trainedOn[string(pixels)] = true
	}
	for i := range data.Test.Len() {
		if pixels, _ := data.Test.Sample(i); trainedOn[string(pixels)] {
			t.Errorf("test sample %d is trained on", i)
		}
	}
	if samples.Len() != 180 || data.Shape().Samples != 180 || data.Repeated == 0 || data.Repeated+data.Test.Len() != 20 {
		t.Errorf("%d to train on, %d to test on, %d repeated", samples.Len(), data.Test.Len(), data.Repeated)
	}
	if &data.Train.Pixels[0] != &all.Pixels[0] || all.Checksum() != before {
		t.Error("the caller's set was copied or changed")
	}
}

func TestPrepareSaysWhatItDid(t *testing.T) {
	unlabelled, oneClass, same := bands(30, 3), bands(30, 3), bands(30, 3)
	unlabelled.Classes = nil
	clear(unlabelled.Labels)
	clear(oneClass.Labels)
	clear(same.Pixels)
	for want, c := range map[string]struct {
		train, test *dataset.Set
		scored      int
	}{
		"7 of the 37 test samples":   {bands(100, 1), must(dataset.Join(bands(30, 2), bands(7, 1))), 30},
		"Every sample of bands also": {bands(100, 1), bands(20, 1), 10},
		"has no labels, so it":       {bands(100, 1), unlabelled, 10},
		"has no labels, so there":    {train: unlabelled},
		"at least two classes":       {train: oneClass},
		"none is left to test on":    {train: same},
	} {
		data, err := Prepare(c.train, c.test)
		said, scored := strings.Join(data.Notes, " "), 0
		if err != nil {
			said = err.Error()
		} else {
			scored = data.Test.Len()
		}
		if !strings.Contains(said, want) || scored != c.scored {
			t.Errorf("want %q and %d to score, got %q and %d", want, c.scored, said, scored)
		}
	}
}

func TestGroupedDataIsShuffledEvenUnderRashid(t *testing.T) {
	mixed, sorted := bands(800, 1), bands(0, 1)
	for run := range 8 { // each half is sorted
		for i := range 400 {
			if pixels, label := mixed.Sample(run/4*400 + i); label == run%4 {
				sorted.Pixels, sorted.Labels = append(sorted.Pixels, pixels...), append(sorted.Labels, byte(label))
			}
		}
	}
	data := must(Prepare(sorted, small.Test))
	if !data.Grouped || must(Prepare(mixed, nil)).Grouped || !strings.Contains(data.Notes[0], "shuffled") {
		t.Fatalf("grouped: %v, notes: %q", data.Grouped, data.Notes)
	}
	shuffled, inOrder := train(t, "preset=rashid", data), train(t, "preset=rashid", Data{Train: sorted, Test: small.Test})
	if shuffled.Test.Accuracy() < inOrder.Test.Accuracy()+0.2 {
		t.Errorf("%v shuffled, and %v in order", shuffled.Test.Accuracy(), inOrder.Test.Accuracy())
	}
}

func TestAModelKnowsWhatItReadsAndFits(t *testing.T) {
	digits := Description{Height: 16, Width: 16, Classes: DigitClasses()}
	things, letters, larger := digits, digits, digits
	things.Frame, letters.Classes, larger.Height = ink.Frame{Solid: true}, []string{"0", "a"}, 28
	if nouns := []string{digits.Noun(), things.Noun(), letters.Noun()}; !slices.Equal(nouns, []string{"digit", "picture", "character"}) {
		t.Error(nouns)
	}
	if err := digits.Fits(small); err != nil {
		t.Error(err)
	}
	for want, d := range map[string]Description{"pictures of things": things, `the class "1"`: letters, "28×16": larger} {
		if err := d.Fits(small); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
