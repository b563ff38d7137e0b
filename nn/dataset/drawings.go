package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/inkling/inkling/nn/ink"
)

// Drawn is one line of a stroke file.
type Drawn struct {
	Label   string
	Writer  string // empty if the file does not say
	Strokes ink.Drawing
}

// ErrNotStrokes is the error of VisitDrawings for a file of another format.
var ErrNotStrokes = errors.New("this is not a stroke file")

// VisitDrawings passes on the drawings of a stroke file, plain or gzipped, as they were drawn.
func VisitDrawings(path string, visit func(Drawn) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	source, err := open(file)
	if err != nil {
		return inFile(filepath.Base(path), err)
	}
	text := newLines(source)
	head, err := peek(text.buffer, headSize)
	switch {
	case err != nil:
	case !bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")):
		err = ErrNotStrokes
	default:
		err = eachDrawing(text, visit)
	}
	return inFile(filepath.Base(path), err)
}

func eachDrawing(text *lines, visit func(Drawn) error) error {
	for {
		line, err := text.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var drawn Drawn
		var who struct{ Writer any }
		if drawn.Label, drawn.Strokes, err = parseDrawing(line); err == nil {
			if _ = json.Unmarshal(line, &who); who.Writer != nil {
				drawn.Writer = fmt.Sprint(who.Writer)
			}
			err = visit(drawn)
		}
		if err != nil {
			return text.fault(0, err)
		}
	}
}
