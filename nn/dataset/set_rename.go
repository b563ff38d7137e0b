package dataset

import (
	"fmt"
	"slices"
)

// Renamed returns the set with a new name for each class, as the setting class-names
// would have read it. The pixels are shared.
func (s *Set) Renamed(names []string) (*Set, error) {
	if slices.Equal(names, s.Classes) {
		return s, nil
	}
	if len(names) != len(s.Classes) {
		return nil, fmt.Errorf("%s has %d classes, but there are %d names", s.Name, len(s.Classes), len(names))
	}
	spelt := make([]string, len(s.Classes))
	for i, class := range s.Classes {
		var err error
		if spelt[i], err = className(names[i]); err != nil {
			return nil, fmt.Errorf("%s: the new name of class %s: %w", s.Name, class, err)
		}
		if slices.Contains(spelt[:i], spelt[i]) {
			return nil, fmt.Errorf("%s: two classes would be named %q", s.Name, spelt[i])
		}
	}
	renamed := *s
	renamed.Classes = slices.Clone(s.Classes)
	return &renamed, renamed.rename(s.Classes, spelt)
}

// rename keeps the order of the classes, unless the new names are numbers, which have their own.
func (s *Set) rename(stored, names []string) error {
	for i, class := range s.Classes {
		s.Classes[i] = names[slices.Index(stored, class)]
	}
	if slices.ContainsFunc(s.Classes, func(class string) bool { return classRank(class) == nameRank }) {
		return nil
	}
	ordered, err := s.Align(s.Height, s.Width, slices.SortedFunc(slices.Values(s.Classes), compareClasses))
	if err == nil {
		*s = *ordered
	}
	return err
}
