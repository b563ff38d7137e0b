package dataset

import (
	"errors"
	"fmt"
	"slices"
)

// labelArray is an array that has the shape of labels.
type labelArray struct {
	*array
	samples int
	classOf []byte // each sample's place of the 1, if the array is one-hot
}

// asLabels returns nil unless the array is a vector or one-hot.
func (a *array) asLabels() (*labelArray, error) {
	dimensions := a.dimensions()
	if len(dimensions) == 1 || len(dimensions) == 0 && a.namedLikeLabels() {
		return &labelArray{array: a, samples: int(a.Shape.Count())}, nil
	}
	if len(dimensions) != 2 || a.Element.IsText() {
		return nil, nil
	}
	classAxes := []int{1, 0}
	if dimensions[0] < dimensions[1] {
		slices.Reverse(classAxes) // there are mostly more samples than classes
	}
	for _, axis := range classAxes {
		if classes, samples := dimensions[axis], dimensions[1-axis]; classes <= MaxClasses {
			classOf, err := a.oneHot(samples, classes, a.ColumnMajor == (axis == 0))
			if !errors.Is(err, errNotOneHot) {
				return &labelArray{a, samples, classOf}, err
			}
		}
	}
	return nil, nil
}

var errNotOneHot = errors.New("each sample must have one 1, and otherwise 0 or -1")

// oneHot gives up at the first value against it, which in pictures comes at once.
func (a *array) oneHot(samples, classes int, bySample bool) ([]byte, error) {
	classOf, seen := make([]byte, samples), make([]bool, samples)
	next := 0
	err := a.numbers(func(values []float64) error {
		for i, value := range values {
			if value == 0 || value == -1 {
				continue
			}
			sample, class := (next+i)%samples, (next+i)/samples
			if bySample {
				sample, class = (next+i)/classes, (next+i)%classes
			}
			if value != 1 || seen[sample] {
				return errNotOneHot
			}
			classOf[sample], seen[sample] = byte(class), true
		}
		next += len(values)
		return nil
	})
	if err == nil && slices.Contains(seen, false) {
		err = errNotOneHot
	}
	return classOf, err
}

func (a *labelArray) read() (*labelList, error) {
	var list labelList
	var err error
	placed := func(err error) error {
		if err != nil {
			return fmt.Errorf("sample %d: %w", list.len()+1, err)
		}
		return nil
	}
	switch {
	case a.classOf != nil:
		for i := 0; i < a.samples && err == nil; i++ {
			err = list.addNumber(float64(a.classOf[i]))
		}
	case a.Element.IsText():
		err = a.chunks(func(stored []byte) (err error) {
			for ; len(stored) > 0 && err == nil; stored = stored[a.Element.Size:] {
				err = list.addName(a.Element.Text(stored[:a.Element.Size]))
			}
			return placed(err)
		})
	default:
		err = a.numbers(func(values []float64) (err error) {
			for ; len(values) > 0 && err == nil; values = values[1:] {
				err = list.addNumber(values[0])
			}
			return placed(err)
		})
	}
	return &list, inFile(a.source, err)
}
