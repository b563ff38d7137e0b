// Package ndarray describes an array as MATLAB and NumPy store it, and decodes its elements in bulk.
//
// It imports nothing else of Inkling.
package ndarray

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Kind is NumPy's letter for a kind of element.
type Kind byte

// The kinds of element. A logical value is an unsigned byte.
const (
	Unsigned Kind = 'u'
	Signed   Kind = 'i'
	Float    Kind = 'f'
	Bytes    Kind = 'S' // text, padded with zeros
	Runes    Kind = 'U' // the same in UTF-32
)

// Element is how one value is stored.
type Element struct {
	Kind      Kind
	Size      int // in bytes
	BigEndian bool
}

// Array is a header, and the stream of elements that follows it.
type Array struct {
	Name        string
	Shape       Shape
	ColumnMajor bool // the first index varies fastest
	Element     Element
	Data        io.Reader
	// Other says what this is if it is no plain array, such as "a cell array". Only Name is then set.
	Other string
}

// Shape is the length of each dimension.
type Shape []int

// Count returns the number of elements. It stops at 2⁴⁰, so that a false header cannot overflow it.
func (s Shape) Count() int64 {
	count := 1.0
	for _, length := range s {
		count = min(count*float64(length), 1<<40)
	}
	return int64(count)
}

func (s Shape) String() string {
	lengths := make([]string, len(s))
	for i, length := range s {
		lengths[i] = strconv.Itoa(length)
	}
	return strings.Join(lengths, "×")
}

// IsText reports whether the elements are strings.
func (e Element) IsText() bool { return e.Kind == Bytes || e.Kind == Runes }

// Text decodes one string. It may overwrite raw.
func (e Element) Text(raw []byte) string {
	if e.Kind == Bytes {
		return strings.TrimRight(string(raw), "\x00")
	}
	points := make([]float64, len(raw)/4)
	Element{Unsigned, 4, e.BigEndian}.Numbers(points, raw)
	var text strings.Builder
	for _, point := range points {
		text.WriteRune(rune(min(point, math.MaxInt32)))
	}
	return strings.TrimRight(text.String(), "\x00")
}

// Numbers fills values from as many elements of raw, which it may overwrite.
func (e Element) Numbers(values []float64, raw []byte) {
	if e.BigEndian {
		for element := range slices.Chunk(raw, e.Size) {
			slices.Reverse(element)
		}
	}
	little := binary.LittleEndian
	switch {
	case e.Kind == Float && e.Size == 8:
		for i := range values {
			values[i] = math.Float64frombits(little.Uint64(raw[8*i:]))
		}
	case e.Kind == Float && e.Size == 4:
		for i := range values {
			values[i] = float64(math.Float32frombits(little.Uint32(raw[4*i:])))
		}
	case e.Kind == Float:
		for i := range values {
			values[i] = half(little.Uint16(raw[2*i:]))
		}
	case e.Size == 8:
		for i := range values {
			values[i] = float64(int64(little.Uint64(raw[8*i:])))
		}
	case e.Size == 4:
		for i := range values {
			values[i] = float64(int32(little.Uint32(raw[4*i:])))
		}
	case e.Size == 2:
		for i := range values {
			values[i] = float64(int16(little.Uint16(raw[2*i:])))
		}
	default:
		for i := range values {
			values[i] = float64(int8(raw[i]))
		}
	}
	if e.Kind == Unsigned {
		wrap := math.Ldexp(1, 8*e.Size)
		for i, value := range values {
			if value < 0 {
				values[i] = value + wrap
			}
		}
	}
}

// half decodes a float16: a sign, 5 bits of exponent and 10 of fraction.
func half(bits uint16) float64 {
	sign, magnitude := uint64(bits>>15)<<63, uint64(bits&0x7fff)<<42
	if bits&0x7c00 == 0x7c00 {
		return math.Float64frombits(sign | 0x7ff<<52 | magnitude) // infinite, or not a number
	}
	return math.Float64frombits(sign|magnitude) * 0x1p1008 // the two exponents' biases differ by 1008
}
