package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

type trainCommand struct {
	dataFlags
	Out    *string    `placeholder:"MODEL" help:"File to save the model in. Without it, nothing is saved."`
	Resume resumeFlag `help:"Go on from the checkpoint that Ctrl-C saved. A file may follow."`
	outputFlags
	recipeFlags
}

func (c *trainCommand) Run(ctx context.Context, env *environment) error {
	if err := checkOutput("--out", c.Out, c.inputs()...); err != nil {
		return err
	}
	start := c.start
	if c.Resume.given {
		start = c.resume
	}
	training, data, err := start(env)
	if err != nil {
		return err
	}
	ctx, release := env.catchInterrupt(ctx)
	defer release()
	result, err := c.train(ctx, env, training)
	if err != nil {
		return err
	}
	if err := c.save(env, training.Model()); err != nil {
		return err
	}
	c.dropCheckpoint(env)
	if result.Note != "" {
		env.note("%s", result.Note)
	}
	return c.report(env, newTrainResult(training.Model().Recipe, data, result))
}

func (c *trainCommand) start(env *environment) (training *recipe.Run, data recipe.Data, err error) {
	plan, err := c.recipe()
	if err != nil {
		return nil, data, err
	}
	if data, err = c.prepare(env); err != nil {
		return nil, data, err
	}
	c.noteAdaptation(env, plan, data)
	plan = plan.For(data.Shape(), c.given()...)
	if training, err = recipe.Start(plan, data); err == nil {
		env.note("Training %s on %s (%d samples).", plan.Short(), data.Train.Name, data.Shape().Samples)
	}
	return training, data, err
}

func (c *trainCommand) resume(env *environment) (training *recipe.Run, data recipe.Data, err error) {
	checkpoint, err := c.openCheckpoint()
	if err != nil {
		return nil, data, err
	}
	if data, err = c.prepare(env); err != nil {
		return nil, data, err
	}
	if training, err = recipe.Resume(checkpoint, data); err != nil {
		return nil, data, fmt.Errorf("%s: %w", c.Resume.path, err)
	}
	env.note("Resuming %s on %s, from %s.", checkpoint.Recipe.Short(), data.Train.Name, c.Resume.path)
	return training, data, nil
}

func (c *trainCommand) train(ctx context.Context, env *environment, training *recipe.Run) (*recipe.Result, error) {
	bar := newProgressBar(env.progress)
	defer bar.hide()
	for ctx.Err() == nil {
		progress, err := training.Advance(env.slice)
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
	return nil, c.suspend(training)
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
