package dataset

import (
	"errors"
	"fmt"
)

// The limits of one data set. Readers check them before they allocate.
const (
	MaxSamples = 1_000_000
	MaxPixels  = 1 << 30
	MaxClasses = 256
	MaxSide    = 128
)

// maxLine bounds a line of a text file. It leaves room for MaxSide × MaxSide
// numbers in NumPy's exponent form.
const maxLine = 1 << 20

const (
	maxInflated = 32 << 30 // room for MaxPixels in NumPy's exponent form
	maxParts    = 2000     // tables that are opened together
)

// ErrLimit is wrapped by every error about input that is too large.
var ErrLimit = errors.New("over the limit")

var (
	errTooManySamples = fmt.Errorf("the data is %w of 1,000,000 samples", ErrLimit)
	errTooManyClasses = fmt.Errorf("the labels are %w of %d classes", ErrLimit, MaxClasses)
	errLineTooLong    = fmt.Errorf("the line is %w of 1 MiB", ErrLimit)
)

func checkSize(samples, height, width int) error {
	if height > MaxSide || width > MaxSide {
		return fmt.Errorf("images of %d×%d are %w of %d pixels a side", height, width, ErrLimit, MaxSide)
	}
	return checkAmount(samples, int64(samples)*int64(height*width))
}

func checkAmount(samples int, pixels int64) error {
	switch {
	case samples > MaxSamples:
		return errTooManySamples
	case pixels > MaxPixels:
		return fmt.Errorf("the data is %w of 1 GiB of pixels", ErrLimit)
	}
	return nil
}
