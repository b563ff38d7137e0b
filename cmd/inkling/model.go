package main

import (
	"bytes"
	"os"

	"github.com/inkling/inkling/nn/modelfile/export"
	"github.com/inkling/inkling/nn/recipe"
)

// starterName stands for the built-in model in place of a file.
const starterName = "starter"

// loadModel reads a model file or Nielsen's JSON, or the starter if no other is named.
func loadModel(env *environment, path *string) (*recipe.Model, error) {
	if path == nil || *path == starterName {
		return export.Load(starterName, bytes.NewReader(env.starter()))
	}
	file, err := os.Open(*path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return export.Load(*path, file)
}
