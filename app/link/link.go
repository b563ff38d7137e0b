// Package link reads and writes the fragment of a link to Inkling.
//
// A written link lays some keys over a preset: "preset=quick&seed=2". A shared link begins
// with its format, spells out every key, and ends with a check, so that a cut one is known:
// "v=1&preset=quick&method=network&…&check=5d41402a".
//
// [Parse] reads either kind, and [Link.Fragment] writes a shared one.
//
// It may import nn/ink, nn/recipe and nn/sweep, and knows nothing of browsers.
package link

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// Format is the newest format that this release reads, and the one that it writes.
const Format = 1

// The keys of a shared link that are not the recipe's.
const (
	formatKey      = "v"
	buildKey       = "build"
	dataKey        = "data"
	dataSumKey     = "data-sum"
	fingerprintKey = "fingerprint"
	scoreKey       = "score"
	varyKey        = "vary"
	valuesKey      = "values"
	repeatsKey     = "repeats"
	plotKey        = "plot"
	adaptKey       = "adapt"
	drawingKey     = "drawing"
	checkKey       = "check"
)

const (
	sumDigits = 8
	nameRunes = 80
)

// Link is what a fragment holds. Only a shared one has more than a recipe.
type Link struct {
	Recipe recipe.Recipe
	Given  []string // the keys that are not to be adapted to the data, sorted

	Build   string
	Data    Data
	Result  Result
	Sweep   *sweep.Sweep // of Recipe
	Drawing ink.Drawing  // from 0 to 1

	// What reading it showed.
	Shared bool
	Edited bool // the recipe is not the one that was shared, so there is no Result
	Mended bool // escapes or punctuation that it picked up on its way were taken off
}

// Data names a data set. Its Sum is empty if the sender had not loaded it yet.
type Data struct{ Name, Sum string }

// NewData describes a data set with a checksum of any length, or none.
func NewData(name, checksum string) Data {
	if checksum != "" {
		checksum = sum(checksum)
	}
	return Data{shortName(name), checksum}
}

// Same reports whether two data sets are the same, as far as can be told.
func (d Data) Same(other Data) bool {
	if d.Sum == "" || other.Sum == "" {
		return d.Name == other.Name || d.Name == ""
	}
	return d.Sum == other.Sum
}

// Result is what the sender got. It is zero if they had not trained the recipe.
type Result struct {
	Fingerprint      string
	Correct, Samples int // of the test set
}

// AllKeys lists the recipe's keys, sorted.
func AllKeys() []string { return slices.Sorted(slices.Values(recipe.KeyNames())) }

// Fragment writes a shared link, without the #. It refuses one that [Parse] would find too large.
func (l Link) Fragment() (string, error) {
	drawing, err := encodeDrawing(l.Drawing)
	if err != nil {
		return "", err
	}
	spelled := l.Recipe.String()
	values, err := recipe.SplitFragment(spelled)
	if err != nil {
		return "", err
	}
	pairs := []string{formatKey + "=" + strconv.Itoa(Format), spelled}
	add := func(key, value string) {
		if value != "" {
			pairs = append(pairs, key+"="+value)
		}
	}
	add(adaptKey, strings.Join(without(AllKeys(), l.Given), ","))
	add(buildKey, escape(l.Build))
	add(dataKey, escape(l.Data.Name))
	add(dataSumKey, escape(l.Data.Sum))
	add(fingerprintKey, l.Result.Fingerprint)
	if l.Result.Samples > 0 {
		add(scoreKey, fmt.Sprintf("%d/%d", l.Result.Correct, l.Result.Samples))
	}
	if s := l.Sweep; s != nil {
		add(varyKey, s.Key)
		add(valuesKey, strings.Join(s.Values, "/"))
		add(repeatsKey, strconv.Itoa(s.Repeats))
		add(plotKey, s.Set())
	}
	add(drawingKey, drawing)
	add(checkKey, check(values))
	fragment := strings.Join(pairs, "&")
	return fragment, fits(fragment)
}

func fits(fragment string) error {
	if len(fragment) > recipe.MaxText {
		return fmt.Errorf("it has %d bytes, and the limit is 64 kB", len(fragment))
	}
	return nil
}

// check covers the recipe keys that a link has, so a key that a later release adds does not change it.
func check(values map[string]string) string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text.WriteString(key + "=" + values[key] + "&")
	}
	return sum(text.String())
}

func sum(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:sumDigits/2])
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func shortName(name string) string {
	runes := []rune(name)
	if len(runes) > nameRunes {
		runes = append(runes[:nameRunes-1], '…')
	}
	return string(runes)
}

func without(names, unwanted []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(unwanted, name) })
}
