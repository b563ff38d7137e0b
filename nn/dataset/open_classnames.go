package dataset

import (
	"slices"
	"strings"
)

// nameClasses renames the classes as the user or a mapping file says, and reports their names.
func (o *opening) nameClasses(contents *Contents) error {
	sets := slices.DeleteFunc([]*Set{contents.Set, contents.Test}, func(s *Set) bool { return s == nil || !s.Labelled() })
	var stored []string
	for _, set := range sets {
		stored = append(stored, set.Classes...)
	}
	slices.SortFunc(stored, compareClasses)
	if stored = slices.Compact(stored); len(stored) == 0 {
		return nil
	}
	names, err := o.namesFor(stored)
	if err != nil {
		return err
	}
	for _, set := range sets {
		if err := set.rename(stored, names); err != nil {
			return err
		}
	}
	cells := make([]string, len(names))
	for i, name := range names {
		if cells[i] = name; strings.ContainsAny(name, `,"`) {
			cells[i] = classCell(name)
		}
	}
	if list := strings.Join(names, " "); list == "1 2 3 4 5 6 7 8 9 10" {
		o.note("The labels run from 1 to 10. If they stand for digits, look at the pictures to see which is 0, and correct the class names.")
	}
	o.find(contents.Set.Name, settingClassNames, strings.Join(cells, ","), "classes "+excerpt(strings.Join(names, ", ")))
	return nil
}

// namesFor returns a name for each stored label. The correction is a list in their order, or pairs such as 10=0.
func (o *opening) namesFor(stored []string) (names []string, err error) {
	mapping := o.mapping
	if correction := o.correction(settingClassNames); correction != "" {
		names = splitCells(nil, correction, ',')
		if mapping = pairsOf(names, stored); mapping == nil && len(names) != len(stored) {
			return nil, ask(settingClassNames, nil, "there are %d names for %d classes (%s); give one for each, or pairs such as %s=name",
				len(names), len(stored), excerpt(strings.Join(stored, ", ")), stored[0])
		}
	}
	if mapping != nil || names == nil {
		names = slices.Clone(stored)
	}
	for i, label := range stored {
		if name, found := mapping[label]; found {
			names[i] = name
		}
		if names[i], err = className(names[i]); err != nil {
			return nil, ask(settingClassNames, nil, "the new name of class %s: %w", label, err)
		}
		if slices.Contains(names[:i], names[i]) {
			return nil, ask(settingClassNames, nil, "two classes would be named %q", names[i])
		}
	}
	return names, nil
}

// pairsOf returns nil unless all cells have the form label=name, and one names a stored label.
func pairsOf(cells, stored []string) map[string]string {
	pairs, applies := map[string]string{}, false
	for _, cell := range cells {
		label, name, isPair := strings.Cut(cell, "=")
		label, err := className(label)
		if !isPair || err != nil {
			return nil
		}
		pairs[label], applies = name, applies || slices.Contains(stored, label)
	}
	if !applies {
		return nil
	}
	return pairs
}
