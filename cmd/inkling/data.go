package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/klauspost/compress/gzip"

	"github.com/inkling/inkling/nn/dataset"
)

// builtIn is the name that stands for MNIST in place of a file.
const builtIn = "mnist"

type role int

const (
	forTraining role = iota
	forTesting
)

// dataSource is a file, or the built-in set, as the flags name it.
type dataSource struct {
	path, labels string
	labelsFlag   string              // the flag that sets labels
	visit        func(dataset.Drawn) // sees the drawings of a stroke file; may be nil
}

func (s dataSource) load(env *environment, use role) (*dataset.Set, error) {
	if s.path == builtIn {
		if s.labels != "" {
			return nil, fmt.Errorf("%s is for a file of IDX images, and none is given", s.labelsFlag)
		}
		return loadMNIST(env, use)
	}
	set, err := dataset.VisitFile(s.path, s.labels, s.visit)
	if errors.Is(err, dataset.ErrNoLabels) {
		err = fmt.Errorf("%w; name it with %s", err, s.labelsFlag)
	}
	return set, err
}

func loadMNIST(env *environment, use role) (*dataset.Set, error) {
	train, test, err := env.mnist()
	if err != nil {
		return nil, err
	}
	name, compressed, samples := "MNIST", train, 60_000
	if use == forTesting {
		name, compressed, samples = "MNIST test set", test, 10_000
	}
	// Inflating is most of the work, and this library is faster at it than the
	// standard one, which nn/dataset keeps to for the sake of the wasm's size.
	text, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	set, err := dataset.ReadCSV(name, text, dataset.CSVOptions{Samples: samples})
	if err == nil {
		set.Digits = true
	}
	return set, err
}

// loadAll joins the data that --data and --labels name.
func loadAll(env *environment, paths []string, labels string, use role) (*dataset.Set, error) {
	sources, err := sourcesOf(paths, labels)
	if err != nil {
		return nil, err
	}
	sets := make([]*dataset.Set, len(sources))
	for i, source := range sources {
		if sets[i], err = source.load(env, use); err != nil {
			return nil, err
		}
	}
	return dataset.Join(sets...)
}

func sourcesOf(paths []string, labels string) (sources []dataSource, err error) {
	files := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == builtIn })
	if labels != "" && len(files) != 1 {
		return nil, errors.New("--labels needs exactly one --data file, of IDX images")
	}
	for _, path := range paths {
		source := dataSource{path: path, labelsFlag: "--labels"}
		if path != builtIn {
			source.labels = labels
		}
		sources = append(sources, source)
	}
	return sources, nil
}
