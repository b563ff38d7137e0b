package modelfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

const (
	metadataKey = "__metadata__"
	formatName  = "inkling"
	float32Type = "F32"
	byteType    = "U8"
)

// metadata is the model's description. Safetensors allows only strings here.
type metadata struct {
	Format    string `json:"format"`
	Version   string `json:"format_version"`
	Recipe    string `json:"recipe"` // every key, so that retuning a preset cannot change it
	Height    int    `json:"height,string"`
	Width     int    `json:"width,string"`
	Classes   string `json:"classes"` // a JSON array of names
	TrainedOn string `json:"trained_on"`
	Kernel    string `json:"kernel"`

	DataChecksum string `json:"data_checksum,omitempty"`
	MNIST        bool   `json:"mnist,string"`
	Frame        string `json:"frame,omitempty"` // a JSON object; without it, MNIST's
}

// entry says where a tensor lies in the bytes after the header.
type entry struct {
	name    string
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// size returns the bytes that the shape needs, or more than any limit if it is impossible.
func (e entry) size() int64 {
	count := int64(valueSize)
	if e.Type == byteType {
		count = 1
	}
	for _, size := range e.Shape {
		if size < 0 || size > maxCheckpointBytes || count > maxCheckpointBytes {
			return maxCheckpointBytes + 1
		}
		count *= int64(size)
	}
	return count
}

// EncodeDescription returns a model file's metadata: a JSON object of strings, with its version.
func EncodeDescription(description recipe.Description) (json.RawMessage, error) {
	classes, err := json.Marshal(description.Classes)
	if err != nil {
		return nil, err
	}
	frame, err := json.Marshal(description.Frame)
	if err != nil {
		return nil, err
	}
	return json.Marshal(metadata{
		Format: formatName, Version: strconv.Itoa(Version), Recipe: description.Recipe.String(),
		Height: description.Height, Width: description.Width, Classes: string(classes),
		TrainedOn: description.TrainedOn, Kernel: description.Kernel,
		DataChecksum: description.DataChecksum, MNIST: description.MNIST, Frame: string(frame),
	})
}

func encodeHeader(description recipe.Description, tensors []nn.Tensor) ([]byte, error) {
	meta, err := EncodeDescription(description)
	if err != nil {
		return nil, err
	}
	fields := map[string]any{metadataKey: meta}
	var entries []entry
	var offset int64
	for _, tensor := range tensors {
		e := entry{name: tensor.Name, Type: float32Type, Shape: tensor.Shape}
		if tensor.Bytes != nil {
			e.Type = byteType
		}
		e.Offsets = [2]int64{offset, offset + e.size()}
		fields[tensor.Name], offset = e, e.Offsets[1]
		entries = append(entries, e)
	}
	if err := checkSize(entries); err != nil {
		return nil, err
	}
	header, err := json.Marshal(fields) // sorts the keys
	if err != nil {
		return nil, err
	}
	if len(header) > maxHeader {
		return nil, fmt.Errorf("the model's description is over the limit of %d bytes", maxHeader)
	}
	// Readers that map the file want the values aligned.
	return append(header, bytes.Repeat([]byte(" "), -len(header)&7)...), nil
}

// decodeHeader returns the entries in file order, checked against each other and the limit.
func decodeHeader(header []byte) (description recipe.Description, entries []entry, err error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(header, &fields) != nil {
		return description, nil, ErrNotModel
	}
	if description, err = DecodeDescription(fields[metadataKey]); err != nil {
		return description, nil, err
	}
	delete(fields, metadataKey)
	for name, field := range fields {
		tensor := entry{name: name}
		if err := json.Unmarshal(field, &tensor); err != nil {
			return description, nil, fmt.Errorf("%w: the tensor %.40q: %w", ErrDamaged, name, err)
		}
		entries = append(entries, tensor)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(slices.Compare(a.Offsets[:], b.Offsets[:]), cmp.Compare(a.name, b.name))
	})
	return description, entries, checkEntries(entries)
}

// DecodeDescription is the inverse of [EncodeDescription].
func DecodeDescription(field json.RawMessage) (description recipe.Description, err error) {
	var meta metadata
	// The version comes first: a newer format may give the other fields new forms.
	formErr := json.Unmarshal(field, &meta)
	if meta.Format != formatName {
		return description, ErrNotModel
	}
	if meta.Version != strconv.Itoa(Version) {
		return description, fmt.Errorf("the model file has format version %.10q, and this Inkling reads version %d; update Inkling", meta.Version, Version)
	}
	description = recipe.Description{
		Height: meta.Height, Width: meta.Width, TrainedOn: meta.TrainedOn, Kernel: meta.Kernel, DataChecksum: meta.DataChecksum, MNIST: meta.MNIST,
	}
	frameErr := json.Unmarshal([]byte(cmp.Or(meta.Frame, "{}")), &description.Frame)
	if err := cmp.Or(formErr, frameErr, json.Unmarshal([]byte(meta.Classes), &description.Classes)); err != nil {
		return description, fmt.Errorf("%w: its metadata: %w", ErrDamaged, err)
	}
	if meta.Recipe == "" {
		return description, fmt.Errorf("%w: it has no recipe", ErrDamaged)
	}
	values, err := recipe.SplitFragment(meta.Recipe)
	if err == nil {
		description.Recipe, err = recipe.SpelledOut(values)
	}
	if err != nil {
		return description, fmt.Errorf("the model file's recipe cannot be used: %w", err)
	}
	return description, nil
}

func checkEntries(entries []entry) error {
	if err := checkSize(entries); err != nil {
		return err
	}
	var end int64
	for _, tensor := range entries {
		start := end
		end += tensor.size()
		switch {
		case tensor.Type != float32Type && tensor.Type != byteType:
			return fmt.Errorf("the tensor %.40q has the type %.10q, and only %s and %s can be read", tensor.name, tensor.Type, float32Type, byteType)
		case tensor.Offsets != [2]int64{start, end}:
			return fmt.Errorf("%w: the place of the tensor %.40q does not fit its shape", ErrDamaged, tensor.name)
		}
	}
	return nil
}
