package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/inkling/inkling/nn/dataset/internal/ndarray"
)

// arrayLayout is one way to take an array for pictures.
type arrayLayout struct {
	table
	samplesIn    string // "rows" if the first index counts the samples, and "columns" if the last does
	colourStride int    // how far apart red, green and blue are stored; 0 for grey
	likelihood   int
}

// layouts returns the ways in which an array could hold pictures.
func (o *opening) layouts(a *array) (all []arrayLayout) {
	dimensions := a.dimensions()
	if len(dimensions) == 2 && dimensions[0] == dimensions[1] && dimensions[0] <= MaxSide && (len(a.Shape) > 2 || dimensions[0] == 28) {
		dimensions = append([]int{1}, dimensions...) // one picture
	}
	if len(dimensions) < 2 || len(dimensions) > 4 || a.Element.IsText() {
		return nil
	}
	last := len(dimensions) - 1
	for _, axis := range []int{0, last} {
		l := arrayLayout{samplesIn: "rows"}
		sides := slices.Delete(slices.Clone(dimensions), axis, axis+1)
		l.name, l.samples, l.byColumn = a.source, dimensions[axis], a.ColumnMajor == (axis == 0)
		if axis == last {
			l.samplesIn = "columns"
		}
		if len(sides) == 3 {
			colour := slices.Index(sides, 3)
			if colour != 0 && colour != 2 {
				continue
			}
			sides = slices.Delete(sides, colour, colour+1)
			if axis == 0 {
				colour++
			}
			faster := dimensions[colour+1:]
			if a.ColumnMajor {
				faster = dimensions[:colour]
			}
			l.colourStride = int(ndarray.Shape(faster).Count())
		}
		l.columns = int(ndarray.Shape(sides).Count())
		if len(sides) == 1 {
			if !o.fits(l.columns) {
				continue
			}
			l.likelihood = likelihoodOf(squareSide(l.columns))
		} else {
			l.height, l.width, l.columnMajor = sides[0], sides[1], a.ColumnMajor
			switch {
			case max(l.height, l.width) > MaxSide:
				l.likelihood = -10 // kept so that the limit is named
			case l.height == l.width:
				l.likelihood = 3
			}
		}
		// NumPy's habit is samples first, and MATLAB stacks pictures along the last index.
		if !a.matlab && axis == 0 || a.matlab && axis == last && len(sides) == 2 {
			l.likelihood++
		}
		all = append(all, l)
	}
	return all
}

// likelihoodOf ranks the side of a square picture: 784×10,000 is MNIST, and not 784 pictures of 100×100.
func likelihoodOf(side int) int {
	switch {
	case side == 28:
		return 2
	case side == 8 || side == 16 || side == 20 || side == 32:
		return 1
	case side < 8:
		return -2
	}
	return 0
}

// best returns the candidates with the highest score.
func best[T any](candidates []T, score func(T) int) []T {
	if len(candidates) == 0 {
		return nil
	}
	top := score(slices.MaxFunc(candidates, func(a, b T) int { return cmp.Compare(score(a), score(b)) }))
	return slices.DeleteFunc(slices.Clone(candidates), func(c T) bool { return score(c) < top })
}

// chooseLayout goes by the correction, then by the number of labels, and then by what is usual.
func (o *opening) chooseLayout(file string, a *array, labelled func(samples int) bool) (arrayLayout, error) {
	all := o.layouts(a)
	if wanted := o.correction(settingSamplesIn); wanted != "" {
		all = slices.DeleteFunc(all, func(l arrayLayout) bool { return l.samplesIn != wanted })
		if len(all) == 0 {
			return arrayLayout{}, ask(settingSamplesIn, []string{"rows", "columns"}, "%s is %s, so its %s cannot be pictures", a.Name, a.Shape, wanted)
		}
	}
	all = best(all, func(l arrayLayout) int {
		if labelled(l.samples) {
			return 100 + l.likelihood
		}
		return l.likelihood
	})
	if len(all) > 1 {
		return arrayLayout{}, ask(settingSamplesIn, []string{"rows", "columns"}, "%s is %s, so either its rows or its columns could be the samples", a.Name, a.Shape)
	}
	l := all[0]
	words := "samples in " + l.samplesIn
	if l.height > 0 {
		words = "samples along the " + map[string]string{"rows": "first", "columns": "last"}[l.samplesIn] + " index"
	}
	o.find(file, settingSamplesIn, l.samplesIn, words)
	return l, nil
}

func (o *opening) readLayout(a *array, l arrayLayout) (*part, error) {
	const maxColourStride = 1 << 26
	switch {
	case l.colourStride > maxColourStride:
		return nil, fmt.Errorf("a colour plane of %s is %w of 64 million pixels; save the pictures in grey", a.Shape, ErrLimit)
	case l.colourStride > 0:
		o.note("The pictures of %s are in colour, and were turned to grey.", a.source)
		l.feed = func(g *grid) error {
			return a.numbers(greying(l.colourStride, a.Element.Kind != ndarray.Float, g.putNumbers))
		}
	case a.Element.Kind == ndarray.Unsigned && a.Element.Size == 1:
		l.feed = func(g *grid) error { return a.chunks(g.putBytes) }
	default:
		l.feed = func(g *grid) error { return a.numbers(g.putNumbers) }
	}
	return o.readTable(l.table)
}

// greying turns runs of stride red, stride green and stride blue values into brightness.
func greying(stride int, whole bool, put func([]float64) error) func([]float64) error {
	weights := [3]float64{77.0 / 256, 150.0 / 256, 29.0 / 256}
	sums, at, channel := make([]float64, stride), 0, 0
	return func(values []float64) error {
		grey := values[:0]
		for _, value := range values {
			sums[at] += weights[channel] * value
			if channel == 2 {
				if whole {
					sums[at] = math.Round(sums[at])
				}
				grey, sums[at] = append(grey, sums[at]), 0
			}
			if at++; at == stride {
				at, channel = 0, (channel+1)%3
			}
		}
		return put(grey)
	}
}
