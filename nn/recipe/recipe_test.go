package recipe

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryPresetIsValidAndEveryFieldHasAKey(t *testing.T) {
	for _, p := range Presets() {
		if _, err := must(fromPreset(p.Name)).Plan(28, 28, 10); err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
	}
	if fields := reflect.TypeFor[Recipe]().NumField(); fields != len(keys) {
		t.Errorf("%d fields, but %d keys", fields, len(keys))
	}
	for _, k := range Keys()[1:] {
		if k.plain == "" || k.Accepts == "" || !strings.HasSuffix(k.Help, ".") {
			t.Errorf("%s lacks a value in plain, or its help", k.Name)
		}
	}
}

func TestKeysKeepTheirOrderAndNeutralValues(t *testing.T) {
	first := strings.Fields(`preset=plain method=network c=1 gamma=0.02 layers=128 activation=relu loss=cross-entropy biases=true init=glorot members=1
		optimizer=sgd rate=0.1 schedule=constant batch=64 epochs=1 beta1=0.9 beta2=0.999 rate-changes=none
		error-rule=gradient target-off=0 target-on=1 augment=none augment-strength=1 dropout=0 weight-decay=0
		patience=0 stop-on=validation validation=0 samples=0 forms=0 scribbles=0 shuffle=true input-divisor=255
		input-floor=0 seed=1`)
	pairs := strings.Split(must(fromPreset("plain")).String(), "&")
	pairs = slices.DeleteFunc(pairs, func(pair string) bool { return !slices.Contains(first, pair) }) // later keys
	if !slices.Equal(pairs, first) {
		t.Errorf("got  %v\nwant %v", pairs, first)
	}
}

func TestParseReadsLinksAsPeopleTypeThem(t *testing.T) {
	want := must(fromPreset("nielsen"))
	want.Seed, want.Layers, want.Rate, want.Shuffle = 2, "conv5x8,pool,64", 0.05, false
	for _, fragment := range []string{
		"#preset=nielsen&seed=2&layers=conv5x8,pool,64&rate=0.05&shuffle=false",
		"seed=2&rate=5e-2&shuffle=no&layers=conv5x8%2Cpool%2C64&preset=nielsen",
		"&Preset=Nielsen&SEED=2.0&seed=2.0&layers=Conv5X8,%20pool,%2064&rate=.05&&shuffle=0&",
	} {
		if got, err := Parse(fragment); err != nil || got != want {
			t.Errorf("%s: got %v, %v", fragment, got, err)
		}
	}
	if got, want := want.Short(), "preset=nielsen&layers=conv5x8,pool,64&rate=0.05&shuffle=false&seed=2"; got != want {
		t.Errorf("Short is %s, want %s", got, want)
	}
	if got := must(Parse("")); got != Default() || got.Preset != "quick" {
		t.Errorf("the empty link is %v", got)
	}
}

func TestBadValuesAreNamed(t *testing.T) {
	for fragment, want := range map[string]string{
		"rate=fast":             "rate=fast: it must be a number",
		"rate=NaN":              "rate=NaN",
		"rate=0":                "rate=0",
		"rate=0,1":              "rate=0,1",
		"batch=2.5":             "batch=2.5: it must be a whole number from 1 to 1000000",
		"seed=-1":               "seed=-1",
		"seed=9007199254740993": "seed=9007199254740993",
		"epochs":                "epochs=: ",
		"activation=swish":      "activation=swish: it must be sigmoid, tanh",
		"preset=fastest":        "preset=fastest: it must be quick",
		"layers=64,dense":       `layers=64,dense: "dense" is not a layer`,
		"rate=10%":              "rate=10%: it has a stray % sign",
		"speed=3":               "speed=3: there is no such key",
		"seed=1&seed=2":         "seed=2: the key is given twice",
		"biases=maybe":          "true or false",
		"rate-changes=5:1,5:2":  "must rise",
		"rate-changes=5":        "such as 30000:0.05",
	} {
		var keyError *KeyError
		if _, err := Parse(fragment); !errors.As(err, &keyError) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fragment, err, want)
		}
	}
	if _, err := Parse(strings.Repeat("&", MaxText+1)); err == nil || !strings.Contains(err.Error(), "64 kB") {
		t.Errorf("a long link gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, p := range presets {
		f.Add(must(fromPreset(p.Name)).String())
	}
	f.Add("rate=1e+06&seed=9007199254740991&input-floor=-0&rate-changes=0:1e-07,5:3&layers=")
	f.Fuzz(func(t *testing.T, fragment string) {
		r, err := Parse(fragment)
		if err != nil || len(r.String()) > MaxText {
			return
		}
		var decoded Recipe
		if err := json.Unmarshal(must(json.Marshal(r)), &decoded); err != nil {
			t.Fatal(err)
		}
		if long, short := must(Parse(r.String())), must(Parse(r.Short())); long != r || short != r || decoded != r {
			t.Fatalf("%v came back as %v, %v and %v", r, long, short, decoded)
		}
	})
}
