package link

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// Why a shared link is refused. Like all errors here, they speak of the link as "it".
var (
	ErrCutShort = errors.New("it was cut short on its way, so ask for the whole link")
	ErrNewer    = errors.New("it comes from a newer Inkling, so reload or update this one")
)

// Parse reads a fragment, with or without the #.
func Parse(fragment string) (Link, error) {
	fragment = strings.TrimPrefix(fragment, "#")
	if err := fits(fragment); err != nil {
		return Link{}, err
	}
	text := unwrap(fragment)
	l, err := parse(text)
	if err == nil {
		l.Mended = text != fragment
		return l, nil
	}
	for _, repair := range repairs(text) {
		if l, stillBad := parse(repair); stillBad == nil {
			l.Mended = true
			return l, nil
		}
	}
	return Link{}, err
}

func parse(text string) (Link, error) {
	// Nothing but its first pair is known of a newer format.
	first, _, _ := strings.Cut(text, "&")
	if number, ok := strings.CutPrefix(first, formatKey+"="); ok {
		if format, _ := strconv.Atoi(number); format > Format {
			return Link{}, ErrNewer
		}
	}
	values, err := recipe.SplitFragment(text)
	if err != nil {
		return Link{}, err
	}
	if _, shared := values[formatKey]; shared {
		return parseShared(values)
	}
	if err := onlyRecipeKeys(values); err != nil {
		return Link{}, err
	}
	r, err := recipe.FromValues(values)
	return Link{Recipe: r, Given: slices.Sorted(maps.Keys(values))}, err
}

func onlyRecipeKeys(values map[string]string) error {
	if unknown := without(slices.Sorted(maps.Keys(values)), AllKeys()); len(unknown) > 0 {
		return &recipe.KeyError{Key: unknown[0], Value: values[unknown[0]], Problem: "this Inkling has no such key"}
	}
	return nil
}

func parseShared(values map[string]string) (l Link, err error) {
	take := func(key string) string {
		defer delete(values, key)
		return values[key]
	}
	format, checked := take(formatKey), take(checkKey)
	switch {
	case len(checked) < sumDigits:
		return Link{}, ErrCutShort
	case len(checked) > sumDigits || !isHex(checked):
		return Link{}, &recipe.KeyError{Key: checkKey, Value: checked, Problem: "the end of the link is damaged"}
	case format != strconv.Itoa(Format):
		return Link{}, &recipe.KeyError{Key: formatKey, Value: format, Problem: "there is no such format"}
	}
	l = Link{
		Shared: true, Given: without(AllKeys(), strings.Split(take(adaptKey), ",")),
		Build: take(buildKey), Data: Data{shortName(take(dataKey)), take(dataSumKey)},
	}
	fingerprint, score, drawing := take(fingerprintKey), take(scoreKey), take(drawingKey)
	vary, list, repeats, plot := take(varyKey), take(valuesKey), take(repeatsKey), take(plotKey)
	if l.Recipe, err = spelledOut(values); err != nil {
		return Link{}, err
	}
	if l.Edited = checked != check(values); !l.Edited {
		if l.Result, err = parseResult(fingerprint, score); err != nil {
			return Link{}, err
		}
	}
	if vary != "" {
		count, _ := strconv.Atoi(repeats) // 0 is refused, with the range
		plan, err := sweep.New(l.Recipe, vary, list+"/", count)
		if err != nil {
			return Link{}, err
		}
		plan.Given, plan.OnTest = l.Given, plot == "test" && plan.IsClassic()
		l.Sweep = &plan
	}
	l.Drawing, err = decodeDrawing(drawing)
	return l, err
}

func spelledOut(values map[string]string) (recipe.Recipe, error) {
	if err := onlyRecipeKeys(values); err != nil {
		return recipe.Recipe{}, err
	}
	return recipe.SpelledOut(values)
}

func parseResult(fingerprint, score string) (Result, error) {
	const mostDigits = 64
	result := Result{Fingerprint: fingerprint}
	if len(fingerprint) > mostDigits || !isHex(fingerprint) {
		return Result{}, &recipe.KeyError{Key: fingerprintKey, Value: fingerprint, Problem: "it must be hexadecimal"}
	}
	if score == "" {
		return result, nil
	}
	correct, samples, _ := strings.Cut(score, "/")
	var err error
	result.Correct, err = strconv.Atoi(correct)
	result.Samples, _ = strconv.Atoi(samples) // 0 is refused
	if err != nil || result.Correct < 0 || result.Samples < max(result.Correct, 1) {
		return Result{}, &recipe.KeyError{Key: scoreKey, Value: score, Problem: "it must be a count such as 9900/10000"}
	}
	return result, nil
}

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }
