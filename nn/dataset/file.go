package dataset

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ErrNoLabels is wrapped by the error for IDX images whose labels were not found.
var ErrNoLabels = errors.New("no IDX file of labels with a matching name lies beside these images")

// VisitFile is ReadFile, and passes each drawing of a stroke file to visit, unless that is nil.
func VisitFile(path, labelsPath string, visit func(Drawn)) (*Set, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	name := filepath.Base(path) // a set's name goes into model files, which get shared
	images, err := open(file)
	if err != nil {
		return nil, inFile(name, err)
	}
	if !isIDX(images.head) {
		if labelsPath != "" {
			return nil, inFile(name, errors.New("only IDX images take a separate file of labels"))
		}
		set, err := readText(name, images, visit)
		return set, inFile(name, err)
	}
	if err := checkIDXKind(images.head, idxImages); err != nil {
		return nil, inFile(name, err)
	}
	if labelsPath == "" {
		if labelsPath, err = findLabels(path); err != nil {
			return nil, inFile(name, err)
		}
	}
	labels, err := os.Open(labelsPath)
	if err != nil {
		return nil, err
	}
	defer labels.Close()
	return ReadIDX(name, images, filepath.Base(labelsPath), labels)
}

// findLabels looks for train-labels-idx1-ubyte beside train-images-idx3-ubyte.
// Unpacking tools change the case, the punctuation and the .gz, so those do not count.
func findLabels(imagesPath string) (string, error) {
	simplify := func(name string) string {
		return strings.NewReplacer(".", "-", "_", "-").Replace(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	}
	folder, images := filepath.Dir(imagesPath), simplify(filepath.Base(imagesPath))
	wanted := strings.NewReplacer("image", "label", "idx3", "idx1").Replace(images)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoLabels, err)
	}
	for _, entry := range entries {
		if wanted != images && !entry.IsDir() && simplify(entry.Name()) == wanted {
			return filepath.Join(folder, entry.Name()), nil
		}
	}
	return "", ErrNoLabels
}
