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

// readStrokes reads one drawing a line, and renders each as the pad would.
func readStrokes(name string, text *lines) (*Set, error) {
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
		label, drawing, err := parseDrawing(line)
		if err != nil {
			return nil, text.fault(0, err)
		}
		digit := drawing.Digit()
		copy(samples.image(), digit[:])
		if err := samples.add([]byte(label)); err != nil {
			return nil, text.fault(0, err)
		}
	}
}

func parseDrawing(line []byte) (label string, drawing ink.Drawing, err error) {
	var record struct {
		Label   any
		Strokes [][][]coordinate
	}
	if err := json.Unmarshal(line, &record); err != nil {
		var syntax *json.SyntaxError
		if errors.As(err, &syntax) {
			return "", nil, fmt.Errorf("the line is not one whole JSON object: %w", err)
		}
		return "", nil, fmt.Errorf("the line does not have the form %s, with numbers for x and y", strokeLineForm)
	}
	switch record.Label.(type) {
	case string, float64:
		label = fmt.Sprint(record.Label)
	default:
		return "", nil, errors.New(`the drawing needs a "label" that is a number or a name`)
	}
	points := 0
	for _, pairs := range record.Strokes {
		stroke := make(ink.Stroke, len(pairs))
		for i, pair := range pairs {
			if len(pair) != 2 {
				return "", nil, fmt.Errorf("a point has %d numbers, where [x, y] is needed", len(pair))
			}
			stroke[i] = ink.Point{X: float64(pair[0]), Y: float64(pair[1])}
		}
		drawing = append(drawing, stroke)
		points += len(stroke)
	}
	if points == 0 {
		return "", nil, errors.New(`the drawing has no points in "strokes"`)
	}
	return label, drawing, nil
}

// coordinate refuses null, which a float64 would take for 0.
type coordinate float64

func (c *coordinate) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	*c = coordinate(value)
	return err
}
