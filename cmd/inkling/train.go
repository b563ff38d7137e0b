package main

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// reportInterval is how long training runs between looks at the terminal and Ctrl-C.
const reportInterval = 100 * time.Millisecond

type trainCommand struct {
	dataFlags
	Out *string `placeholder:"MODEL" help:"File to save the model in."`
	outputFlags
	recipeFlags
}

func (c *trainCommand) Run(ctx context.Context, env *environment) error {
	plan, err := c.recipe()
	if err != nil {
		return err
	}
	if err := c.checkOutput("--out", c.Out); err != nil {
		return err
	}
	data, err := c.prepare(env)
	if err != nil {
		return err
	}
	c.noteAdaptation(env, plan, data)
	plan = plan.For(data.Shape(), c.given()...)
	training, err := recipe.Start(plan, data)
	if err != nil {
		return err
	}
	env.note("Training %s on %s (%d samples).", plan.Short(), data.Train.Name, data.Shape().Samples)
	result, err := c.train(ctx, env, training)
	if err != nil {
		return err
	}
	if err := c.save(env, training.Model()); err != nil {
		return err
	}
	if result.Note != "" {
		env.note("%s", result.Note)
	}
	return c.report(env, newTrainResult(training.Model().Recipe, data, result))
}

func (c *trainCommand) train(ctx context.Context, env *environment, training *recipe.Run) (*recipe.Result, error) {
	bar := newProgressBar(env.progress)
	defer bar.hide()
	for ctx.Err() == nil {
		progress, err := training.Advance(reportInterval)
		if err != nil {
			return nil, err
		}
		for _, epoch := range progress.Ended {
			bar.hide()
			if err := c.report(env, newEpochResult(epoch)); err != nil {
				return nil, err
			}
		}
		if progress.Result != nil {
			return progress.Result, nil
		}
		bar.show(progress)
	}
	return nil, errors.New("training was interrupted, and no model was saved")
}

func (c *trainCommand) save(env *environment, model *recipe.Model) error {
	if c.Out == nil {
		return nil
	}
	var content bytes.Buffer
	if err := modelfile.Write(&content, model); err != nil {
		return err
	}
	if err := atomicfile.Write(*c.Out, content.Bytes()); err != nil {
		return err
	}
	env.note("Saved the model to %s.", *c.Out)
	return nil
}
