// Package sweep makes an experiment a value: one recipe key taken through some
// values, each on a few seeds. It lists and checks the runs and sums up their
// results; the page and the command line each train them in their own way.
//
// It may import nn, nn/recipe and internal/spreadsheet.
package sweep

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/inkling/inkling/nn/recipe"
)

// MaxRuns is the most runs that a sweep may have.
const MaxRuns = 500

// Sweep is a recipe with one key varied. Get one from [New] or [Classics].
type Sweep struct {
	Base    recipe.Recipe
	Given   []string // keys of Base that the user set, which are not adapted to the data
	Kept    []string // keys of Base that hold under another preset too, even if they are as its own preset has them
	Key     string
	Values  []string
	Repeats int // runs of each value, on successive seeds

	// OnTest has the test set plotted, to compare with published figures. No value is then called best.
	OnTest bool
	// HoldOut gives a validation set to runs that have none, so that they can be ranked.
	HoldOut bool
}

// New reads a list of values for a key. Commas or spaces separate them; so do
// semicolons or slashes, for values that have commas of their own.
func New(base recipe.Recipe, key, values string, repeats int) (Sweep, error) {
	s := Sweep{Base: base, Key: strings.ToLower(strings.TrimSpace(key)), Repeats: repeats, HoldOut: true}
	texts, err := split(s.Key, values)
	switch {
	case err != nil:
		return Sweep{}, err
	case len(texts) == 0:
		return Sweep{}, fmt.Errorf("there are no values of %s to try", s.Key)
	case repeats < 1 || repeats > MaxRuns:
		return Sweep{}, fmt.Errorf("repeats must be a whole number from 1 to %d, the limit of runs in a sweep", MaxRuns)
	case len(texts)*repeats > MaxRuns:
		return Sweep{}, fmt.Errorf("the sweep has %d runs, and the limit is %d", len(texts)*repeats, MaxRuns)
	case s.Key == "seed" && repeats > 1:
		return Sweep{}, errors.New("repeats change the seed, so a sweep of the seed takes just 1")
	}
	for _, text := range texts {
		r, err := base.With(s.Key, text)
		if err != nil {
			return Sweep{}, err
		}
		if slices.Contains(s.Values, r.Get(s.Key)) {
			return Sweep{}, fmt.Errorf("%s=%s is listed twice; use repeats to run it again", s.Key, r.Get(s.Key))
		}
		s.Values = append(s.Values, r.Get(s.Key))
	}
	return s, nil
}

func split(key, list string) ([]string, error) {
	if strings.ContainsAny(list, ";/") {
		parts := strings.FieldsFunc(list, func(r rune) bool { return r == ';' || r == '/' })
		return slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" }), nil
	}
	parts := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if lower := strings.ToLower(list); key == "layers" && len(parts) > 1 && (strings.Contains(lower, "conv") || strings.Contains(lower, "pool")) {
		return nil, errors.New("it is unclear where one network ends, so put a slash between them, as in conv5x8,pool/conv5x16,pool")
	}
	return parts, nil
}

// Runs lists the recipes, all repeats of one value and then of the next. It fails if any could not be trained.
func (s Sweep) Runs(data recipe.Shape) ([]recipe.Recipe, error) {
	const mostHeldOut = 10_000
	var runs []recipe.Recipe
	for _, value := range s.Values {
		r, err := s.at(value)
		if err != nil {
			return nil, err
		}
		r = r.For(data, append([]string{s.Key}, s.Given...)...)
		if s.HoldOut && !s.OnTest && r.Validation == 0 && s.Key != "validation" {
			r.Validation = max(1, min(data.Samples/6, mostHeldOut))
		}
		for range s.Repeats {
			runs = append(runs, r)
			r.Seed++
		}
		if err := runs[len(runs)-1].Check(data); err != nil { // the others differ only in having lower seeds
			return nil, err
		}
	}
	return runs, nil
}

// at returns the base with the key set. Another preset keeps the keys that the base had changed, and those in Kept.
func (s Sweep) at(value string) (recipe.Recipe, error) {
	values, err := recipe.SplitFragment(s.Base.Short())
	if err != nil {
		return recipe.Recipe{}, err
	}
	for _, key := range s.Kept {
		values[key] = s.Base.Get(key)
	}
	values[s.Key] = value
	return recipe.FromValues(values)
}

// Set names the samples whose score is plotted.
func (s Sweep) Set() string {
	if s.OnTest {
		return "test"
	}
	return "validation"
}

// AtOnce is how many of the runs may train side by side, for the sake of memory.
func AtOnce(runs []recipe.Recipe) int {
	if slices.ContainsFunc(runs, func(r recipe.Recipe) bool { return r.Get("method") == "svm" }) {
		return 1 // each keeps a large cache of kernel values
	}
	return 4
}
