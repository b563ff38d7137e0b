package main

import (
	"bytes"

	"github.com/inkling/inkling/nn/dataset"
)

// builtIn is the name that stands for MNIST in place of a file.
const builtIn = "mnist"

func loadMNIST(env *environment, use role) (*dataset.Set, error) {
	train, test, err := env.mnist()
	if err != nil {
		return nil, err
	}
	name, compressed := "MNIST", train
	if use == forTesting {
		name, compressed = "MNIST test set", test
	}
	text, err := inflate("gzip", bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	set, err := dataset.ReadCSV(name, text, dataset.CSVOptions{Samples: env.mnistSamples[use]})
	if err == nil {
		set.Digits = true
	}
	return set, err
}
