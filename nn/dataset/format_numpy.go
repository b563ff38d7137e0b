package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/inkling/inkling/nn/dataset/internal/npyfile"
)

func isNumPy(head []byte) bool { return bytes.HasPrefix(head, []byte(npyfile.Magic)) }

// readNumPy leaves the choice among the arrays of an .npz, which is a zip, until all are listed.
func readNumPy(o *opening, in *input) error {
	a := &array{source: in.name}
	a.stream = func(use func(io.Reader) error) error {
		return withNumPy(in, func(again *array) error {
			if err := use(again.Data); err != nil {
				return err
			}
			// A checksum is verified at the end of the stream.
			_, err := io.CopyN(io.Discard, again.Data, 1)
			if err == nil {
				return errors.New("the file is longer than its header says")
			} else if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		})
	}
	err := withNumPy(in, func(header *array) error {
		a.Array = header.Array
		if err := o.checkArray(a); err != nil || in.exact || a.Other != "" {
			return err
		}
		_, err := io.CopyN(io.Discard, a.Data, a.storedSize()) // the header is believed only once it has proved true
		return err
	})
	if err != nil {
		return err
	}
	a.Name = strings.TrimSuffix(path.Base(in.name), ".npy")
	if o.zipped != nil {
		if len(*o.zipped) == maxParts {
			return fmt.Errorf("the zip is %w of %d arrays", ErrLimit, maxParts)
		}
		*o.zipped = append(*o.zipped, a)
		return nil
	}
	return o.readArrays(in.name, []*array{a})
}

func withNumPy(in *input, use func(*array) error) error {
	stream, err := in.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	header, err := npyfile.Read(stream, in.mostBytes())
	if errors.Is(err, npyfile.ErrNoRoom) {
		return fmt.Errorf("%w: its header claims %s values, which do not fit in %d bytes", ErrCutOff, header.Shape, in.size)
	} else if err != nil {
		return err
	}
	header.Data = stream
	return use(&array{Array: *header})
}
