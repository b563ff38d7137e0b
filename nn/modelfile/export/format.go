// Package export takes trained models to other tools, as ONNX, NumPy's .npz or
// the JSON of Michael Nielsen's book, and writes their answers as a Kaggle submission.
// [Find] gives a [Format] by name, and [Load] reads those that can come back.
// A new format is a file like npz.go, and its name in [Formats].
//
// It may import nn, nn/dataset, nn/recipe, nn/modelfile and internal/spreadsheet. It is apart from
// modelfile so that the page, which only reads model files, need not link it.
package export

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

var errDiverged = errors.New("the model's numbers are not finite, as its training diverged")

// Format is a kind of file that a model can be written as.
type Format struct {
	Name      string // as the command line takes it
	Title     string
	Extension string // with its dot
	Help      string // a plain sentence

	// Check says why the format cannot hold a model, or returns nil.
	Check func(*recipe.Model) error
	// Write checks too, and writes nothing if the check fails.
	Write func(io.Writer, *recipe.Model) error
}

// Formats lists the formats of other tools.
var Formats = []Format{onnxFormat, npzFormat, nielsenFormat}

// ModelFile is Inkling's own format, which holds every model.
var ModelFile = checked(Format{
	Name: "safetensors", Title: "Model file", Extension: ".safetensors",
	Help:  "Inkling's own format, which loads again with the same predictions.",
	Write: modelfile.Write,
})

// Find returns the format with a name, from [Formats] or [ModelFile].
func Find(name string) (Format, error) {
	for _, format := range append([]Format{ModelFile}, Formats...) {
		if strings.EqualFold(name, format.Name) {
			return format, nil
		}
	}
	return Format{}, fmt.Errorf("there is no format %.20q; choose %s", name, Names())
}

// Names lists, in words, the names that [Find] takes.
func Names() string {
	names := make([]string, len(Formats))
	for i, format := range Formats {
		names[i] = format.Name
	}
	return strings.Join(names, ", ") + " or " + ModelFile.Name
}

// checked completes a format: its Check, if any, is joined by what all formats need, and guards its Write.
func checked(own Format) Format {
	format := own
	format.Check = func(m *recipe.Model) error {
		if own.Check != nil {
			if err := own.Check(m); err != nil {
				return fmt.Errorf("%s cannot hold this model: %w", own.Title, err)
			}
		}
		for _, t := range m.Tensors() {
			if !nn.AllFinite(t.Values) {
				return errDiverged
			}
		}
		return nil
	}
	format.Write = func(w io.Writer, m *recipe.Model) error {
		if err := format.Check(m); err != nil {
			return err
		}
		return own.Write(w, m)
	}
	return format
}
