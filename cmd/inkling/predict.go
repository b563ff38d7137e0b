package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile/export"
	"github.com/inkling/inkling/nn/recipe"
)

type predictCommand struct {
	Model *string `placeholder:"MODEL" help:"Model file, Nielsen's JSON, or starter for the starter model. There is no default."`
	Data  string  `required:"" placeholder:"FILE" help:"The pictures to label, such as Kaggle's test.csv."`
	Out   *string `placeholder:"FILE" help:"File to write, in place of standard output."`
	outputFlags
	readingFlags
}

type prediction struct {
	ImageID int    `json:"image_id"`
	Label   string `json:"label"`
}

func (c *predictCommand) Run(ctx context.Context, env *environment) error {
	if c.Model == nil {
		return errors.New("predict needs --model: train one with `inkling train --data train.csv --out model.safetensors`, or choose the starter with --model " + starterName)
	}
	if err := cmp.Or(c.check([]string{c.Data}), checkOutput("--out", c.Out, c.Data, c.Labels, *c.Model)); err != nil {
		return err
	}
	model, err := loadModel(env, c.Model)
	if err != nil {
		return err
	}
	contents, err := c.load(env, c.Data, forTesting)
	if err != nil {
		return err
	}
	env.explain(contents)
	ctx, release := env.catchInterrupt(ctx)
	defer release()
	if err := c.deliver(ctx, env, model, contents.Set); err != nil {
		return err
	}
	env.note("Labelled the %d pictures of %s.", contents.Set.Len(), contents.Set.Name)
	if note := export.SubmissionNote(model); note != "" {
		env.note("%s", note)
	}
	return nil
}

// deliver can write the file itself, as Windows PowerShell would turn redirected output into UTF-16.
func (c *predictCommand) deliver(ctx context.Context, env *environment, model *recipe.Model, set *dataset.Set) error {
	if c.Out == nil {
		return c.print(interruptible{ctx, env.out}, model, set)
	}
	var content bytes.Buffer
	if err := c.print(interruptible{ctx, &content}, model, set); err != nil {
		return err
	}
	return atomicfile.Write(*c.Out, content.Bytes())
}

func (c *predictCommand) print(w io.Writer, model *recipe.Model, set *dataset.Set) error {
	if !c.JSON {
		for i, name := range model.Classes {
			model.Classes[i] = printable(name)
		}
		return export.Submission(w, model, set, nil)
	}
	return export.Guesses(model, set, func(first int, classes []int) error {
		for i, class := range classes {
			if err := printJSON(w, prediction{first + i + 1, model.Classes[class]}); err != nil {
				return err
			}
		}
		return nil
	})
}

// interruptible is a writer that fails after Ctrl-C.
type interruptible struct {
	ctx context.Context
	io.Writer
}

func (w interruptible) Write(text []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, errors.New("interrupted, so the submission is incomplete")
	}
	return w.Writer.Write(text)
}
