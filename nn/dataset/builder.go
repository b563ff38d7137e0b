package dataset

import (
	"bytes"
	"maps"
	"slices"
)

// builder collects samples whose number may be unknown. It grows by blocks,
// since regrowing one slice leaves garbage that wasm never gives back.
type builder struct {
	height, width int
	full          [][]byte
	block         []byte // the block being filled
	labels        []byte
	classes       map[string]byte // class name to its number in order of appearance
}

// newBuilder makes room for the expected number of samples, which may be 0.
func newBuilder(height, width, expected int) (*builder, error) {
	if err := checkSize(expected, height, width); err != nil {
		return nil, err
	}
	return &builder{
		height: height, width: width, classes: map[string]byte{},
		block: make([]byte, 0, expected*height*width), labels: make([]byte, 0, expected),
	}, nil
}

// image returns the next sample's pixels, initially zero, for the caller to fill.
func (b *builder) image() []byte {
	size := b.height * b.width
	if len(b.block) == cap(b.block) {
		b.full = append(b.full, b.block)
		b.block = make([]byte, 0, size*min(len(b.labels)+1, (1<<20)/size))
	}
	return b.block[len(b.block) : len(b.block)+size]
}

// add keeps the image as a sample with that label.
func (b *builder) add(label []byte) error {
	if err := checkSize(len(b.labels)+1, b.height, b.width); err != nil {
		return err
	}
	class, known := b.classes[string(label)]
	if !known {
		name, err := className(string(label))
		if err != nil {
			return err
		}
		if class, known = b.classes[name]; !known {
			if len(b.classes) == MaxClasses {
				return errTooManyClasses
			}
			for _, other := range slices.Sorted(maps.Keys(b.classes)) {
				if err := checkSameKind(name, other); err != nil {
					return err
				}
			}
			class = byte(len(b.classes))
			b.classes[name] = class
		}
	}
	b.labels = append(b.labels, class)
	b.block = b.block[:len(b.block)+b.height*b.width]
	return nil
}

// finish returns the set with its classes sorted, whatever order they came in.
func (b *builder) finish(name string) (*Set, error) {
	if len(b.labels) == 0 {
		return nil, errNoSamples
	}
	set := &Set{
		Name: name, Height: b.height, Width: b.width, Pixels: b.block, Labels: b.labels,
		Classes: slices.SortedFunc(maps.Keys(b.classes), compareClasses),
	}
	if len(b.full) == 1 && len(b.block) == 0 {
		set.Pixels = b.full[0] // the number of samples was known, so there is nothing to join
	} else if len(b.full) > 0 {
		set.Pixels = bytes.Join(append(b.full, b.block), nil)
	}
	var sorted [MaxClasses]byte
	for i, class := range set.Classes {
		sorted[b.classes[class]] = byte(i)
	}
	for i, label := range set.Labels {
		set.Labels[i] = sorted[label]
	}
	return set, nil
}
