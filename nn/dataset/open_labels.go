package dataset

import (
	"slices"
	"strconv"
)

// labelList collects one label a sample. The zero value is empty.
type labelList struct {
	codes []byte          // for each sample, an index into names
	names []string        // in order of appearance
	known map[string]byte // the code of each name
	small [256]uint16     // for the usual numbers, the code plus one
}

func (l *labelList) len() int { return len(l.codes) }

func (l *labelList) addNumber(number float64) error {
	small := byte(int(number))
	isSmall := float64(small) == number
	if isSmall && l.small[small] != 0 {
		return l.addCode(byte(l.small[small] - 1))
	}
	err := l.addName(strconv.FormatFloat(number, 'g', -1, 64))
	if isSmall && err == nil {
		l.small[small] = uint16(l.codes[l.len()-1]) + 1
	}
	return err
}

func (l *labelList) addName(label string) error {
	if code, found := l.known[label]; found {
		return l.addCode(code)
	}
	name, err := className(label)
	if err != nil {
		return err
	}
	if code, found := l.known[name]; found {
		return l.addCode(code)
	}
	if len(l.names) == MaxClasses {
		return errTooManyClasses
	}
	for _, other := range l.names {
		if err := checkSameKind(name, other); err != nil {
			return err
		}
	}
	if l.known == nil {
		l.known = map[string]byte{}
	}
	l.known[name], l.names = byte(len(l.names)), append(l.names, name)
	return l.addCode(l.known[name])
}

func (l *labelList) addCode(code byte) error {
	if l.len() == MaxSamples {
		return errTooManySamples
	}
	l.codes = append(l.codes, code)
	return nil
}

// sorted returns the classes in order, whatever order they came in, and labels that index them.
func (l *labelList) sorted() (classes []string, labels []byte) {
	var used [MaxClasses]bool
	for _, code := range l.codes {
		used[code] = true
	}
	for code, name := range l.names {
		if used[code] {
			classes = append(classes, name)
		}
	}
	slices.SortFunc(classes, compareClasses)
	var places [MaxClasses]byte
	for code, name := range l.names {
		places[code] = byte(slices.Index(classes, name))
	}
	labels = make([]byte, l.len())
	for i, code := range l.codes {
		labels[i] = places[code]
	}
	return classes, labels
}
