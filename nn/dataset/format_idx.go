package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// An IDX file starts with two zeros, a type of value, a number of dimensions,
// and the size of each dimension. It is the form in which MNIST was published.
const idxBytes = 0x08

var idxFormat = format{"IDX", isIDX, readIDX}

func isIDX(head []byte) bool {
	return len(head) >= 4 && head[0] == 0 && head[1] == 0 && head[2] >= idxBytes && head[2] <= 0x0e
}

func readIDX(o *opening, in *input) error {
	dimensions := int(in.head[3])
	switch {
	case in.head[2] != idxBytes:
		return fmt.Errorf("the IDX values are of type %#02x, and only unsigned bytes can be read", in.head[2])
	case dimensions < 1 || dimensions > 3:
		return fmt.Errorf("the IDX data has %d dimensions, where labels have 1 and pictures have 3", dimensions)
	case len(in.head) < 4+4*dimensions:
		return ErrCutOff
	}
	shape := [...]int{1, 1, 1}
	for i := range dimensions {
		if shape[i] = int(min(binary.BigEndian.Uint32(in.head[4+4*i:]), 1<<31-1)); shape[i] == 0 {
			return errNoSamples
		}
	}
	t := table{name: in.name, samples: shape[0], columns: shape[1]}
	if dimensions == 3 {
		t.height, t.width = shape[1], shape[2]
	}
	if err := checkSize(t.samples, t.height, t.width); err != nil {
		return err
	}
	if dimensions == 3 {
		t.columns = t.height * t.width
	}
	body := idxBody{in, int64(4 + 4*dimensions), int64(t.samples) * int64(t.columns)}
	if dimensions == 1 {
		return o.readIDXLabels(body)
	}
	if err := o.checkRoom(t.samples, t.columns); err != nil {
		return err
	}
	if err := body.checkClaim(o.trustedBytes()); err != nil {
		return err
	}
	t.feed = func(g *grid) error { return body.read(g.putBytes) }
	return o.addTable(t)
}

func (o *opening) readIDXLabels(body idxBody) error {
	labels := &labelList{}
	err := body.read(func(values []byte) error {
		for _, value := range values {
			if err := labels.addNumber(float64(value)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return o.add(&part{name: body.in.name, labels: labels})
}

type idxBody struct {
	in          *input
	start, size int64
}

// checkClaim makes sure of a large body before memory is taken for it.
func (b idxBody) checkClaim(trusted int64) error {
	switch {
	case b.in.exact && b.in.size < b.start+b.size:
		return fmt.Errorf("%w: it has %d of the %d bytes that its header promises", ErrCutOff, b.in.size, b.start+b.size)
	case !b.in.exact && b.size > trusted:
		return b.read(func([]byte) error { return nil })
	}
	return nil
}

// read passes the values on in chunks. It reads to the end, which is also when gzip verifies its checksum.
func (b idxBody) read(use func([]byte) error) error {
	stream, err := b.in.open()
	if err != nil {
		return err
	}
	defer stream.Close()
	if _, err := io.CopyN(io.Discard, stream, b.start); err != nil {
		return err
	}
	buffer := make([]byte, min(b.size, 1<<18))
	for left := b.size; left > 0; left -= int64(len(buffer)) {
		chunk := buffer[:min(left, int64(len(buffer)))]
		if _, err := io.ReadFull(stream, chunk); err != nil {
			return err
		}
		if err := use(chunk); err != nil {
			return err
		}
	}
	extra, err := io.Copy(io.Discard, io.LimitReader(stream, 1))
	if extra > 0 {
		return errors.New("the file is longer than its header says")
	}
	return err
}
