package recipe

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Recipe holds a value for every key. Get one from [Default] or [Parse], and
// change it with [Recipe.With], which checks the value. [Keys] explains the fields.
type Recipe struct {
	Preset, Method string
	C, Gamma       float64

	Layers, Activation, Loss, Init string
	Biases                         bool
	InputDivisor, InputFloor       float64

	Optimizer, Schedule, ErrorRule string
	Rate, Beta1, Beta2             float64
	RateChanges                    string
	Members                        int
	Batch, Epochs                  int
	TargetOff, TargetOn            float64

	Dropout, WeightDecay float64
	Patience             int
	StopOn               string

	Augment          string
	AugmentStrength  float64
	Shuffle          bool
	Validation       int
	Samples          int
	Forms, Scribbles int
	Seed             uint64
}

// MaxText is the longest text that [Parse] reads, in bytes.
const MaxText = 64 << 10

// KeyError says what is wrong with the value of one key.
type KeyError struct {
	Key, Value string
	Problem    string // a sentence's worth, without the key
}

func (e *KeyError) Error() string {
	return fmt.Sprintf("%s=%s: %s", shorten(e.Key), shorten(e.Value), e.Problem)
}

func shorten(text string) string {
	const limit = 60
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

// Default is the preset quick.
func Default() Recipe {
	r, _ := fromPreset(presets[0].Name)
	return r
}

// Parse reads the fragment of a link, such as "preset=quick&seed=2". Keys
// override the preset, wherever it stands.
func Parse(fragment string) (Recipe, error) {
	values, err := SplitFragment(fragment)
	if err != nil {
		return Recipe{}, err
	}
	return FromValues(values)
}

// SplitFragment reads the pairs of a fragment, for callers that keep keys of their own in it.
func SplitFragment(fragment string) (map[string]string, error) {
	if len(fragment) > MaxText {
		return nil, fmt.Errorf("the link has %d bytes, and the limit is 64 kB", len(fragment))
	}
	values := map[string]string{}
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		if pair == "" {
			continue
		}
		rawKey, rawValue, _ := strings.Cut(pair, "=")
		key, keyErr := url.PathUnescape(rawKey)
		value, valueErr := url.PathUnescape(rawValue)
		if keyErr != nil || valueErr != nil {
			return nil, &KeyError{rawKey, rawValue, "it has a stray % sign"}
		}
		key = normalise(key)
		if earlier, ok := values[key]; ok && earlier != value {
			return nil, &KeyError{key, value, "the key is given twice, first as " + shorten(earlier)}
		}
		values[key] = value
	}
	return values, nil
}

func normalise(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// FromValues builds a recipe from the text of some keys. The rest come from the preset.
func FromValues(values map[string]string) (Recipe, error) {
	r := Default()
	names := slices.Sorted(maps.Keys(values))
	if _, ok := values[presetKey]; ok {
		names = append([]string{presetKey}, slices.DeleteFunc(names, func(name string) bool { return name == presetKey })...)
	}
	for _, name := range names {
		var err error
		if r, err = r.With(name, values[name]); err != nil {
			return Recipe{}, err
		}
	}
	return r, nil
}

// SpelledOut reads back the keys that [Recipe.String] wrote, perhaps in an earlier release. It takes no
// value from the named preset, which may have been tuned since: a key that is missing is neutral.
func SpelledOut(values map[string]string) (Recipe, error) {
	overPlain := map[string]string{}
	maps.Copy(overPlain, values)
	overPlain[presetKey] = "plain"
	r, err := FromValues(overPlain)
	if name, named := values[presetKey]; named && err == nil {
		var preset Recipe
		preset, err = r.With(presetKey, name)
		r.Preset = preset.Preset
	}
	return r, err
}

// With returns the recipe with one key changed, or the recipe as it was and a
// [*KeyError]. Choosing a preset resets every other key.
func (r Recipe) With(key, value string) (Recipe, error) {
	k, ok := findKey(key)
	if !ok {
		return r, &KeyError{key, value, "there is no such key; the keys are " + strings.Join(KeyNames(), ", ")}
	}
	changed := r
	if err := k.set(&changed, normalise(value)); err != nil {
		return r, &KeyError{key, value, err.Error()}
	}
	if key == presetKey {
		return fromPreset(changed.Preset)
	}
	return changed, nil
}

// Get returns the text of a key's value, or "" if there is no such key.
func (r Recipe) Get(key string) string {
	if k, ok := findKey(key); ok {
		return fmt.Sprint(k.get(&r))
	}
	return ""
}

// String spells out every key, as the fragment of a link.
func (r Recipe) String() string { return r.fragment(func(string) bool { return true }) }

// Short is the preset and the keys that differ from it, as the fragment of a link.
func (r Recipe) Short() string {
	base, _ := fromPreset(r.Preset)
	return r.fragment(func(key string) bool { return key == presetKey || r.Get(key) != base.Get(key) })
}

// Values use only letters, digits and the marks + - . , : and so need no escaping.
func (r Recipe) fragment(include func(key string) bool) string {
	var pairs []string
	for _, name := range KeyNames() {
		if include(name) {
			pairs = append(pairs, name+"="+r.Get(name))
		}
	}
	return strings.Join(pairs, "&")
}

// check catches values that were put straight into the fields.
func (r Recipe) check() error {
	for _, name := range KeyNames() {
		if _, err := r.With(name, r.Get(name)); err != nil {
			return err
		}
	}
	return nil
}

// MarshalJSON writes an object of every key.
func (r Recipe) MarshalJSON() ([]byte, error) {
	values := map[string]any{}
	for _, k := range keys {
		values[k.Name] = k.get(&r)
	}
	return json.Marshal(values)
}

// UnmarshalJSON reads an object of keys, as [FromValues] does.
func (r *Recipe) UnmarshalJSON(data []byte) error {
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(data, &raw); err != nil {
		return fmt.Errorf("a recipe must be a JSON object: %w", err)
	}
	values := map[string]string{}
	for name, value := range raw {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value) // a number or a boolean
		}
		values[name] = text
	}
	read, err := FromValues(values)
	if err == nil {
		*r = read
	}
	return err
}
