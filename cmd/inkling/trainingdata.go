package main

import (
	"cmp"
	"slices"
	"sync"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// dataFlags names the data of a training run.
type dataFlags struct {
	Data       []string `placeholder:"FILE" sep:"none" default:"mnist" help:"File or folder to train on; repeat it to mix several. The default, mnist, is the built-in set."`
	Test       string   `placeholder:"FILE" help:"Test set. The default is MNIST's when training on mnist, the file's own test part if it has one, and otherwise a tenth of the data, held out."`
	TestLabels string   `placeholder:"FILE" help:"As --labels, for --test. Every flag for reading files has such a twin, as in --test-transposed."`
	readingFlags
	TestSettings settingFlags `embed:""`
}

const testPrefix = "test-"

func newDataFlags() dataFlags {
	return dataFlags{readingFlags: newReadingFlags(), TestSettings: newSettingFlags(testPrefix)}
}

// prepare reads the training and the test data, side by side.
func (f dataFlags) prepare(env *environment) (data recipe.Data, err error) {
	testFlags := readingFlags{Labels: f.TestLabels, Settings: f.TestSettings, prefix: testPrefix, shared: f.corrections()}
	testPath := f.Test
	if testPath == "" && slices.Contains(f.Data, builtIn) {
		testPath = builtIn
	}
	if err := cmp.Or(f.check(f.Data), testFlags.check([]string{cmp.Or(testPath, builtIn)})); err != nil {
		return data, err
	}
	var reading sync.WaitGroup
	var named *dataset.Contents
	var testErr error
	if testPath != "" {
		reading.Go(func() { named, testErr = testFlags.load(env, testPath, forTesting) })
	}
	train, test, err := f.loadTraining(env)
	reading.Wait()
	if err = cmp.Or(err, testErr); err != nil {
		return data, err
	}
	if named != nil {
		test = named.Set
		env.explain(named)
	}
	if data, err = recipe.Prepare(train, test); err == nil {
		for _, note := range data.Notes {
			env.note("%s", note)
		}
	}
	return data, err
}

// loadTraining joins the data that --data names. A lone file may bring a test part.
func (f dataFlags) loadTraining(env *environment) (train, test *dataset.Set, err error) {
	var sets []*dataset.Set
	for _, path := range f.Data {
		contents, err := f.load(env, path, forTraining)
		if err != nil {
			return nil, nil, err
		}
		env.explain(contents)
		if sets = append(sets, contents.Set); len(f.Data) == 1 {
			test = contents.Test
		}
		if contents.Test != nil && (len(f.Data) > 1 || f.Test != "") {
			env.note("The test part of %s is not used.", path)
		}
	}
	train, err = dataset.Join(sets...)
	return train, test, err
}

// inputs are the files that the flags name.
func (f dataFlags) inputs() []string {
	return append([]string{f.Labels, f.Test, f.TestLabels}, f.Data...)
}
