package dataset

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// noArray, as the array of labels, leaves them to a column of the pictures, if there is one.
const noArray = "none"

// addPictures reads the chosen arrays, each with its labels.
func (s *arraySet) addPictures(chosen []*array) error {
	byClass := len(s.labels) == 0 && oneForEachClass(chosen) && s.correction(settingLabelArray) != noArray
	var labelNames []string
	for _, a := range chosen {
		l, err := s.chooseLayout(s.file, a, s.hasLabelsFor)
		if err != nil {
			return err
		}
		labels, err := s.chooseLabels(a, l)
		if err != nil {
			return err
		}
		p, err := s.readLayout(a, l)
		switch {
		case err != nil:
		case labels != nil:
			p.labels, err = labels.read()
			s.used[labels.array], labelNames = true, append(labelNames, labels.Name)
			if labels.classOf != nil {
				s.note("The labels of %s are one-hot: a class is named by the place of its 1, from 0.", labels.source)
			}
		case byClass:
			_, class := splitNumber(a.Name)
			p.labels = &labelList{}
			for i := 0; i < l.samples && err == nil; i++ {
				err = p.labels.addName(class)
			}
		}
		if err == nil {
			err = s.add(p)
		}
		if err != nil {
			return inFile(a.source, err)
		}
		s.used[a] = true
	}
	if byClass {
		s.note("%s has an array for each class, so a label is the number in its array's name.", s.file)
	}
	if len(s.all) > 1 {
		s.report(settingPixelArray, "pictures", namesOf(chosen), namesOf(s.pictures))
	}
	if len(s.labels) > 0 {
		choices := []string{}
		for _, l := range s.labels {
			choices = append(choices, l.Name)
		}
		s.report(settingLabelArray, "labels", labelNames, append(choices, noArray))
	}
	return nil
}

func (s *arraySet) report(setting, what string, chosen, choices []string) {
	value, words := strings.Join(chosen, ","), what+" in "+someOf(chosen)
	if len(chosen) == 0 {
		value, words = noArray, "no array of "+what
	}
	if !slices.Contains(choices, value) {
		choices = append([]string{value}, choices...)
	}
	s.find(s.file, setting, value, words, choices...)
}

// chooseLabels returns nil if the file has none for these pictures.
func (s *arraySet) chooseLabels(pictures *array, l arrayLayout) (*labelArray, error) {
	if s.correction(settingLabelArray) == noArray {
		return nil, nil
	}
	meant := func(a *array) bool { return s.named(settingLabelArray, a) || a.namedLikeLabels() }
	suits := func(a *array) bool {
		return a.role() == pictures.role() || a.role() == noRole || pictures.role() == noRole
	}
	corrected := slices.ContainsFunc(s.labels, func(c *labelArray) bool { return s.named(settingLabelArray, c.array) && suits(c.array) })
	// Beside a matrix with a column to spare, a vector of no telling name is more likely a list of writers.
	spareColumn := s.hasSpareColumn(l.table)
	fitting := slices.DeleteFunc(slices.Clone(s.labels), func(c *labelArray) bool {
		return c.samples != l.samples || !suits(c.array) || spareColumn && !meant(c.array) || corrected && !s.named(settingLabelArray, c.array)
	})
	top := best(fitting, func(c *labelArray) int {
		return weigh(!s.used[c.array], c.role() == pictures.role(), c.namedLikeLabels(), c.classOf == nil)
	})
	switch {
	case len(top) == 1:
		return top[0], nil
	case len(top) > 1:
		var rivals []*array
		for _, c := range top {
			rivals = append(rivals, c.array)
		}
		return nil, ask(settingLabelArray, append(namesOf(rivals), noArray), "several arrays could be the labels of %s: %s", pictures.Name, describeArrays(rivals))
	}
	for _, a := range s.all {
		expected := s.named(settingLabelArray, a) && suits(a) || a.namedLikeLabels() && a.role() == pictures.role() && !spareColumn
		if expected && !s.used[a] && !slices.Contains(s.pictures, a) {
			return nil, ask(settingLabelArray, []string{noArray},
				"%s holds %d pictures, but %s is not one label for each, as a vector or one-hot", pictures.Name, l.samples, a)
		}
	}
	return nil, nil
}

func (o *opening) hasSpareColumn(t table) bool {
	height, width, _ := o.pictureSize(t) // readTable reports any fault
	return t.columns > height*width
}

// readMapping takes the class names from EMNIST's rows of a label and the codes of its characters.
func (s *arraySet) readMapping(a *array) error {
	var values []float64
	if err := a.numbers(func(chunk []float64) error { values = append(values, chunk...); return nil }); err != nil {
		return err
	}
	rows, mapping := a.Shape[0], map[string]string{}
	for row := range rows {
		label, code := values[row], rune(values[rows+row])
		if !isWholeByte(label) || !unicode.IsGraphic(code) {
			return nil
		}
		mapping[strconv.Itoa(int(label))] = string(code)
	}
	s.mapping, s.used[a] = mapping, true
	return nil
}

func (a *array) isMapping() bool {
	return a.matlab && a.hasWord("mapping") && len(a.Shape) == 2 && a.Shape[0] <= MaxClasses && (a.Shape[1] == 2 || a.Shape[1] == 3)
}

// oneForEachClass reports whether the arrays are named like train0 to train9 and test0 to test9.
// NumPy's own arr_0, arr_1 and so on, and batches, are numbered for another reason.
func oneForEachClass(arrays []*array) bool {
	count := map[string]int{}
	for _, a := range arrays {
		stem, number := splitNumber(a.Name)
		if number == "" || a.hasWord("arr", "batch", "part", "fold", "w", "x") {
			return false
		}
		count[stem]++
	}
	for _, n := range count {
		if n < 2 {
			return false
		}
	}
	return len(count) > 0
}

// splitNumber parts a name from the number at its end.
func splitNumber(name string) (stem, number string) {
	stem = strings.TrimRight(name, "0123456789")
	return stem, name[len(stem):]
}

func (a *array) role() partRole { return roleOf(a.Name) }

// hasWord also finds the y of ytrain.
func (a *array) hasWord(wanted ...string) bool {
	words := nameWords(strings.NewReplacer("training", " ", "train", " ", "testing", " ", "test", " ", "valid", " ").Replace(path.Base(a.Name)))
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

func (a *array) namedLikeLabels() bool {
	return a.hasWord("y", "label", "labels", "lbl", "target", "targets", "gnd") && !a.hasWord("name", "names")
}

func (a *array) String() string {
	switch {
	case a.Other != "":
		return fmt.Sprintf("%s (%s)", excerpt(a.Name), a.Other)
	case len(a.Shape) == 0:
		return excerpt(a.Name) + " (one value)"
	}
	return fmt.Sprintf("%s (%s)", excerpt(a.Name), a.Shape)
}

func namesOf(arrays []*array) (names []string) {
	for _, a := range arrays {
		names = append(names, a.Name)
	}
	return names
}

func describeArrays(arrays []*array) string {
	var descriptions []string
	for _, a := range arrays {
		descriptions = append(descriptions, a.String())
	}
	return someOf(descriptions)
}
