package trainer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/modelfile/export"
)

// formats answers with the ways to export a model file, and what to know before a submission with it.
func formats(_ *Trainer, q *question) (any, []byte, error) {
	model, err := q.model()
	if err != nil {
		return nil, nil, err
	}
	reply := source.Exports{SubmissionNote: export.SubmissionNote(model)}
	for _, format := range export.Formats {
		listed := source.Format{Name: format.Name, Title: format.Title, Extension: format.Extension, Help: format.Help}
		if err := format.Check(model); err != nil {
			listed.Problem = err.Error()
		}
		reply.Formats = append(reply.Formats, listed)
	}
	return reply, nil, nil
}

// exportModel answers with a model file in the format that the question names.
func exportModel(_ *Trainer, q *question) (any, []byte, error) {
	var name string
	model, err := q.model()
	if err = errors.Join(err, q.decode(&name)); err != nil {
		return nil, nil, err
	}
	i := slices.IndexFunc(export.Formats, func(f export.Format) bool { return f.Name == name })
	if i < 0 {
		return nil, nil, fmt.Errorf("there is no format %q", name)
	}
	var file bytes.Buffer
	err = export.Formats[i].Write(&file, model)
	return nil, file.Bytes(), err
}

// submission answers with a model's labels for the unlabelled samples, as Kaggle wants them.
func submission(_ *Trainer, q *question) (any, []byte, error) {
	model, err := q.model()
	if err != nil {
		return nil, nil, err
	}
	if q.held.unlabelled == nil {
		return nil, nil, errors.New("there is no file without labels")
	}
	var file bytes.Buffer
	err = export.Submission(&file, model, q.held.unlabelled, q.progress)
	return nil, file.Bytes(), err
}

// importModel answers with the model in the question's file, as a model file.
func importModel(t *Trainer, q *question) (any, []byte, error) {
	files := t.machine.Files(q.drop)
	if len(files) != 1 {
		return nil, nil, errors.New("a model is one file")
	}
	content, err := files[0].Open()
	if err != nil {
		return nil, nil, err
	}
	defer content.Close()
	model, err := export.Load(files[0].Name, io.NewSectionReader(content, 0, files[0].Size))
	if err != nil {
		return nil, nil, err
	}
	var file bytes.Buffer
	err = modelfile.Write(&file, model)
	return nil, file.Bytes(), err
}
