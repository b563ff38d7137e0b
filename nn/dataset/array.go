package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/inkling/inkling/nn/dataset/internal/ndarray"
)

// array is a variable of a MATLAB file or an array of NumPy's. A file's arrays are listed
// first, and only those chosen as pictures or labels are read.
type array struct {
	ndarray.Array
	source string // the file's name, and then the array's if it has one of its own
	matlab bool
	// stream passes the stored elements to use, and then checks the end of the file if that is near.
	stream func(use func(io.Reader) error) error
}

// maxValues leaves room for colour, or for a few columns of labels.
const maxValues = 3 * MaxPixels

// checkArray goes by the header, before any memory is taken.
func (o *opening) checkArray(a *array) error {
	if a.Shape.Count() > maxValues {
		return fmt.Errorf("an array of %s is %w of 1 GiB of pixels", a.Shape, ErrLimit)
	}
	if err := checkSize(slices.Max(append(a.dimensions(), 0)), 1, 1); err != nil {
		return err
	}
	return o.checkGrowth(uint64(a.storedSize()))
}

// dimensions returns the shape without lengths of 1, which do not affect the order of elements.
func (a *array) dimensions() []int {
	return slices.DeleteFunc(slices.Clone(a.Shape), func(length int) bool { return length == 1 })
}

func (a *array) storedSize() int64 { return a.Shape.Count() * int64(a.Element.Size) }

// hold keeps the elements, so that the file need not be read again for them.
func (a *array) hold() error {
	stored := make([]byte, a.storedSize())
	_, err := io.ReadFull(a.Data, stored)
	a.stream = func(use func(io.Reader) error) error { return use(bytes.NewReader(stored)) }
	return err
}

// chunks passes on the stored elements, some whole number of them at a time.
func (a *array) chunks(use func(stored []byte) error) error {
	return a.stream(func(r io.Reader) error {
		size := int64(a.Element.Size)
		buffer := make([]byte, min(a.storedSize(), min(1<<16, 1<<18/size)*size))
		for left := a.storedSize(); left > 0; left -= int64(len(buffer)) {
			buffer = buffer[:min(left, int64(len(buffer)))]
			if _, err := io.ReadFull(r, buffer); err != nil {
				return err
			}
			if err := use(buffer); err != nil {
				return err
			}
		}
		return nil
	})
}

// numbers passes on the values in the order in which they are stored.
func (a *array) numbers(use func(values []float64) error) error {
	var values []float64
	return a.chunks(func(stored []byte) error {
		count := len(stored) / a.Element.Size
		values = slices.Grow(values[:0], count)[:count]
		a.Element.Numbers(values, stored)
		return use(values)
	})
}

// cutOffAt says that a file ends too early without losing the place, as inFile would.
func cutOffAt(place string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: %w", place, ErrCutOff)
	}
	return fmt.Errorf("%s: %w", place, err)
}
