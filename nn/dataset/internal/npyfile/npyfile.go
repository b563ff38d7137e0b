// Package npyfile reads the header of NumPy's .npy format. It is written here because the
// readers at hand allocate whatever a header claims, and hold an array whole.
//
// It may import ndarray.
package npyfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/dataset/internal/ndarray"
)

// Magic starts every .npy file.
const Magic = "\x93NUMPY"

// ErrNoRoom comes with the header of an array that is larger than its file.
var ErrNoRoom = errors.New("the header claims more than the file holds")

const maxHeader = 1 << 16

// The header is a Python dictionary with three keys. Python 2 wrote an L after a length.
const (
	typeKey  = `['"]descr['"]\s*:\s*(?:\[|['"]([<>|=]?)([a-zA-Z])(\d*))`
	orderKey = `['"]fortran_order['"]\s*:\s*(True|False)`
	shapeKey = `['"]shape['"]\s*:\s*\(\s*((?:\d+L?\s*(?:,\s*)?)*)\)`
)

// Read reads the header of a file of that size, and leaves the elements in the array's Data.
func Read(r io.Reader, size int64) (*ndarray.Array, error) {
	file := &io.LimitedReader{R: r, N: size}
	header, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	find := func(key string) []string { return regexp.MustCompile(key).FindStringSubmatch(header) }
	element, order, shape := find(typeKey), find(orderKey), find(shapeKey)
	if element == nil || order == nil || shape == nil {
		return nil, errors.New("the NumPy header is damaged: it must give descr, fortran_order and shape")
	}
	array := &ndarray.Array{ColumnMajor: order[1] == "True", Data: file}
	if array.Element, array.Other = parseElement(element[1], element[2], element[3]); array.Other != "" {
		return array, nil
	}
	for _, digits := range strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits) // too many digits give the largest int, for which there is no room
		array.Shape = append(array.Shape, n)
	}
	if array.Shape.Count() > file.N/int64(array.Element.Size) {
		return array, ErrNoRoom
	}
	return array, nil
}

func readHeader(file io.Reader) (string, error) {
	var start [len(Magic) + 2]byte
	if _, err := io.ReadFull(file, start[:]); err != nil {
		return "", err
	}
	version := start[len(Magic)]
	if !strings.HasPrefix(string(start[:]), Magic) || version < 1 || version > 3 {
		return "", errors.New("this is not a NumPy file of version 1, 2 or 3")
	}
	var stored [4]byte
	if _, err := io.ReadFull(file, stored[:2*min(version, 2)]); err != nil {
		return "", err
	}
	size := binary.LittleEndian.Uint32(stored[:])
	if size > maxHeader {
		return "", fmt.Errorf("the NumPy header is damaged: it claims to be %d bytes long", size)
	}
	header := make([]byte, size)
	_, err := io.ReadFull(file, header)
	return string(header), err
}

func parseElement(order, letter, digits string) (element ndarray.Element, other string) {
	const longestText = 1 << 10
	size, _ := strconv.Atoi(digits) // no digits give 0, which no type has
	word := size == 2 || size == 4 || size == 8
	switch {
	case letter == "":
		return element, "an array of records; save its fields as arrays of their own"
	case letter == "O":
		return element, "pickled Python objects, which only Python can read; convert them with astype(int) or astype(str) before saving"
	case letter == "b" && size == 1:
		letter = "u"
	case letter == "U" && size > 0 && size <= longestText:
		size *= 4
	case letter == "S" && size > 0 && size <= longestText, letter == "f" && word, (letter == "u" || letter == "i") && (word || size == 1):
	default:
		return element, fmt.Sprintf("of NumPy's type %s%.9s, which is neither real numbers nor short text", letter, digits)
	}
	return ndarray.Element{Kind: ndarray.Kind(letter[0]), Size: size, BigEndian: order == ">"}, ""
}
