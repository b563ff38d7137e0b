package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

type sweepCommand struct {
	Vary    []string `required:"" sep:"none" placeholder:"KEY=VALUES" help:"The key to vary and its values, such as rate=0.1,0.2. Put a slash between values that have commas: layers=100/100,30."`
	Repeats int      `default:"1" placeholder:"N" help:"Runs of each value, on successive seeds."`
	Plot    *string  `placeholder:"FILE" help:"File to write the plot to, as SVG."`
	CSV     *string  `name:"csv" placeholder:"FILE" help:"File to write the results to, as CSV."`
	dataFlags
	outputFlags
	recipeFlags
}

func (c *sweepCommand) Run(ctx context.Context, env *environment) error {
	plan, err := c.sweep()
	if err != nil {
		return err
	}
	if err := c.checkFiles(plan); err != nil {
		return err
	}
	data, err := c.prepare(env)
	if err != nil {
		return err
	}
	c.noteAdaptation(env, plan.Base, data, plan.Key)
	runs, err := plan.Runs(data.Shape())
	if err != nil {
		return err
	}
	env.note("Sweeping %s from %s on %s: %d runs.", plan.Key, plan.Base.Short(), data.Train.Name, len(runs))
	if plan.Base.Validation == 0 && runs[0].Validation > 0 && plan.Key != "validation" {
		env.note("%d training samples are held out to rank the runs; --validation sets how many.", runs[0].Validation)
	}
	if !slices.ContainsFunc(runs, func(r recipe.Recipe) bool { return r.Uses(plan.Key) }) {
		env.note("%s has no effect on this recipe.", plan.Key)
	}
	ctx, release := env.catchInterrupt(ctx)
	defer release()
	outcomes, err := c.trainAll(ctx, env, plan, runs, data)
	if err != nil {
		return err
	}
	if len(outcomes) > 0 {
		summarise(env, plan, plan.Points(outcomes))
		if err := c.save(plan, outcomes); err != nil {
			return err
		}
	}
	if len(outcomes) < len(runs) {
		return fmt.Errorf("the sweep was interrupted after %d of %d runs", len(outcomes), len(runs))
	}
	return nil
}

func (c *sweepCommand) sweep() (sweep.Sweep, error) {
	base, err := c.recipe()
	if err != nil {
		return sweep.Sweep{}, err
	}
	key, values, ok := strings.Cut(c.Vary[0], "=")
	if !ok || len(c.Vary) > 1 {
		return sweep.Sweep{}, errors.New("--vary takes one key and its values, such as rate=0.1,0.2")
	}
	plan, err := sweep.New(base, key, values, c.Repeats)
	_, validationGiven := c.values()["validation"]
	plan.Given, plan.Kept, plan.HoldOut = c.given(), c.given(), !validationGiven
	plan.OnTest = plan.IsClassic() && slices.Equal(c.Data, []string{builtIn}) && (c.Test == "" || c.Test == builtIn)
	return plan, err
}

func (c *sweepCommand) checkFiles(plan sweep.Sweep) error {
	switch {
	case c.Plot != nil && !plan.OnTest && !plan.HoldOut && plan.Base.Validation == 0 && plan.Key != "validation":
		return errors.New("--plot shows validation accuracy, and --validation 0 leaves none to show")
	case c.Plot != nil && c.CSV != nil && filepath.Clean(*c.Plot) == filepath.Clean(*c.CSV):
		return errors.New("--plot and --csv name the same file")
	}
	if err := checkOutput("--plot", c.Plot, c.inputs()...); err != nil {
		return err
	}
	return checkOutput("--csv", c.CSV, c.inputs()...)
}

// trainAll trains a few runs at a time, and reports them in order. If interrupted, it returns those that had ended.
func (c *sweepCommand) trainAll(ctx context.Context, env *environment, plan sweep.Sweep, runs []recipe.Recipe, data recipe.Data) (outcomes []sweep.Outcome, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue, ended := make(chan int, len(runs)), make([]chan sweep.Outcome, len(runs))
	for i := range runs {
		queue <- i
		ended[i] = make(chan sweep.Outcome, 1)
	}
	close(queue)
	for range min(runtime.GOMAXPROCS(0), sweep.AtOnce(runs)) {
		go func() {
			for i := range queue {
				if outcome, ok := trainOne(ctx, env, runs[i], data); ok {
					ended[i] <- outcome
				}
				close(ended[i])
			}
		}()
	}
	bar := newProgressBar(env.progress)
	for i := range runs {
		bar.set(fmt.Sprintf("run %d of %d", i+1, len(runs)), i, len(runs))
		outcome, ok := <-ended[i]
		if bar.hide(); !ok {
			continue
		}
		outcome.Data = data.Train.Name
		outcome.Name = fmt.Sprintf("%s=%s", plan.Key, outcome.Recipe.Get(plan.Key))
		outcomes = append(outcomes, outcome)
		if err := c.report(env, newSweepResult(outcome, data)); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func trainOne(ctx context.Context, env *environment, r recipe.Recipe, data recipe.Data) (outcome sweep.Outcome, ended bool) {
	if ctx.Err() != nil {
		return outcome, false
	}
	run, err := recipe.Start(r, data)
	var progress recipe.Progress
	for err == nil && progress.Result == nil && ctx.Err() == nil {
		progress, err = run.Advance(env.slice)
	}
	if err != nil {
		outcome.Problem = err.Error()
	}
	outcome.Recipe, outcome.Result = r, progress.Result
	return outcome, outcome.Problem != "" || outcome.Result != nil
}

func (c *sweepCommand) save(plan sweep.Sweep, outcomes []sweep.Outcome) error {
	if c.Plot != nil {
		if err := atomicfile.Write(*c.Plot, []byte(chart.Sweep(plan, plan.Points(outcomes)).SVG(chart.Wide))); err != nil {
			return err
		}
	}
	if c.CSV == nil {
		return nil
	}
	var table bytes.Buffer
	if err := sweep.WriteCSV(&table, outcomes); err != nil {
		return err
	}
	return atomicfile.Write(*c.CSV, table.Bytes())
}
