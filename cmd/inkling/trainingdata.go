package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// testSplitSeed is the same for all runs, so that their scores can be compared.
const testSplitSeed = 0x74657374

// dataFlags names the data of a training run.
type dataFlags struct {
	Data       []string `placeholder:"FILE" sep:"none" default:"mnist" help:"CSV, IDX or stroke file to train on; repeat it to mix several. The default, mnist, is the built-in set."`
	Labels     string   `placeholder:"FILE" help:"Labels for IDX images in --data, if they are not found by name."`
	Test       string   `placeholder:"FILE" help:"Test set. The default is MNIST's when training on mnist, and otherwise a tenth of the data, held out."`
	TestLabels string   `placeholder:"FILE" help:"Labels for IDX images in --test, if they are not found by name."`
}

func (f dataFlags) load(env *environment) (data recipe.Data, err error) {
	test := dataSource{path: f.Test, labels: f.TestLabels, labelsFlag: "--test-labels"}
	if test.path == "" && test.labels != "" {
		return data, errors.New("--test-labels needs --test")
	}
	if test.path == "" && slices.Contains(f.Data, builtIn) {
		test.path = builtIn
	}
	var reading sync.WaitGroup
	var testErr error
	if test.path != "" {
		reading.Go(func() { data.Test, testErr = test.load(env, forTesting) })
	}
	data.Train, err = loadAll(env, f.Data, f.Labels, forTraining)
	reading.Wait()
	switch {
	case err != nil:
		return data, err
	case testErr != nil:
		return data, testErr
	case data.Test == nil:
		return holdOutTest(data.Train)
	}
	data.Test, err = data.Test.Align(data.Train.Height, data.Train.Width, data.Train.Classes)
	return data, err
}

func holdOutTest(all *dataset.Set) (recipe.Data, error) {
	if all.Len() < 2 {
		return recipe.Data{}, fmt.Errorf("%s has one sample, too few to hold out a test set; name one with --test", all.Name)
	}
	train, test := all.Split((all.Len()+9)/10, testSplitSeed)
	return recipe.Data{Train: train.Copy(all.Name), Test: test.Copy("a held-out tenth of " + all.Name)}, nil
}

// checkOutput finds before training what would otherwise lose the work, or the user's data, after it.
func (f dataFlags) checkOutput(flag string, path *string) error {
	switch {
	case path == nil:
		return nil
	case *path == "":
		return fmt.Errorf("%s needs a file name", flag)
	case f.reads(*path):
		return fmt.Errorf("%s would overwrite the data file %s", flag, *path)
	}
	return atomicfile.Check(*path)
}

// reads reports whether path is one of the files that the flags name.
func (f dataFlags) reads(path string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(append([]string{f.Labels, f.Test, f.TestLabels}, f.Data...), func(input string) bool {
		other, err := os.Stat(input)
		return err == nil && input != builtIn && os.SameFile(file, other)
	})
}
