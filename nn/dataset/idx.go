package dataset

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// An IDX file starts with two zeros, a type of value, a number of dimensions,
// and the size of each dimension.
const (
	idxBytes  = 0x08
	idxLabels = 1 // dimensions: samples
	idxImages = 3 // dimensions: samples, height, width
)

// ReadIDX reads a pair of IDX files, the form in which MNIST was published.
// Each may be gzipped. Errors are of type *FileError.
func ReadIDX(imagesName string, images io.Reader, labelsName string, labels io.Reader) (*Set, error) {
	values, err := readIDXLabels(labels)
	if err != nil {
		return nil, inFile(labelsName, err)
	}
	set, err := readIDXImages(imagesName, images, values)
	return set, inFile(imagesName, err)
}

func readIDXLabels(r io.Reader) ([]byte, error) {
	body, shape, err := openIDX(r, idxLabels)
	if err != nil {
		return nil, err
	}
	labels := make([]byte, shape[0])
	if _, err := io.ReadFull(body, labels); err != nil {
		return nil, err
	}
	return labels, checkIDXEnd(body)
}

func readIDXImages(name string, r io.Reader, labels []byte) (*Set, error) {
	body, shape, err := openIDX(r, idxImages)
	if err != nil {
		return nil, err
	}
	if shape[0] != len(labels) {
		return nil, fmt.Errorf("there are %d images but %d labels", shape[0], len(labels))
	}
	samples, err := newBuilder(shape[1], shape[2], shape[0])
	if err != nil {
		return nil, err
	}
	var digits [3]byte
	for _, label := range labels {
		if _, err := io.ReadFull(body, samples.image()); err != nil {
			return nil, err
		}
		if err := samples.add(strconv.AppendInt(digits[:0], int64(label), 10)); err != nil {
			return nil, err
		}
	}
	if err := checkIDXEnd(body); err != nil {
		return nil, err
	}
	return samples.finish(name)
}

// openIDX reads the header. Dimensions that the file lacks have size 1.
func openIDX(r io.Reader, dimensions int) (body io.Reader, shape [idxImages]int, err error) {
	source, err := open(r)
	if err != nil {
		return nil, shape, err
	}
	if err := checkIDXKind(source.head, dimensions); err != nil {
		return nil, shape, err
	}
	header := make([]uint32, 1+dimensions)
	if err := binary.Read(source, binary.BigEndian, header); err != nil {
		return nil, shape, err
	}
	shape = [...]int{1, 1, 1}
	for i, size := range header[1:] {
		if size == 0 {
			return nil, shape, errNoSamples
		}
		shape[i] = int(min(size, 1<<31-1))
	}
	return source, shape, checkSize(shape[0], shape[1], shape[2])
}

func isIDX(head []byte) bool {
	return len(head) >= 4 && head[0] == 0 && head[1] == 0 && head[2] >= idxBytes && head[2] <= 0x0e
}

func checkIDXKind(head []byte, dimensions int) error {
	switch {
	case !isIDX(head):
		return errors.New("this is not an IDX file")
	case head[2] != idxBytes:
		return fmt.Errorf("the IDX values are of type %#02x, and only unsigned bytes can be read", head[2])
	case head[3] == idxLabels && dimensions == idxImages:
		return errors.New("this IDX file holds labels, where images are needed")
	case head[3] == idxImages && dimensions == idxLabels:
		return errors.New("this IDX file holds images, where labels are needed")
	case int(head[3]) != dimensions:
		return fmt.Errorf("the IDX data has %d dimensions, where %d are needed", head[3], dimensions)
	}
	return nil
}

// checkIDXEnd reads to the end, which is also when gzip verifies its checksum.
func checkIDXEnd(body io.Reader) error {
	extra, err := io.Copy(io.Discard, io.LimitReader(body, 1))
	if extra > 0 {
		return errors.New("the file is longer than its header says")
	}
	return err
}
