package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// Set is a list of labelled images of one size.
type Set struct {
	Name          string   // where the samples came from, for messages and model files
	Height, Width int      // of every image
	Classes       []string // class names
	Pixels        []byte   // samples × Height × Width; 0 is paper and 255 is ink
	Labels        []byte   // an index into Classes for each sample

	// Digits says that the images are known to be handwritten digits, as MNIST's are.
	// Labels cannot tell: those of Fashion-MNIST are 0 to 9 too.
	Digits bool
}

// Len returns the number of samples.
func (s *Set) Len() int { return len(s.Labels) }

// Labelled reports whether the samples have labels. If not, there are no Classes, and Labels are all 0.
func (s *Set) Labelled() bool { return len(s.Classes) > 0 }

// Counts returns the number of samples in each class.
func (s *Set) Counts() []int {
	var counts [MaxClasses]int
	for _, label := range s.Labels {
		counts[label]++
	}
	return slices.Clone(counts[:len(s.Classes)])
}

// Sample returns image i, which shares the set's memory, and its class index.
func (s *Set) Sample(i int) (pixels []byte, label int) {
	size := s.Height * s.Width
	return s.Pixels[i*size : (i+1)*size : (i+1)*size], int(s.Labels[i])
}

// Align returns the same samples with labels that index classes, so that a
// model with those classes can be scored on them: a file of sevens alone
// numbers its one class 0. It fails if the images are not height × width or
// a sample's class is not in the list. The pixels are shared.
func (s *Set) Align(height, width int, classes []string) (*Set, error) {
	if s.Height != height || s.Width != width {
		return nil, fmt.Errorf("%s has images of %d×%d pixels, but %d×%d are needed", s.Name, s.Height, s.Width, height, width)
	}
	if !s.Labelled() && len(classes) > 0 {
		return nil, fmt.Errorf("%s has no labels", s.Name)
	}
	if len(classes) > MaxClasses {
		return nil, errTooManyClasses
	}
	positions := make([]int, len(s.Classes))
	for i, class := range s.Classes {
		positions[i] = slices.Index(classes, class)
	}
	aligned := *s
	if !s.Labelled() {
		return &aligned, nil
	}
	aligned.Classes = slices.Clone(classes)
	aligned.Labels = make([]byte, s.Len())
	for i, label := range s.Labels {
		if positions[label] < 0 {
			return nil, fmt.Errorf("%s has the class %q, which is not among the classes trained on (%s)",
				s.Name, s.Classes[label], excerpt(strings.Join(classes, ", ")))
		}
		aligned.Labels[i] = byte(positions[label])
	}
	return &aligned, nil
}

// Join returns the samples of all sets, in order, matching classes by name.
// A single set is returned as it is.
func Join(sets ...*Set) (*Set, error) {
	if len(sets) == 0 {
		return nil, errNoSamples
	}
	if len(sets) == 1 {
		return sets[0], nil
	}
	joined := &Set{Height: sets[0].Height, Width: sets[0].Width}
	var names []string
	samples := 0
	for _, set := range sets {
		names = append(names, set.Name)
		joined.Classes = append(joined.Classes, set.Classes...)
		samples += set.Len()
		joined.Digits = joined.Digits || set.Digits
	}
	joined.Name = strings.Join(names, " + ")
	slices.SortFunc(joined.Classes, compareClasses)
	joined.Classes = slices.Compact(joined.Classes)
	if err := checkSize(samples, joined.Height, joined.Width); err != nil {
		return nil, fmt.Errorf("%s: %w", joined.Name, err)
	}
	joined.Pixels = make([]byte, 0, samples*joined.Height*joined.Width)
	for _, set := range sets {
		aligned, err := set.Align(joined.Height, joined.Width, joined.Classes)
		if err != nil {
			return nil, fmt.Errorf("cannot join %s: %w", joined.Name, err)
		}
		joined.Pixels = append(joined.Pixels, aligned.Pixels...)
		joined.Labels = append(joined.Labels, aligned.Labels...)
	}
	return joined, nil
}
