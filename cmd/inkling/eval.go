package main

import (
	"bytes"
	"fmt"
	"os"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

type evalCommand struct {
	Model  *string  `placeholder:"MODEL" help:"Model file. The default is the starter model."`
	Data   []string `placeholder:"FILE" sep:"none" default:"mnist" help:"CSV, IDX or stroke file to score on. The default, mnist, is the MNIST test set. Several are scored as one."`
	Labels string   `placeholder:"FILE" help:"Labels for IDX images, if they are not found by name."`
	outputFlags
}

type evalResult struct {
	Set      string  `json:"set"`
	Samples  int     `json:"samples"`
	Correct  int     `json:"correct"`
	Accuracy float64 `json:"accuracy"`
}

func (r evalResult) String() string {
	return fmt.Sprintf("%.2f%% right (%d of %d) on %s", 100*r.Accuracy, r.Correct, r.Samples, r.Set)
}

func (c *evalCommand) Run(env *environment) error {
	model, err := loadModel(env, c.Model)
	if err != nil {
		return err
	}
	set, err := loadAll(env, c.Data, c.Labels, forTesting)
	if err != nil {
		return err
	}
	if set, err = set.Align(model.Height, model.Width, model.Classes); err != nil {
		return err
	}
	score := model.Evaluate(set)
	return c.report(env, evalResult{Set: set.Name, Samples: score.Samples, Correct: score.Correct, Accuracy: score.Accuracy()})
}

// loadModel reads a model file, or the starter if none is named.
func loadModel(env *environment, path *string) (*recipe.Model, error) {
	if path == nil {
		return modelfile.Read(bytes.NewReader(env.starter()))
	}
	file, err := os.Open(*path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := modelfile.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", *path, err)
	}
	return model, nil
}
