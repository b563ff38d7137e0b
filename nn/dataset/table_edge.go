package dataset

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// edge is a column that may prove to be a label, an index or a pixel.
// It is read as all three, and a fault counts only in the role that it gets.
type edge struct {
	values     []float64 // NaN for text
	seen       extremes
	texts      int
	labels     labelList
	labelFault error
	pixelFault error
}

func (e *edge) addNumber(g *grid, value float64) {
	first := len(e.values) == 0
	if first {
		e.seen = extremes{value, value, g.placeAt(0), g.placeAt(0)}
		e.values = make([]float64, 0, len(g.pixels)/g.size)
	}
	e.values = append(e.values, value)
	if usual := value >= e.seen.low && value <= e.seen.high; (first || !usual) && e.pixelFault == nil {
		e.pixelFault = placed(g, checkFinite(value))
	}
	e.seen.include(value, g.placeAt(0))
	if e.labelFault == nil {
		e.labelFault = placed(g, e.labels.addNumber(value))
	}
}

func (e *edge) addText(g *grid, cell string) {
	if value, ok := parseNumber(cell); ok {
		e.addNumber(g, value)
		return
	}
	e.values = append(e.values, math.NaN())
	e.texts++
	if e.pixelFault == nil {
		e.pixelFault = placed(g, notAPixel(cell))
	}
	if e.labelFault == nil {
		e.labelFault = placed(g, e.labels.addName(cell))
	}
}

func placed(g *grid, err error) error {
	if err == nil {
		return nil
	}
	return g.placeAt(0).fault(err)
}

func notAPixel(cell string) error {
	if cell == "" {
		return errors.New("the pixel is missing")
	}
	return fmt.Errorf("the pixel %q is not a number", excerpt(cell))
}

func (e *edge) mostlyText() bool { return 2*e.texts > len(e.values) }

// distinct reports whether the column could name the rows. An index may
// repeat, as when pandas joins tables, but then has too many values for a label.
func (e *edge) distinct() bool {
	if e.labelFault == nil {
		return len(e.labels.names) == len(e.values)
	}
	return errors.Is(e.labelFault, errTooManyClasses) && 10*len(e.labels.names) > 9*e.labels.len() &&
		(e.mostlyText() || 4*len(slices.Compact(slices.Sorted(slices.Values(e.values)))) > len(e.values))
}

// countsUp reports whether the column is 0, 1, 2, ... or 1, 2, 3, ...
func (e *edge) countsUp() bool {
	for i, value := range e.values {
		if value != e.values[0]+float64(i) {
			return false
		}
	}
	return e.values[0] == 0 || e.values[0] == 1
}
