package main

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/modelfile/export"
)

type exportCommand struct {
	Model  *string `placeholder:"MODEL" help:"Model file, or Nielsen's JSON. The default is the starter model."`
	Format string  `required:"" placeholder:"FORMAT" help:"One of ${formats}."`
	Out    string  `required:"" placeholder:"FILE" help:"File to write."`
	outputFlags
}

type exportResult struct {
	File   string `json:"file"`
	Format string `json:"format"`
	Bytes  int    `json:"bytes"`
}

func (r exportResult) String() string {
	return fmt.Sprintf("Wrote %s (%s, %d bytes).", r.File, r.Format, r.Bytes)
}

func (c *exportCommand) Run(env *environment) error {
	format, err := export.Find(c.Format)
	if err != nil {
		return err
	}
	switch {
	case c.Out == "":
		return errors.New("--out needs a file name")
	case c.Model != nil && *c.Model != starterName && sameFile(*c.Model, c.Out):
		return fmt.Errorf("--out would overwrite the model file %s", c.Out)
	}
	model, err := loadModel(env, c.Model)
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if err := format.Write(&content, model); err != nil {
		return err
	}
	if err := atomicfile.Write(c.Out, content.Bytes()); err != nil {
		return err
	}
	if c.Model == nil {
		env.note("This is the starter model; name another with --model.")
	}
	return c.report(env, exportResult{c.Out, format.Name, content.Len()})
}
