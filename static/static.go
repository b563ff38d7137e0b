// Package static holds what the site is made of besides Go code, and the built bundle.
// It imports only the standard library, so that the command line can embed it.
package static

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
)

//go:embed bundle
var bundle embed.FS

//go:embed starter.safetensors
var starter []byte

var errNotBuilt = errors.New("this program was built without the site and the MNIST data: run `make build` or `make install` in a clone of its source, as `go install` leaves them out")

// Site returns the built bundle, with index.html at its root.
func Site() (fs.FS, error) {
	if _, err := fs.Stat(bundle, "bundle/site/index.html"); err != nil {
		return nil, errNotBuilt
	}
	return fs.Sub(bundle, "bundle/site")
}

// Starter returns the model file that answers before anything has been trained.
func Starter() []byte { return starter }

// MNIST returns the bundle's training and test sets, as gzipped CSV.
func MNIST() (train, test []byte, err error) {
	if train, err = readHashed("mnist_train.*.csv.gz"); err != nil {
		return nil, nil, err
	}
	test, err = readHashed("mnist_test.*.csv.gz")
	return train, test, err
}

// readHashed reads the one file whose name matches pattern, whatever its content hash.
func readHashed(pattern string) ([]byte, error) {
	site, err := Site()
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(site, "web/"+pattern)
	if err != nil || len(names) != 1 {
		return nil, fmt.Errorf("%s is missing: %w", pattern, errNotBuilt)
	}
	return fs.ReadFile(site, names[0])
}
