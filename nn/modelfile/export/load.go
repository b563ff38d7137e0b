package export

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// Load reads a model file or Nielsen's JSON, whichever the content is. Errors begin with the name.
func Load(name string, r io.Reader) (*recipe.Model, error) {
	model, err := load(bufio.NewReader(r))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

func load(r *bufio.Reader) (*recipe.Model, error) {
	start, err := r.Peek(64)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	const loadable = "only a .safetensors model file or Nielsen's JSON can be loaded"
	decoder := unicode.BOMOverride(transform.Nop)
	text, _, _ := transform.Bytes(decoder, start) // it may end within a character
	switch {
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case len(start) > 8 && string(start[4:9]) == "\x00\x00\x00\x00{": // the top of the header's length, and the header
		return modelfile.Read(r)
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")):
		return readNielsen(transform.NewReader(r, decoder))
	case len(start) > 2 && start[0] == 0x08 && start[2] == 0x12: // the IR version, and the producer's name
		return nil, errors.New("this is an ONNX file, and " + loadable)
	case bytes.HasPrefix(start, []byte("PK")):
		return nil, errors.New("this is an .npz or another zip file, and " + loadable)
	}
	return nil, fmt.Errorf("%w: it may be data or a picture, and %s", modelfile.ErrNotModel, loadable)
}
