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
