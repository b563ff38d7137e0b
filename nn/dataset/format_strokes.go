package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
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

var strokeFormat = format{"strokes", isJSON, readStrokes}

func isJSON(head []byte) bool {
	text, ok := textOf(head)
	return ok && bytes.HasPrefix(bytes.TrimLeft(text, "[ \t\r\n"), []byte("{"))
}

// readStrokes reads one drawing a line, and renders each as the pad would.
func readStrokes(o *opening, in *input) error {
	if text, _ := textOf(in.head); text[0] == '[' {
		return fmt.Errorf("%w: it is a JSON array, but a stroke file has one object a line with nothing around them", errUnknownKind)
	}
	if err := checkFirstDrawing(in); err != nil {
		return err
	}
	labels := &labelList{}
	addDrawing := func(g *grid, line []byte) error {
		drawn, err := parseDrawing(line)
		if err != nil {
			return err
		}
		if err := labels.addName(drawn.Label); err != nil {
			return err
		}
		if o.options.Visit != nil {
			drawn.Label = labels.names[labels.codes[labels.len()-1]]
			o.options.Visit(drawn)
		}
		if labels.len()%256 == 0 {
			o.breathe()
		}
		digit := drawn.Strokes.Digit()
		return g.putBytes(digit[:])
	}
	const size = ink.Side * ink.Side
	p, err := o.readTable(table{
		name: in.name, columns: size, height: ink.Side, width: ink.Side, finished: true,
		count: func() (int, error) { return countLines(in, 0, size) },
		feed: func(g *grid) error {
			return withLines(in, func(text *lines) error {
				return text.eachLine(func(line []byte) error { return addDrawing(g, line) })
			})
		},
	})
	if err != nil {
		return err
	}
	p.labels = labels
	return o.add(p)
}

// checkFirstDrawing tells a stroke file from other JSON, which may lie beside the data.
func checkFirstDrawing(in *input) error {
	found := errors.New("a drawing")
	err := withLines(in, func(text *lines) error {
		return text.eachLine(func(line []byte) error {
			if bytes.Contains(bytes.ToLower(line), []byte(`"strokes"`)) {
				return found
			}
			return fmt.Errorf("%w: it is JSON, but not lines of %s", errUnknownKind, strokeLineForm)
		})
	})
	if errors.Is(err, found) {
		return nil
	}
	return err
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
