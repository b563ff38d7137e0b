package dataset

import (
	"errors"
	"io"
	"math"

	"github.com/inkling/inkling/nn/dataset/internal/matfile"
	"github.com/inkling/inkling/nn/dataset/internal/ndarray"
)

func readMATLAB(o *opening, in *input) error {
	const small, allSmall = 1 << 20, 32 << 20 // in bytes; enough for labels
	var arrays []*array
	held := int64(0)
	err := walkMATLAB(o, in, func(variable *ndarray.Array) error {
		a, index := &array{Array: *variable, source: in.name + "/" + variable.Name, matlab: true}, len(arrays)
		a.stream = func(use func(io.Reader) error) error { return streamVariable(o, in, index, use) }
		arrays = append(arrays, a)
		if err := o.checkArray(a); err != nil || a.Other != "" || a.storedSize() > small || held > allSmall {
			return err
		}
		held += a.storedSize()
		return a.hold()
	})
	if err != nil {
		return err
	}
	return o.readArrays(in.name, arrays)
}

var errEnough = errors.New("the rest is not needed")

// streamVariable walks on to the start of the next variable, which verifies a compressed one's checksum.
func streamVariable(o *opening, in *input, index int, use func(io.Reader) error) error {
	err := walkMATLAB(o, in, func(variable *ndarray.Array) error {
		switch index--; {
		case index >= 0:
			return nil
		case index == -1 && variable.Data != nil:
			return use(variable.Data)
		}
		return errEnough
	})
	if index < -1 {
		return nil
	}
	return err
}

func walkMATLAB(o *opening, in *input, visit func(*ndarray.Array) error) error {
	var file io.Reader
	if in.at != nil {
		content, err := in.at()
		if err != nil {
			return err
		}
		defer content.Close()
		file = io.NewSectionReader(content, 0, in.size)
	} else {
		stream, err := in.open()
		if err != nil {
			return err
		}
		defer stream.Close()
		file = o.metered(stream)
	}
	inflate := func(r io.Reader) (io.ReadCloser, error) {
		const startingCost = 1 << 14 // so that walking again and again past small variables has its limit too
		if err := o.countUnpacked(startingCost); err != nil {
			return nil, err
		}
		inflated, err := o.inflate("deflate", r)
		return closing{o.metered(inflated), []io.Closer{inflated}}, err
	}
	err := matfile.Walk(file, in.mostBytes(), inflate, visit)
	var placed *matfile.Error
	if errors.As(err, &placed) {
		return cutOffAt(placed.Place(), placed.Err)
	}
	return err
}

// mostBytes is a size that the content cannot exceed.
func (in *input) mostBytes() int64 {
	if in.exact {
		return in.size
	}
	return math.MaxInt64
}
