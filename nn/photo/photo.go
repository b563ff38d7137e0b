// Package photo reads handwritten digits in a picture, row by row.
//
// It shrinks the picture, measures ink against the paper around it, erases ruled lines, and gathers
// what is left into marks. It then joins broken strokes, cuts touching digits apart, and drops what is no digit.
//
// It may import nn/ink, nn/reading and nn/recipe. It decodes no files: picturefile does, or a browser.
package photo

import (
	"fmt"
	"image"
	"strings"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

// Digit is one digit of a picture.
type Digit struct {
	Box    image.Rectangle // in pixels of the upright, full-size picture
	Input  []byte          // the 28×28 that the model received
	Guess  string
	Chance float32
	Sure   bool
}

// Row is digits from left to right.
type Row []Digit

// String returns the row's guesses.
func (r Row) String() string {
	var text strings.Builder
	for _, digit := range r {
		text.WriteString(digit.Guess)
	}
	return text.String()
}

// Lines returns the guesses of each row. It is never nil.
func Lines(rows []Row) []string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = row.String()
	}
	return lines
}

// Read returns a picture's rows from top to bottom, and none if it has no digits.
func Read(picture *Picture, model *recipe.Model) ([]Row, error) {
	if model.Height != ink.Side || model.Width != ink.Side {
		return nil, fmt.Errorf("the model takes %d×%d pixels, and photos need one that takes %d×%[3]d", model.Width, model.Height, ink.Side)
	}
	sheet := findInk(picture.grey)
	sheet.eraseRules()
	r := &reader{model: model, side: picture.grey.longSide()}
	marks := r.join(r.join(sheet.marks())) // the second round knows better how tall a digit is
	marks = r.digitsAmong(r.cutApart(marks))

	tilt := tiltOf(marks)
	r.level(tilt, marks)
	var rows []Row
	for _, line := range r.writtenRows(arrange(marks, tilt)) {
		row := make(Row, len(line))
		for i, m := range line {
			g := r.guess(m)
			box := image.Rectangle{m.box.Min.Mul(picture.factor), m.box.Max.Mul(picture.factor)}
			row[i] = Digit{box.Intersect(picture.bounds), g.input[:], model.Classes[g.class], g.chance, reading.Sure(g.probabilities)}
		}
		rows = append(rows, row)
	}
	return rows, nil
}
