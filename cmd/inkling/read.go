package main

import (
	"errors"
	"strings"

	"github.com/inkling/inkling/nn/photo"
	"github.com/inkling/inkling/nn/photo/picturefile"
)

type readCommand struct {
	Model    *string  `placeholder:"MODEL" help:"Model file. The default is the starter model."`
	Pictures []string `arg:"" name:"picture" help:"PNG, JPEG, GIF, WebP, BMP or TIFF files."`
	outputFlags
}

type readResult struct {
	File   string      `json:"file"`
	Rows   []string    `json:"rows"`
	Digits []readDigit `json:"digits"`
}

type readDigit struct {
	Row    int     `json:"row"`
	Guess  string  `json:"guess"`
	Chance float32 `json:"chance"`
	Sure   bool    `json:"sure"`
	Box    [4]int  `json:"box"` // left, top, width, height
}

func newReadResult(file string, rows []photo.Row) readResult {
	result := readResult{file, photo.Lines(rows), []readDigit{}}
	for i, row := range rows {
		for _, d := range row {
			result.Digits = append(result.Digits, readDigit{i, d.Guess, d.Chance, d.Sure, [4]int{d.Box.Min.X, d.Box.Min.Y, d.Box.Dx(), d.Box.Dy()}})
		}
	}
	return result
}

func (r readResult) String() string {
	if len(r.Rows) == 0 {
		return printable(r.File) + ": no digits found"
	}
	return printable(r.File + ": " + strings.Join(r.Rows, " / "))
}

// Run goes on past a file that it cannot open, and fails at the end.
func (c *readCommand) Run(env *environment) error {
	model, err := loadModel(env, c.Model)
	if err != nil {
		return err
	}
	var unopened []error
	for _, path := range expanded(c.Pictures) {
		picture, err := picturefile.Open(path)
		if err != nil {
			unopened = append(unopened, err)
			continue
		}
		rows := photo.Read(picture, model)
		if err := c.report(env, newReadResult(path, rows)); err != nil {
			return err
		}
	}
	return errors.Join(unopened...)
}
