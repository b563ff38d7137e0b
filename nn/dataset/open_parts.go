package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// part is pictures, or labels, or both, from one file or array.
type part struct {
	name   string
	grid   *grid      // nil for labels alone
	labels *labelList // nil for pictures alone

	file       string // the outermost file, if there is one
	labelsFrom string // the part that gave the labels, if another did
	mayBeTitle bool   // the first label may be the column's name
}

// add keeps a part.
func (o *opening) add(p *part) error {
	if p.grid != nil {
		if err := o.checkRoom(p.grid.samples, p.grid.size); err != nil {
			return err
		}
		o.samples, o.pixels = o.samples+p.grid.samples, o.pixels+len(p.grid.pixels)
	}
	if len(o.parts) == maxParts {
		return fmt.Errorf("the data is %w of %d tables", ErrLimit, maxParts)
	}
	p.file, o.parts = o.file, append(o.parts, p)
	return nil
}

// checkRoom holds all parts together, with more samples of that size, to the limits of one data set.
func (o *opening) checkRoom(samples, size int) error {
	return checkAmount(o.samples+samples, int64(o.pixels)+int64(samples)*int64(size))
}

// pair gives each part of labels to its pictures, and returns the parts with pictures.
func (o *opening) pair() (pictures []*part, err error) {
	pictures = slices.DeleteFunc(slices.Clone(o.parts), func(p *part) bool { return p.grid == nil })
	var spare []*part
	for _, labels := range o.parts {
		if labels.grid != nil {
			continue
		}
		switch owners := ownersOf(labels, pictures); len(owners) {
		case 0:
			spare = append(spare, labels)
		case 1:
			labels.labels.codes = labels.labels.codes[labels.labels.len()-owners[0].grid.samples:]
			owners[0].labels, owners[0].labelsFrom = labels.labels, labels.name
		default:
			return nil, inFile(labels.name, fmt.Errorf("these labels suit both %s and %s; name each pair of files alike", owners[0].name, owners[1].name))
		}
	}
	for _, labels := range spare {
		if len(pictures) == 0 {
			return nil, inFile(labels.name, errors.New("this holds labels only; open it together with its pictures"))
		}
		for _, p := range pictures {
			if (p.labels == nil || p.file != labels.file) && (len(pictures) == 1 || roleOf(p.name) == roleOf(labels.name)) {
				return nil, inFile(p.name, fmt.Errorf("there are %d pictures, but %s has %d labels", p.grid.samples, labels.name, labels.labels.len()))
			}
		}
		o.note("%s was skipped, as no pictures go with its %d labels.", labels.name, labels.labels.len())
	}
	for _, p := range pictures {
		if p.labels != nil && p.labels.len() != p.grid.samples {
			return nil, inFile(p.name, fmt.Errorf("there are %d pictures but %d labels", p.grid.samples, p.labels.len()))
		}
	}
	return pictures, nil
}

// ownersOf returns the pictures that are as many as the labels, narrowed down by name.
func ownersOf(labels *part, pictures []*part) []*part {
	role, stem := roleOf(labels.name), stemOf(labels.name)
	owners := slices.DeleteFunc(slices.Clone(pictures), func(p *part) bool {
		surplus := labels.labels.len() - p.grid.samples
		clashes := role != noRole && roleOf(p.name) != noRole && roleOf(p.name) != role
		return p.labelsFrom != "" || p.grid.upright || clashes || surplus != 0 && (surplus != 1 || !labels.mayBeTitle)
	})
	for _, differs := range []func(*part) bool{
		func(p *part) bool { return stemOf(p.name) != stem },
		func(p *part) bool { return roleOf(p.name) != role },
		func(p *part) bool { return p.labels != nil },
	} {
		if fewer := slices.DeleteFunc(slices.Clone(owners), differs); len(fewer) > 0 {
			owners = fewer
		}
	}
	return owners
}

// nameWords splits a name into lower-case words and numbers: "testX_2.csv" has test, x, 2 and csv.
func nameWords(name string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range strings.NewReplacer("t10k", "test", "T10K", "test").Replace(name) {
		if unicode.IsUpper(r) && unicode.IsLower(previous) || unicode.IsDigit(r) != unicode.IsDigit(previous) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// stemOf is what the names of pictures and of their labels have in common.
func stemOf(name string) string {
	words := nameWords(strings.NewReplacer("idx1", "", "idx3", "").Replace(name))
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return isLabelName(word) || slices.Contains([]string{"x", "image", "images", "imgs", "data", "targets", "gz", "csv", "txt", "npy"}, word)
	}), " ")
}

type partRole int

const (
	noRole partRole = iota
	trainingRole
	testRole
	validationRole
)

// roleOf goes by the last word of a name that tells one.
func roleOf(name string) partRole {
	for _, word := range slices.Backward(nameWords(name)) {
		switch word = strings.TrimLeft(strings.TrimPrefix(word, "mnist"), "xy"); {
		case strings.HasPrefix(word, "train") || word == "tra":
			return trainingRole
		case strings.HasPrefix(word, "test") || word == "tes":
			return testRole
		case strings.HasPrefix(word, "valid") || word == "val":
			return validationRole
		}
	}
	return noRole
}
