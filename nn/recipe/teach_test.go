package recipe_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sketch"
)

// drawnDigits makes up digits. Mirrored, they are a hand that no model has seen.
func drawnDigits(count int, mirror float64, seed uint64) *dataset.Set {
	set := &dataset.Set{Name: "drawn", Height: ink.Side, Width: ink.Side, Classes: strings.Split("0123456789", "")}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range count {
		digit := []int{3, 4, 7}[i%3]
		picture := sketch.Digit(digit, random).Moved(func(p ink.Point) ink.Point { return ink.Point{X: mirror * p.X, Y: p.Y} }).Digit()
		set.Pixels, set.Labels = append(set.Pixels, picture[:]...), append(set.Labels, byte(digit))
	}
	return set
}

func TestATaughtModelLearnsAHandAndKeepsTheRest(t *testing.T) {
	known, own, unseen := drawnDigits(600, 1, 1), drawnDigits(30, -1, 2), drawnDigits(150, -1, 3)
	for _, keys := range []string{"members=1", "members=2", "method=svm"} {
		r, err := recipe.Parse("preset=plain&layers=32&batch=8&epochs=3&" + keys)
		if err != nil {
			t.Fatal(err)
		}
		model, _, err := recipe.Train(r, recipe.Data{Train: known})
		if err != nil {
			t.Fatal(err)
		}
		fingerprint := model.Fingerprint()
		taught, err := model.Taught(own, recipe.Data{Train: known}, func() {})
		if keys == "method=svm" {
			if err == nil || model.CanLearn() {
				t.Error("a support vector classifier claims to learn")
			}
			continue
		}
		if err != nil {
			t.Fatal(err)
		}
		if before, after := model.Evaluate(unseen).Accuracy(), taught.Evaluate(unseen).Accuracy(); 1-after > (1-before)/2 {
			t.Errorf("%s: the hand went from %v to %v", keys, before, after)
		}
		if before, after := model.Evaluate(known).Accuracy(), taught.Evaluate(known).Accuracy(); after < before-0.02 {
			t.Errorf("%s: what it knew went from %v to %v", keys, before, after)
		}
		other := recipe.Data{Train: known, Checksum: "other"}
		if taught.DataChecksum = "known"; !refusesToLearn(taught, own, other) {
			t.Error("it revised data that it was never trained on")
		}
		again, _ := model.Taught(own, recipe.Data{Train: known}, func() {})
		if model.Fingerprint() != fingerprint || again.Fingerprint() != taught.Fingerprint() {
			t.Errorf("%s: a lesson changed the original, or did not repeat", keys)
		}
	}
}

func refusesToLearn(model *recipe.Model, own *dataset.Set, data recipe.Data) bool {
	_, err := model.Taught(own, data, func() {})
	return err != nil
}
