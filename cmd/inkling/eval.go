package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

type evalCommand struct {
	Model  *string  `placeholder:"MODEL" help:"Model file. The default is the starter model."`
	Data   []string `placeholder:"FILE" sep:"none" default:"mnist" help:"CSV, IDX or stroke file to score on. The default, mnist, is the MNIST test set. Several are scored as one."`
	Labels string   `placeholder:"FILE" help:"Labels for IDX images, if they are not found by name."`
	outputFlags
}

type evalResult struct {
	Set        string  `json:"set"`
	Samples    int     `json:"samples"`
	Correct    int     `json:"correct"`
	Accuracy   float64 `json:"accuracy"`
	*padResult         // nil without a stroke file
}

// padResult is what only drawings have.
type padResult struct {
	WronglySplit int `json:"wrongly_split"` // counted as errors
	NotSure      int `json:"not_sure"`      // right or wrong by their top guess
}

func (r evalResult) String() string {
	text := fmt.Sprintf("%.2f%% right (%d of %d) on %s", 100*r.Accuracy, r.Correct, r.Samples, r.Set)
	if r.padResult != nil {
		text += fmt.Sprintf("; %d wrongly split, and not sure of %d", r.WronglySplit, r.NotSure)
	}
	return text
}

func (c *evalCommand) Run(env *environment) error {
	model, err := loadModel(env, c.Model)
	if err != nil {
		return err
	}
	sources, err := sourcesOf(c.Data, c.Labels)
	if err != nil {
		return err
	}
	var names []string
	var drawings reading.Tally
	var pictures nn.Score
	for _, source := range sources {
		before := drawings.Samples
		source.visit = throughPad(model, &drawings)
		set, err := source.load(env, forTesting)
		if err != nil {
			return err
		}
		if set, err = set.Align(model.Height, model.Width, model.Classes); err != nil {
			return err
		}
		if names = append(names, set.Name); drawings.Samples == before {
			pictures = pictures.Add(model.Evaluate(set))
		}
	}
	score := nn.Score{Samples: pictures.Samples + drawings.Samples, Correct: pictures.Correct + drawings.Correct}
	result := evalResult{Set: strings.Join(names, " + "), Samples: score.Samples, Correct: score.Correct, Accuracy: score.Accuracy()}
	if drawings.Samples > 0 {
		result.padResult = &padResult{drawings.Split, drawings.NotSure}
	}
	return c.report(env, result)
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
