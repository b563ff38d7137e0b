// Package inspect turns a model's numbers into the pictures, tables and worked sums of the Inspect view.
// It has no DOM, and may import nn and nn/recipe.
package inspect

import (
	"errors"
	"slices"

	"github.com/inkling/inkling/nn"
)

// MostDigits is how many digits a survey keeps for each cell of its matrix.
const MostDigits = 32

// Digit is a test sample and what a model made of it.
type Digit struct {
	Index, Label, Guess int
	Confidence          float32
	Pixels              []byte `json:"-"` // they travel beside the JSON
}

// Cell is a place in the confusion matrix.
type Cell struct{ Label, Guess int }

// Survey is how a model does on a test set.
type Survey struct {
	Set     string
	Foreign bool    // the model was trained on other data, which may hold these samples
	Counts  [][]int // by label, then guess
	Digits  []Digit // the surest mistakes first, then right answers from the least sure
}

// Judge records a model's answer for a sample.
func Judge(index, label int, probabilities []float32) Digit {
	guess := Ranked(probabilities, 1)[0]
	return Digit{Index: index, Label: label, Guess: guess, Confidence: probabilities[guess]}
}

// NewSurvey counts the answers, and keeps the most surprising of each cell. It also returns their pixels, joined.
func NewSurvey(set string, classes int, answers []Digit, samples nn.Samples) (s *Survey, pixels []byte) {
	s = &Survey{Set: set, Counts: make([][]int, classes)}
	for label := range s.Counts {
		s.Counts[label] = make([]int, classes)
	}
	surprise := func(d Digit) float32 {
		if d.Guess == d.Label {
			return -d.Confidence
		}
		return d.Confidence
	}
	slices.SortFunc(answers, func(a, b Digit) int {
		switch {
		case surprise(a) > surprise(b):
			return -1
		case surprise(a) < surprise(b):
			return 1
		}
		return a.Index - b.Index
	})
	for _, d := range answers {
		if s.Counts[d.Label][d.Guess]++; s.Counts[d.Label][d.Guess] <= MostDigits {
			picture, _ := samples.Sample(d.Index)
			s.Digits, pixels = append(s.Digits, d), append(pixels, picture...)
		}
	}
	return s, pixels
}

// Attach gives the digits their pixels, size bytes each.
func (s *Survey) Attach(pixels []byte, size int) error {
	if len(pixels) != size*len(s.Digits) {
		return errors.New("the test samples did not arrive whole")
	}
	for i := range s.Digits {
		s.Digits[i].Pixels = pixels[i*size : (i+1)*size]
	}
	return nil
}

// Class returns how many samples of a class were read right, how many there are, and how many were read as it.
// Recall is right/labelled, and precision is right/guessed.
func (s *Survey) Class(class int) (right, labelled, guessed int) {
	for other := range s.Counts {
		labelled += s.Counts[class][other]
		guessed += s.Counts[other][class]
	}
	return s.Counts[class][class], labelled, guessed
}

// Totals returns the numbers of mistakes and of samples, and the count of the commonest mistake.
func (s *Survey) Totals() (mistakes, samples, commonest int) {
	for label, row := range s.Counts {
		for guess, count := range row {
			if samples += count; guess != label {
				mistakes, commonest = mistakes+count, max(commonest, count)
			}
		}
	}
	return mistakes, samples, commonest
}

// Hardest returns, in their usual order, up to most classes: those involved in the most mistakes.
func (s *Survey) Hardest(most int) []int {
	trouble := make([]float32, len(s.Counts))
	for class := range trouble {
		right, labelled, guessed := s.Class(class)
		trouble[class] = float32(labelled + guessed - 2*right)
	}
	return strongest(trouble, most)
}

// Open returns the digits of a cell or, for nil, the surest mistakes of all.
func (s *Survey) Open(cell *Cell) (digits []*Digit) {
	for i := 0; i < len(s.Digits) && len(digits) < MostDigits; i++ {
		d := &s.Digits[i]
		if cell == nil && d.Label != d.Guess || cell != nil && *cell == (Cell{d.Label, d.Guess}) {
			digits = append(digits, d)
		}
	}
	return digits
}
