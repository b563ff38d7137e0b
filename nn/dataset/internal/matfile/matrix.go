package matfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/inkling/inkling/nn/dataset/internal/ndarray"
)

// A matrix starts with flags, whose low byte is its class in MATLAB.
const (
	classCell    = 1
	classStruct  = 2
	classChar    = 4
	classSparse  = 5
	firstNumeric = 6
	lastNumeric  = 15
	classOpaque  = 17 // has no dimensions
	flagComplex  = 1 << 11
)

const maxName = 256

// numberTypes has the types of data element that hold numbers. They are independent of the
// class: MATLAB stores a matrix of doubles in the narrowest type that loses nothing.
var numberTypes = map[uint32]ndarray.Element{
	1: {Kind: ndarray.Signed, Size: 1}, 2: {Kind: ndarray.Unsigned, Size: 1},
	3: {Kind: ndarray.Signed, Size: 2}, 4: {Kind: ndarray.Unsigned, Size: 2},
	5: {Kind: ndarray.Signed, Size: 4}, 6: {Kind: ndarray.Unsigned, Size: 4},
	12: {Kind: ndarray.Signed, Size: 8}, 13: {Kind: ndarray.Unsigned, Size: 8},
	7: {Kind: ndarray.Float, Size: 4}, 9: {Kind: ndarray.Float, Size: 8},
}

// matrix visits a variable, or the field of that path.
func (w *walker) matrix(e *element, path string, depth int) error {
	if e.dataType != typeMatrix {
		return fmt.Errorf("the file is damaged: a data element of type %d stands where a variable should", e.dataType)
	}
	if w.seen++; w.seen > maxVariables {
		return fmt.Errorf("the file is over the limit of %d variables and fields", maxVariables)
	}
	if e.size == 0 {
		return nil // a field that was never set
	}
	flags, array, err := w.describe(e.body, path)
	if err != nil {
		return err
	}
	w.name = array.Name
	switch class := flags & 0xff; {
	case array.Name == "":
		return nil // MATLAB's own records of the objects in the file
	case class == classStruct && array.Shape.Count() == 1 && depth < maxDepth:
		return w.fields(e.body, array.Name, depth+1)
	case class >= firstNumeric && class <= lastNumeric && flags&flagComplex == 0:
		return w.numbers(e.body, array)
	default:
		return w.visit(&ndarray.Array{Name: array.Name, Other: otherClass(class)})
	}
}

func otherClass(class uint32) string {
	switch {
	case class == classCell:
		return "a cell array"
	case class == classStruct:
		return "an array of structs, or a struct nested too deep"
	case class == classChar:
		return "text"
	case class == classSparse:
		return "a sparse matrix; convert it with full() before saving"
	case class >= firstNumeric && class <= lastNumeric:
		return "complex numbers"
	}
	return "an object, such as a table; convert it with table2array() or double() before saving"
}

func (w *walker) describe(body *io.LimitedReader, path string) (uint32, *ndarray.Array, error) {
	stored, err := w.short(body, "flags of a variable", 8, 8)
	if err != nil {
		return 0, nil, err
	}
	flags, array := w.order.Uint32(stored), &ndarray.Array{ColumnMajor: true}
	if flags&0xff != classOpaque {
		if stored, err = w.short(body, "dimensions of a variable", 4, 4*32); err != nil {
			return 0, nil, err
		}
		for ; len(stored) >= 4; stored = stored[4:] {
			array.Shape = append(array.Shape, int(min(w.order.Uint32(stored), 1<<31-1)))
		}
	}
	stored, err = w.short(body, "name of a variable", 0, maxName)
	array.Name = path + printable(stored)
	return flags, array, err
}

func (w *walker) numbers(body *io.LimitedReader, array *ndarray.Array) error {
	values, err := w.next(body)
	if err != nil {
		return err
	}
	stored, known := numberTypes[values.dataType]
	if !known {
		return fmt.Errorf("the file is damaged: the values have the unknown type %d", values.dataType)
	}
	if array.Shape.Count()*int64(stored.Size) != int64(values.size) {
		return fmt.Errorf("the file is damaged: the header claims %s values, and %d are stored", array.Shape, values.size/uint32(stored.Size))
	}
	stored.BigEndian = w.order == binary.BigEndian
	array.Element, array.Data = stored, values.body
	return w.visit(array)
}

// fields visits a struct: the length of a name, all the names padded to it, and a matrix for each.
func (w *walker) fields(body *io.LimitedReader, path string, depth int) error {
	stored, err := w.short(body, "length of a field's name", 4, 4)
	if err != nil {
		return err
	}
	length := w.order.Uint32(stored)
	if length == 0 || length > maxName {
		return errors.New("the file is damaged: the names of the fields have no proper length")
	}
	names, err := w.short(body, "names of the fields", 0, length*maxVariables)
	if err != nil {
		return err
	}
	for name := range slices.Chunk(names, int(length)) {
		w.name = path + "." + printable(name)
		field, err := w.next(body)
		if err != nil {
			return err
		}
		if err := w.matrix(field, w.name, depth); err != nil {
			return err
		}
		if err := field.skip(); err != nil {
			return err
		}
	}
	return nil
}

// printable makes a stored name fit for a message.
func printable(name []byte) string {
	name, _, _ = bytes.Cut(name, []byte{0})
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, string(name))
}
