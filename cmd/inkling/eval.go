package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

type evalCommand struct {
	Model     *string  `placeholder:"MODEL" help:"Model file. The default is the starter model."`
	Data      []string `placeholder:"FILE" sep:"none" default:"mnist" help:"File or folder to score on. The default, mnist, is the MNIST test set. Several are scored as one."`
	TrainedOn string   `placeholder:"FILE" help:"The model's training data, whose samples are left out of the score. MNIST is known without it."`
	outputFlags
	readingFlags
}

type evalResult struct {
	Set        string  `json:"set"`
	Samples    int     `json:"samples"`
	Correct    int     `json:"correct"`
	Accuracy   float64 `json:"accuracy"`
	Repeated   int     `json:"repeated"`      // left out, as the model was trained on them
	Training   bool    `json:"training_data"` // nothing else was left, so this is no test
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
	if r.Repeated > 0 {
		text += fmt.Sprintf("; %d more are left out, as the model was trained on them", r.Repeated)
	}
	if r.Training {
		text += "; this is the model's own training data, so it is no test"
	}
	return text
}

func (c *evalCommand) Run(env *environment) error {
	model, err := loadModel(env, c.Model)
	if err = cmp.Or(err, c.check(c.Data)); err != nil {
		return err
	}
	var names []string
	var drawings reading.Tally
	var pictures []*dataset.Set
	c.visit = throughPad(model, &drawings)
	for _, path := range c.Data {
		before := drawings.Samples
		set, err := c.loadLabelled(env, path)
		if err != nil {
			return err
		}
		height, width, drawn := model.Height, model.Width, drawings.Samples > before
		if drawn { // they were rendered for the model as they were read
			height, width = set.Height, set.Width
		}
		aligned, err := set.Align(height, width, model.Classes)
		if err != nil {
			if path != builtIn && set.Height == height && set.Width == width && len(set.Classes) == len(model.Classes) {
				err = fmt.Errorf("%w; if you named the classes for training, give the same --class-names here", err)
			}
			return err
		}
		if names = append(names, set.Name); !drawn {
			pictures = append(pictures, aligned)
		}
	}
	result := evalResult{Set: strings.Join(names, " + "), Samples: drawings.Samples, Correct: drawings.Correct}
	if drawings.Samples > 0 {
		result.padResult = &padResult{drawings.Split, drawings.NotSure}
	}
	if err := c.scoreUnseen(env, model, pictures, &result); err != nil {
		return err
	}
	result.Accuracy = nn.Score{Samples: result.Samples, Correct: result.Correct}.Accuracy()
	return c.report(env, result)
}

func (c *evalCommand) loadLabelled(env *environment, path string) (*dataset.Set, error) {
	contents, err := c.load(env, path, forTesting)
	if err != nil {
		return nil, err
	}
	if !contents.Set.Labelled() {
		return nil, fmt.Errorf("%s has no labels to score against; name them with --labels, or use `inkling predict`", contents.Set.Name)
	}
	env.explain(contents)
	return contents.Set, nil
}

// scoreUnseen adds to the result those pictures that the model is not known to have been trained on.
func (c *evalCommand) scoreUnseen(env *environment, model *recipe.Model, sets []*dataset.Set, result *evalResult) error {
	if sets == nil {
		return nil
	}
	all, err := dataset.Join(sets...)
	if err != nil {
		return err
	}
	if all, err = all.Align(model.Height, model.Width, model.Classes); err != nil {
		return err
	}
	known, err := c.trainingData(env, model, all)
	if err != nil {
		return err
	}
	scored := all
	if known != nil {
		scored, result.Repeated = all.Without(known.All())
	}
	if scored.Len()+result.Samples == 0 {
		scored, result.Repeated, result.Training = all, 0, true
	}
	score := model.Evaluate(scored)
	result.Samples, result.Correct = result.Samples+score.Samples, result.Correct+score.Correct
	return nil
}

// trainingData returns what the model was trained on, or nil if that is unknown or has no bearing on the test set.
func (c *evalCommand) trainingData(env *environment, model *recipe.Model, test *dataset.Set) (*dataset.Set, error) {
	path := c.TrainedOn
	switch {
	case path != "":
	case model.MNIST && len(c.Data) == 1 && c.Data[0] == builtIn:
		return nil, nil // MNIST's two sets have no picture in common
	case model.MNIST:
		path = builtIn
	case model.DataChecksum == test.Checksum():
		return test, nil
	default:
		env.note("Samples that the model was trained on raise the score; name %s with --trained-on to leave them out.", cmp.Or(model.TrainedOn, "its data"))
		return nil, nil
	}
	flags := c.readingFlags
	flags.Labels, flags.visit = "", nil
	contents, err := flags.load(env, path, forTraining)
	if err != nil {
		return nil, err
	}
	return contents.Set, nil
}
