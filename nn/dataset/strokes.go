package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/inkling/inkling/nn/ink"
)

const strokeLineForm = `{"label": 7, "strokes": [[[x, y], ...], ...]}`

// Drawn is one line of a stroke file.
type Drawn struct {
	Label   string // spelt as in Set.Classes
	Writer  string // empty if the file does not say
	Strokes ink.Drawing
}

// readStrokes reads one drawing a line, and renders each as the pad would.
func readStrokes(name string, text *lines, visit func(Drawn)) (*Set, error) {
	samples, err := newBuilder(ink.Side, ink.Side, 0)
	if err != nil {
		return nil, err
	}
	for {
		line, err := text.next()
		if errors.Is(err, io.EOF) {
			return samples.finish(name)
		}
		if err != nil {
			return nil, err
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		drawn, err := parseDrawing(line)
		if err != nil {
			return nil, text.fault(0, err)
		}
		digit := drawn.Strokes.Digit()
		copy(samples.image(), digit[:])
		if err := samples.add([]byte(drawn.Label)); err != nil {
			return nil, text.fault(0, err)
		}
		if visit != nil {
			drawn.Label, _ = className(drawn.Label) // add has checked it
			visit(drawn)
		}
	}
}

func parseDrawing(line []byte) (drawn Drawn, err error) {
	var record struct {
		Label, Writer any
		Strokes       [][][]coordinate
	}
	if err := json.Unmarshal(line, &record); err != nil {
		var syntax *json.SyntaxError
		if errors.As(err, &syntax) {
			return drawn, fmt.Errorf("the line is not one whole JSON object: %w", err)
		}
		return drawn, fmt.Errorf("the line does not have the form %s, with numbers for x and y", strokeLineForm)
	}
	switch record.Label.(type) {
	case string, float64:
		drawn.Label = fmt.Sprint(record.Label)
	default:
		return drawn, errors.New(`the drawing needs a "label" that is a number or a name`)
	}
	if record.Writer != nil {
		drawn.Writer = fmt.Sprint(record.Writer)
	}
	points := 0
	for _, pairs := range record.Strokes {
		stroke := make(ink.Stroke, len(pairs))
		for i, pair := range pairs {
			if len(pair) != 2 {
				return drawn, fmt.Errorf("a point has %d numbers, where [x, y] is needed", len(pair))
			}
			stroke[i] = ink.Point{X: float64(pair[0]), Y: float64(pair[1])}
		}
		drawn.Strokes = append(drawn.Strokes, stroke)
		points += len(stroke)
	}
	if points == 0 {
		return drawn, errors.New(`the drawing has no points in "strokes"`)
	}
	return drawn, nil
}

// coordinate refuses null, which a float64 would take for 0.
type coordinate float64

func (c *coordinate) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	*c = coordinate(value)
	return err
}
