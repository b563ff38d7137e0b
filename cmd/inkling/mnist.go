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
	name, compressed, samples := "MNIST", train, 60_000
	if use == forTesting {
		name, compressed, samples = "MNIST test set", test, 10_000
	}
	text, err := inflate("gzip", bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	set, err := dataset.ReadCSV(name, text, dataset.CSVOptions{Samples: samples})
	if err == nil {
		set.Digits = true
	}
	return set, err
}
