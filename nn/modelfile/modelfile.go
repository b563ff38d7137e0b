// Package modelfile saves and loads trained models as safetensors files, which
// other tools can open too: eight bytes of header length, a JSON header, and
// the tensors as little-endian float32, or as bytes for support vectors. The
// header's metadata holds the format version, the recipe, the class names and
// what the model was trained on.
//
// [Write] saves a model, and [Read] or [Open] loads one. A model comes from [recipe.Train],
// or from a network by [recipe.ModelOf]. Other tools' formats are in the package export.
//
// It may import nn and nn/recipe.
package modelfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// Version is the format that Write writes, and the newest that Read reads.
const Version = 1

// Errors that Read wraps.
var (
	ErrNotModel = errors.New("this is not an Inkling model file")
	ErrCutOff   = errors.New("the model file is cut off")
	ErrDamaged  = errors.New("the model file is damaged")
)

var errTooLarge = errors.New("the model is over the limit of 20 million parameters, or 80 MB")

const (
	valueSize = 4
	maxHeader = 1 << 20
	maxBytes  = valueSize * nn.MaxParameters

	// chunkValues is how many values pass through the buffer at a time.
	chunkValues = 1 << 13
)

// Write saves a model. The same model always gives the same bytes.
func Write(w io.Writer, m *recipe.Model) error { return writeTensors(w, m.Description, m.Tensors()) }

func writeTensors(w io.Writer, description recipe.Description, tensors []nn.Tensor) error {
	header, err := encodeHeader(description, tensors)
	if err != nil {
		return err
	}
	if _, err := w.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)); err != nil {
		return err
	}
	buffer := make([]byte, chunkValues*valueSize)
	for _, tensor := range tensors {
		for rest := tensor.Values; len(rest) > 0; {
			count := min(len(rest), chunkValues)
			for i, value := range rest[:count] {
				binary.LittleEndian.PutUint32(buffer[i*valueSize:], math.Float32bits(value))
			}
			if _, err := w.Write(buffer[:count*valueSize]); err != nil {
				return err
			}
			rest = rest[count:]
		}
		if _, err := w.Write(tensor.Bytes); err != nil {
			return err
		}
	}
	return nil
}

// Open loads the model file at path, and names it in any error.
func Open(path string) (*recipe.Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// Read loads a model, reading r to its end.
func Read(r io.Reader) (*recipe.Model, error) {
	description, entries, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	if isCheckpoint(entries) {
		return nil, ErrCheckpoint
	}
	if err := checkAgainstRecipe(description, entries); err != nil {
		return nil, err
	}
	tensors, err := readTensors(r, entries)
	if err != nil {
		return nil, err
	}
	for _, tensor := range tensors {
		if !nn.AllFinite(tensor.Values) {
			return nil, fmt.Errorf("%w: the tensor %.40q holds a value that is not a finite number", ErrDamaged, tensor.Name)
		}
	}
	return recipe.NewModel(description, tensors)
}

func readTensors(r io.Reader, entries []entry) (tensors []nn.Tensor, err error) {
	buffer := make([]byte, chunkValues*valueSize)
	tensors = make([]nn.Tensor, len(entries))
	for i, entry := range entries {
		tensors[i] = nn.Tensor{Name: entry.name, Shape: entry.Shape}
		if entry.Type == byteType {
			tensors[i].Bytes = make([]byte, entry.size())
			_, err = io.ReadFull(r, tensors[i].Bytes)
		} else {
			tensors[i].Values = make([]float32, entry.size()/valueSize)
			err = readValues(r, tensors[i], buffer)
		}
		if err := ifEnded(err, ErrCutOff); err != nil {
			return nil, err
		}
	}
	if extra, err := io.ReadFull(r, buffer[:1]); extra > 0 {
		return nil, fmt.Errorf("%w: it goes on after its last tensor", ErrDamaged)
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return tensors, nil
}

// checkAgainstRecipe keeps a short header from having a large network built, only to find that the tensors do not fit it.
func checkAgainstRecipe(d recipe.Description, entries []entry) error {
	plan, err := d.Recipe.Plan(d.Height, d.Width, len(d.Classes))
	if err != nil || plan == nil {
		return err
	}
	var size int64
	if len(entries) > 0 {
		size = entries[len(entries)-1].Offsets[1]
	}
	// An ensemble that was stopped has fewer members than its recipe.
	if each := int64(valueSize * plan.Parameters()); size == 0 || size%each != 0 || size/each > int64(d.Recipe.Members) {
		return fmt.Errorf("%w: its tensors hold %d numbers, but a network of its recipe has %d", ErrDamaged, size/valueSize, plan.Parameters())
	}
	return nil
}

func readHeader(r io.Reader) (none recipe.Description, _ []entry, _ error) {
	var length uint64
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return none, nil, ifEnded(err, ErrNotModel)
	}
	if length > maxHeader {
		return none, nil, ErrNotModel
	}
	header := make([]byte, length)
	if _, err := io.ReadFull(r, header); err != nil {
		return none, nil, ifEnded(err, ErrCutOff)
	}
	return decodeHeader(header)
}

func readValues(r io.Reader, tensor nn.Tensor, buffer []byte) error {
	for rest := tensor.Values; len(rest) > 0; {
		count := min(len(rest), chunkValues)
		if _, err := io.ReadFull(r, buffer[:count*valueSize]); err != nil {
			return err
		}
		for i := range rest[:count] {
			rest[i] = math.Float32frombits(binary.LittleEndian.Uint32(buffer[i*valueSize:]))
		}
		rest = rest[count:]
	}
	return nil
}

// ifEnded replaces an end of input by what it means at this place in the file.
func ifEnded(err, meaning error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return meaning
	}
	return err
}
