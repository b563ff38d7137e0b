// Package photo reads handwritten digits in a picture, row by row. Give [Read] a model, and a
// picture from [NewPicture] or from package picturefile.
//
// It shrinks the picture, measures ink against the paper around it, erases ruled lines, and gathers
// what is left into marks. It then joins broken strokes, cuts touching digits apart, and drops what is no digit.
//
// It may import nn/ink, nn/reading and nn/recipe. It decodes no files: picturefile does, or a browser.
package photo

import (
	"image"
	"strings"

	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

// Digit is one digit of a picture.
type Digit struct {
	Box    image.Rectangle // in pixels of the upright, full-size picture
	Input  []byte          // the picture that the model received
	Width  int             // of Input
	Guess  string
	Chance float32
	Sure   bool
	Gap    string // goes before the guess, unless it is the first of its row
}

// Row is digits from left to right.
type Row []Digit

// String returns the row's guesses.
func (r Row) String() string {
	var text strings.Builder
	for i, digit := range r {
		if i > 0 {
			text.WriteString(digit.Gap)
		}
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
// A model of things, and not of writing, reads all of the ink as one.
func Read(picture *Picture, model *recipe.Model) []Row {
	sheet := findInk(picture.grey)
	sheet.eraseRules()
	r := &reader{model: model, side: picture.grey.longSide()}
	var rows []Row
	for _, line := range r.lines(sheet.marks()) {
		row := make(Row, len(line))
		for i, m := range line {
			g := r.guess(m)
			box := image.Rectangle{m.box.Min.Mul(picture.factor), m.box.Max.Mul(picture.factor)}
			row[i] = Digit{
				Box: box.Intersect(picture.bounds), Input: g.input, Width: model.Width,
				Guess: model.Classes[g.class], Chance: g.chance, Sure: reading.Sure(g.probabilities), Gap: model.Separator(),
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// lines makes marks into what the model reads, in rows.
func (r *reader) lines(marks []*mark) [][]*mark {
	if r.model.Frame.Solid && len(marks) > 0 {
		var pixels []image.Point
		for _, m := range marks {
			if m == marks[0] || m.length() > marks[0].length()/10 && !m.suspect {
				pixels = append(pixels, m.pixels...)
			}
		}
		return [][]*mark{{marks[0].with(pixels)}}
	}
	marks = r.join(r.join(marks)) // the second round knows better how tall a digit is
	marks = r.digitsAmong(r.cutApart(marks))
	tilt := tiltOf(marks)
	r.level(tilt, marks)
	return r.writtenRows(arrange(marks, tilt))
}
