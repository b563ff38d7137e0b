package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// assemble turns the parts into a set, and a test set if their names tell one apart.
func (o *opening) assemble() (*Contents, error) {
	parts, err := o.pair()
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, errNoSamples
	}
	if label := o.correction(settingLabelColumn); label != "" && label != "none" &&
		!slices.ContainsFunc(parts, func(p *part) bool { return p.grid.extras > 0 }) {
		return nil, parts[0].grid.askLabel("the label cannot be in the %s column, as all %d columns are pixels", label, parts[0].grid.columns)
	}
	training, test := splitByRole(parts)
	contents := &Contents{}
	var transposed bool
	if contents.Set, transposed, err = o.joinParts(training, false); err != nil {
		return nil, err
	}
	if len(test) > 0 {
		if contents.Test, _, err = o.joinParts(test, transposed); err != nil {
			return nil, err
		}
	}
	if len(parts) == 1 && parts[0].file != "" {
		contents.Set.Name = parts[0].file
	}
	return contents, o.nameClasses(contents)
}

func splitByRole(parts []*part) (training, test []*part) {
	for _, role := range []partRole{testRole, validationRole} {
		training = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return roleOf(p.name) == role })
		if len(training) > 0 && len(training) < len(parts) {
			return training, slices.DeleteFunc(parts, func(p *part) bool { return roleOf(p.name) != role })
		}
	}
	return parts, nil
}

// joinParts makes one set. Pictures that do not show their orientation are taken to be
// transposed if likeTransposed. It reports whether all were transposed.
func (o *opening) joinParts(parts []*part, likeTransposed bool) (joined *Set, allTransposed bool, err error) {
	var sets []*Set
	allTransposed = true
	for _, p := range parts {
		set := p.set()
		o.report(p)
		allTransposed = o.makeUpright(set, p.grid, likeTransposed) && allTransposed
		if sets = append(sets, set); set.Labelled() != sets[0].Labelled() {
			return nil, false, fmt.Errorf("of %s and %s only one has labels, so they cannot be joined", sets[0].Name, set.Name)
		}
		o.breathe()
	}
	if joined, err = Join(sets...); err != nil || len(sets) == 1 {
		return joined, allTransposed, err
	}
	const named = 4
	if len(sets) > named {
		joined.Name = fmt.Sprintf("%s + %d more", sets[0].Name, len(sets)-1)
	}
	o.note("Joined in this order: %s.", strings.ReplaceAll(joined.Name, " + ", ", "))
	return joined, allTransposed, nil
}

func (p *part) set() *Set {
	set := &Set{Name: p.name, Height: p.grid.height, Width: p.grid.width, Pixels: p.grid.pixels}
	if p.labels == nil {
		set.Labels = make([]byte, p.grid.samples)
	} else {
		set.Classes, set.Labels = p.labels.sorted()
	}
	return set
}
