package dataset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// arraySet is the arrays of one MATLAB or NumPy file, sorted by what they could be.
type arraySet struct {
	*opening
	file     string
	all      []*array
	pictures []*array
	labels   []*labelArray
	used     map[*array]bool
}

// readArrays chooses the pictures and their labels among a file's arrays, and reads those.
func (o *opening) readArrays(file string, arrays []*array) error {
	s := &arraySet{opening: o, file: file, all: arrays, used: map[*array]bool{}}
	if err := s.sort(); err != nil {
		return err
	}
	pictures, err := s.choosePictures()
	if err != nil {
		return err
	}
	if len(pictures) == 0 {
		err = s.addLabelsAlone()
	} else {
		err = s.addPictures(pictures)
	}
	if err != nil {
		return err
	}
	if unused := slices.DeleteFunc(slices.Clone(arrays), func(a *array) bool { return s.used[a] }); len(unused) > 0 {
		o.note("Not used in %s: %s.", file, describeArrays(unused))
	}
	return nil
}

func (s *arraySet) sort() error {
	for _, a := range s.all {
		s.arrayNames = append(s.arrayNames, a.Name)
		if a.Other != "" || a.Shape.Count() == 0 {
			continue
		}
		if a.isMapping() {
			if err := s.readMapping(a); err != nil {
				return err
			}
			continue
		}
		labels, err := a.asLabels()
		switch {
		case err != nil:
			return inFile(a.source, err)
		case labels != nil && !s.named(settingPixelArray, a):
			s.labels = append(s.labels, labels)
		case s.couldBePictures(a):
			s.pictures = append(s.pictures, a)
		case s.named(settingPixelArray, a):
			return ask(settingSize, nil, "%s cannot be square pictures", a)
		case s.named(settingLabelArray, a):
			return fmt.Errorf("%s cannot be labels, which are a vector or one-hot", a)
		}
	}
	return nil
}

// couldBePictures lets only a shape like MNIST's outweigh a name like "labels".
func (o *opening) couldBePictures(a *array) bool {
	return slices.ContainsFunc(o.layouts(a), func(l arrayLayout) bool {
		return !a.namedLikeLabels() || o.named(settingPixelArray, a) || l.columns >= 28*28 && l.likelihood > 1
	})
}

// named reports whether a correction, which is a list with commas, names the array.
func (o *opening) named(setting string, a *array) bool {
	return slices.Contains(listOf(o.correction(setting)), a.Name)
}

func listOf(correction string) []string {
	names := strings.FieldsFunc(correction, func(r rune) bool { return r == ',' })
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

// checkArrayNames refuses a correction that names an array which no file has.
func (o *opening) checkArrayNames() error {
	for _, setting := range []string{settingPixelArray, settingLabelArray} {
		for _, name := range listOf(o.correction(setting)) {
			if name != noArray && !slices.Contains(o.arrayNames, name) {
				return ask(setting, o.arrayNames, "there is no array %q among %s", excerpt(name), someOf(o.arrayNames))
			}
		}
	}
	return nil
}

// choosePictures returns one array for each of training, validation and test, or one for each class.
func (s *arraySet) choosePictures() (chosen []*array, err error) {
	for _, a := range s.pictures {
		if s.named(settingPixelArray, a) {
			chosen = append(chosen, a)
		}
	}
	if chosen != nil {
		return chosen, nil
	}
	if len(s.labels) == 0 && oneForEachClass(s.pictures) {
		return s.pictures, nil
	}
	byRole := map[partRole][]*array{}
	for _, a := range s.pictures {
		byRole[a.role()] = append(byRole[a.role()], a)
	}
	if byRole[trainingRole] != nil {
		delete(byRole, noRole) // such as weights, or a mean picture
	}
	for _, role := range slices.Sorted(maps.Keys(byRole)) {
		top := best(byRole[role], s.likenessToPictures)
		if len(top) == 2 && top[0].Shape.Count() == top[1].Shape.Count() {
			// scikit-learn has the same values flat and as pictures.
			top = best(top, func(a *array) int { return len(a.dimensions()) })
		}
		if len(top) > 1 {
			return nil, ask(settingPixelArray, namesOf(s.pictures), "several arrays could be the pictures: %s", describeArrays(top))
		}
		chosen = append(chosen, top[0])
	}
	return chosen, nil
}

func (s *arraySet) likenessToPictures(a *array) int {
	return weigh(
		slices.ContainsFunc(s.layouts(a), func(l arrayLayout) bool { return s.hasLabelsFor(l.samples) }),
		a.hasWord("x", "data", "image", "images", "img", "imgs", "pixels", "inputs", "input", "fea", "features", "digits", "samples"))
}

// weigh makes a score in which each reason counts for more than all later ones.
func weigh(reasons ...bool) (score int) {
	for _, holds := range reasons {
		if score *= 2; holds {
			score++
		}
	}
	return score
}

func (s *arraySet) hasLabelsFor(samples int) bool {
	return slices.ContainsFunc(s.labels, func(l *labelArray) bool { return l.samples == samples })
}

func (s *arraySet) addLabelsAlone() error {
	chosen := best(s.labels, func(l *labelArray) int { return weigh(s.named(settingLabelArray, l.array), l.namedLikeLabels()) })
	unreadPictures := slices.ContainsFunc(s.all, func(a *array) bool {
		return len(s.all) > 1 && (a.Other != "" && !strings.HasPrefix(a.Other, "text") || len(a.dimensions()) > 1) &&
			!slices.ContainsFunc(s.labels, func(l *labelArray) bool { return l.array == a })
	})
	switch {
	case len(s.all) == 0:
		return errNoSamples
	case len(chosen) == 0 || unreadPictures:
		err := errors.New("no array holds square pictures; there is " + describeArrays(s.all))
		if slices.ContainsFunc(s.all, func(a *array) bool { return len(a.dimensions()) == 2 }) {
			return ask(settingSize, nil, "%w", err)
		}
		return err
	}
	for _, l := range chosen {
		list, err := l.read()
		if err != nil {
			return err
		}
		s.used[l.array] = true
		if err := s.add(&part{name: l.source, labels: list}); err != nil {
			return err
		}
	}
	return nil
}
