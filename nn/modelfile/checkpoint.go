package modelfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// placeTensor is the last tensor of a checkpoint: the JSON of its place, which can outgrow a header.
const placeTensor = "checkpoint"

const (
	maxPlaceBytes = 128 << 20
	// The weights, two running means, and the weights of the best epoch.
	maxCheckpointBytes = 4*maxBytes + maxPlaceBytes
)

// ErrCheckpoint is what [Read] says of a checkpoint.
var ErrCheckpoint = errors.New("this is the checkpoint of an unfinished run, not a model; finish it with `inkling train --resume`")

// WriteCheckpoint saves a checkpoint in the form of a model file, under the same format version.
func WriteCheckpoint(w io.Writer, c *recipe.Checkpoint) error {
	place, err := json.Marshal(c.Place)
	if err != nil {
		return err
	}
	tensors := slices.Concat(c.Tensors, []nn.Tensor{{Name: placeTensor, Shape: []int{len(place)}, Bytes: place}})
	return writeTensors(w, c.Description, tensors)
}

// ReadCheckpoint loads a checkpoint, reading r to its end.
func ReadCheckpoint(r io.Reader) (*recipe.Checkpoint, error) {
	description, entries, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	if !isCheckpoint(entries) {
		return nil, errors.New("this is a finished model, not a checkpoint")
	}
	tensors, err := readTensors(r, entries)
	if err != nil {
		return nil, err
	}
	last := len(tensors) - 1
	c := &recipe.Checkpoint{Description: description, Tensors: tensors[:last]}
	if err := json.Unmarshal(tensors[last].Bytes, &c.Place); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return c, nil
}

func isCheckpoint(entries []entry) bool {
	return len(entries) > 0 && entries[len(entries)-1].name == placeTensor
}

// checkSize holds tensors, in file order, to the limit of their kind of file.
func checkSize(entries []entry) error {
	limit := int64(maxBytes)
	if isCheckpoint(entries) {
		limit = maxCheckpointBytes
	}
	for _, tensor := range entries {
		if limit -= tensor.size(); limit < 0 {
			return errTooLarge
		}
	}
	return nil
}
