package link

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/inkling/inkling/nn/ink"
)

// A drawing is written as signed varints in URL-safe base64: for each stroke its number
// of points, and then each point's steps in X and Y from the one before, on this grid.
const grid = 2048

// The limits keep the reading of a stranger's drawing short.
const (
	mostStrokes = 100
	mostPoints  = 10_000
)

var (
	errLargeDrawing   = fmt.Errorf("its drawing is over the limit of %d strokes or %d points", mostStrokes, mostPoints)
	errDamagedDrawing = errors.New("its drawing is damaged")
)

// Snap returns the nearest point that a link holds exactly. A drawing made of such points reads the same at both ends.
func Snap(p ink.Point) ink.Point {
	return ink.Point{X: math.Round(p.X*grid) / grid, Y: math.Round(p.Y*grid) / grid}
}

func encodeDrawing(drawing ink.Drawing) (string, error) {
	var packed []byte
	var last [2]int64
	points := 0
	for _, stroke := range drawing {
		if points += len(stroke); points > mostPoints || len(drawing) > mostStrokes {
			return "", errLargeDrawing
		}
		packed = binary.AppendVarint(packed, int64(len(stroke)))
		for _, p := range stroke {
			for axis, place := range [2]float64{p.X, p.Y} {
				cell := int64(math.Round(max(0, min(1, place)) * grid))
				packed, last[axis] = binary.AppendVarint(packed, cell-last[axis]), cell
			}
		}
	}
	return base64.RawURLEncoding.EncodeToString(packed), nil
}

func decodeDrawing(text string) (drawing ink.Drawing, err error) {
	packed, err := base64.RawURLEncoding.DecodeString(text)
	whole := err == nil
	next := func() int64 {
		number, size := binary.Varint(packed)
		whole, packed = whole && size > 0, packed[max(size, 0):]
		return number
	}
	var x, y, points int64
	for whole && len(packed) > 0 {
		count := next()
		if count < 1 {
			return nil, errDamagedDrawing
		}
		if count > mostPoints-points || len(drawing) == mostStrokes {
			return nil, errLargeDrawing
		}
		stroke := make(ink.Stroke, count)
		for i := range stroke {
			x, y = x+next(), y+next()
			whole = whole && min(x, y) >= 0 && max(x, y) <= grid
			stroke[i] = ink.Point{X: float64(x) / grid, Y: float64(y) / grid}
		}
		drawing, points = append(drawing, stroke), points+count
	}
	if !whole {
		return nil, errDamagedDrawing
	}
	return drawing, nil
}
