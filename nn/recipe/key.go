package recipe

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn"
)

// Key is one setting of a recipe.
type Key struct {
	Name    string
	Group   string // the heading that it belongs under in a form
	Help    string // a plain sentence
	Accepts string // its values, in words
	Choices []string
	Numeric bool

	plain   string                                  // its value in the preset plain
	apply   func(*Recipe, *nn.Config, *nn.Training) // nil if other code reads its field
	usedBy  func(*Recipe) bool                      // nil if it always has an effect
	choices func() []string                         // a function, as a program may register more
	get     func(*Recipe) any
	set     func(*Recipe, string) error
}

// Keys lists the settings, "preset" first.
func Keys() []Key {
	all := slices.Clone(keys)
	for i, k := range all {
		if k.choices != nil {
			all[i].Choices = k.choices()
			all[i].Accepts = oneOf(all[i].Choices)
		}
	}
	return all
}

func findKey(name string) (*Key, bool) {
	for i := range keys {
		if keys[i].Name == name {
			return &keys[i], true
		}
	}
	return nil, false
}

// KeyNames lists the names of the settings, in the order of [Keys].
func KeyNames() []string {
	names := make([]string, len(keys))
	for i := range keys {
		names[i] = keys[i].Name
	}
	return names
}

func oneOf(words []string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

func fixed(words ...string) func() []string { return func() []string { return slices.Clone(words) } }

// newKey ties a key to its field, and to the function that reads its text.
func newKey[T any](k Key, field func(*Recipe) *T, parse func(string) (T, error)) Key {
	k.get = func(r *Recipe) any { return *field(r) }
	k.set = func(r *Recipe, text string) (err error) {
		*field(r), err = parse(text)
		return err
	}
	return k
}

func choice(name string, choices func() []string, field func(*Recipe) *string, help string) Key {
	return newKey(Key{Name: name, Help: help, choices: choices}, field, func(text string) (string, error) {
		if !slices.Contains(choices(), text) {
			return "", fmt.Errorf("it must be %s", oneOf(choices()))
		}
		return text, nil
	})
}

func flag(name string, field func(*Recipe) *bool, help string) Key {
	return newKey(Key{Name: name, Help: help, choices: fixed("true", "false")}, field, func(text string) (bool, error) {
		switch text {
		case "true", "yes", "on", "1":
			return true, nil
		case "false", "no", "off", "0":
			return false, nil
		}
		return false, errors.New("it must be true or false")
	})
}

func number[T int | uint64 | float64](name string, low, high T, field func(*Recipe) *T, help string) Key {
	kind := "a whole number"
	if _, ok := any(low).(float64); ok {
		kind = "a number"
	}
	plain := func(x T) string { return strconv.FormatFloat(float64(x), 'f', -1, 64) }
	accepts := fmt.Sprintf("%s from %s to %s", kind, plain(low), plain(high))
	return newKey(Key{Name: name, Help: help, Accepts: accepts, Numeric: true}, field, func(text string) (T, error) {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || !(x >= float64(low) && x <= float64(high)) || float64(T(x)) != x {
			return 0, fmt.Errorf("it must be %s", accepts)
		}
		return T(x + 0), nil // adding zero turns −0 into 0
	})
}

// text is a key whose value has a grammar of its own. Tidy checks it, and returns its usual spelling.
func text(name, accepts string, tidy func(string) (string, error), field func(*Recipe) *string, help string) Key {
	return newKey(Key{Name: name, Help: help, Accepts: accepts}, field, tidy)
}

func group(name string, members ...Key) []Key {
	for i := range members {
		members[i].Group = name
	}
	return members
}

// addKeysBefore puts keys into the table, before another key and in its group.
func addKeysBefore(next string, added ...Key) {
	at := slices.Index(KeyNames(), next)
	keys = slices.Insert(keys, at, group(keys[at].Group, added...)...)
}

// neutral gives a key its value in the preset plain. Links and model files from
// before the key get that value too, so it must leave a run as it was without the key.
func (k Key) neutral(value string) Key {
	k.plain = value
	return k
}

// does says how a key changes the network, or its training.
func (k Key) does(apply func(*Recipe, *nn.Config, *nn.Training)) Key {
	k.apply = apply
	return k
}

// when marks keys as having an effect only in some recipes.
func when(used func(*Recipe) bool, members ...Key) []Key {
	for i := range members {
		if also := members[i].usedBy; also != nil {
			members[i].usedBy = func(r *Recipe) bool { return used(r) && also(r) }
		} else {
			members[i].usedBy = used
		}
	}
	return members
}

func (k Key) when(used func(*Recipe) bool) Key { return when(used, k)[0] }

// Uses reports whether a key has any effect in this recipe.
func (r Recipe) Uses(key string) bool {
	k, ok := findKey(key)
	return ok && (k.usedBy == nil || k.usedBy(&r))
}
