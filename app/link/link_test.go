package link

import (
	"encoding/base64"
	"errors"
	"net/url"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// format1 was shared by the first release. Every later one must read it, so it is never to be changed.
func format1() string {
	_, fragment, _ := strings.Cut(strings.TrimSpace(string(must(os.ReadFile("testdata/format1.txt")))), "#")
	return fragment
}

func TestALinkOfFormat1StillOpens(t *testing.T) {
	l := must(Parse(format1()))
	spelled, _, _ := strings.Cut(strings.TrimPrefix(format1(), "v=1&"), "&build=")
	for key, value := range must(recipe.SplitFragment(spelled)) {
		if l.Recipe.Get(key) != value {
			t.Errorf("%s is %s, not %s", key, l.Recipe.Get(key), value)
		}
	}
	want := Link{
		Recipe: l.Recipe, Given: AllKeys(), Shared: true,
		Build: "0123456789ab", Data: Data{"shapes & more.csv", "89abcdef"}, Result: Result{"00c0ffee00c0ffee", 9912, 10000},
		Sweep:   &sweep.Sweep{Base: l.Recipe, Given: AllKeys(), Key: "layers", Values: []string{"16", "64,32"}, Repeats: 2, HoldOut: true},
		Drawing: ink.Drawing{{{X: 0.25, Y: 0.25}, {X: 0.75, Y: 0.25}, {X: 0.5, Y: 0.875}}, {{X: 0, Y: 1}}},
	}
	if !reflect.DeepEqual(l, want) {
		t.Errorf("got  %+v\nwant %+v", l, want)
	}
}

func TestAMissingKeyIsNeutralInASharedLinkAndThePresetsInAWrittenOne(t *testing.T) {
	keys := map[string]string{"preset": "quick", "seed": "2"}
	shared, written := must(Parse("v=1&preset=quick&seed=2&check="+check(keys))), must(Parse("#preset=quick&seed=2"))
	if r := shared.Recipe; r.Preset != "quick" || r.Seed != 2 || r.Augment != "none" || r.Forms != 0 || shared.Edited {
		t.Errorf("the shared link is %+v", shared)
	}
	if r := written.Recipe; r.Seed != 2 || r.Augment != "affine" || written.Shared || strings.Join(written.Given, " ") != "preset seed" {
		t.Errorf("the written link is %+v", written)
	}
}

func TestAnEditedRecipeOpensWithoutTheResult(t *testing.T) {
	l := must(Parse(strings.Replace(format1(), "&seed=7", "&seed=8", 1)))
	if l.Recipe.Seed != 8 || !l.Edited || l.Result != (Result{}) {
		t.Errorf("got %+v", l)
	}
}

func TestEveryCutIsRefused(t *testing.T) {
	whole := format1()
	for length := 1; length < len(whole); length++ {
		for _, tail := range []string{"", "...", "%E2%80%A6"} {
			_, err := Parse(whole[:length] + tail)
			inEscape := strings.Contains(whole[max(length-2, 0):length], "%")
			if err == nil || tail == "" && !inEscape && !errors.Is(err, ErrCutShort) && !strings.Contains(err.Error(), "twice") {
				t.Fatalf("%s%s: %v", whole[:length], tail, err)
			}
		}
	}
}

func TestWhatALinkPicksUpOnItsWayIsTakenOff(t *testing.T) {
	for _, whole := range []string{format1(), "layers=64,32&preset=plain"} {
		want := must(Parse(whole))
		want.Mended = true
		for _, mangled := range []string{
			whole + ".", whole + ").", whole + "%3E", whole + "%22,", whole + "%E2%80%9D", whole + "**",
			url.QueryEscape(whole), url.QueryEscape(url.QueryEscape(whole)), strings.ReplaceAll(whole, "&", "&amp;"),
			strings.ReplaceAll(strings.ReplaceAll(whole, "%", "%25"), ",", "%252C"),
		} {
			if got, err := Parse(mangled); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %v, %+v", mangled, err, got)
			}
		}
	}
}

func TestABadLinkIsRefusedWithItsCause(t *testing.T) {
	with := func(pair string) string { return "v=1&" + pair + "&check=" + check(nil) }
	drawing := func(packed string) string {
		return with("drawing=" + base64.RawURLEncoding.EncodeToString([]byte(packed)))
	}
	for fragment, want := range map[string]string{
		"v=2&anything=%":                      "newer Inkling",
		"v=0&check=00000000":                  "no such format",
		"v=1&check=0000000000":                "end of the link is damaged",
		"colour=red":                          "colour=red: this Inkling has no such key",
		with("colour=red"):                    "colour=red: this Inkling has no such key",
		with("preset=mine"):                   "preset=mine",
		"seed=5%":                             "stray %",
		"layers=%3Cb%3Ex%3C%2Fb%3E":           "<b>x</b>",
		with("fingerprint=<b>"):               "hexadecimal",
		with("score=11/10"):                   "score=11/10",
		with("vary=rate&values=1&repeats=0"):  "repeats",
		with("drawing=!"):                     "drawing is damaged",
		drawing("\x04\x02\x02"):               "drawing is damaged", // a point short
		drawing("\x02\x01\x00"):               "drawing is damaged", // off the pad
		drawing("\xfe\xff\xff\xff\x0f"):       "over the limit",
		drawing(strings.Repeat("\x02", 303)):  "over the limit",
		"seed=" + strings.Repeat("1", 64<<10): "limit is 64 kB",
	} {
		if _, err := Parse(fragment); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", fragment, err, want)
		}
	}
}

func TestALinkThatCouldNotBeOpenedIsNotWritten(t *testing.T) {
	scatter := make(ink.Stroke, mostPoints)
	for i := range scatter {
		scatter[i] = ink.Point{X: float64(i % 2), Y: float64(i % 2)}
	}
	for want, l := range map[string]Link{
		"over the limit": {Drawing: ink.Drawing{scatter, {{}}}},
		"limit is 64 kB": {Drawing: ink.Drawing{scatter}, Build: strings.Repeat("0", 20_000)},
	} {
		if _, err := l.Fragment(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASharedLinkOpensAsItWasWritten(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) ink.Point {
		return Snap(ink.Point{X: rapid.Float64Range(0, 1).Draw(t, "x"), Y: rapid.Float64Range(0, 1).Draw(t, "y")})
	})
	seeded.Check(t, func(t *rapid.T) {
		r := must(recipe.Parse("preset=" + rapid.SampledFrom(recipe.Presets()).Draw(t, "preset").Name))
		r.Rate, r.Seed = rapid.Float64Range(1e-9, 1e9).Draw(t, "rate"), rapid.Uint64Max(1<<53-1).Draw(t, "seed")
		l := Link{
			Recipe: r, Given: without(AllKeys(), rapid.SliceOf(rapid.SampledFrom(AllKeys()[1:])).Draw(t, "adapted")), Shared: true,
			Build: rapid.String().Draw(t, "build"), Data: NewData(rapid.String().Draw(t, "name"), rapid.String().Draw(t, "checksum")),
		}
		for _, stroke := range rapid.SliceOfN(rapid.SliceOfN(point, 1, 20), 0, 5).Draw(t, "drawing") {
			l.Drawing = append(l.Drawing, stroke)
		}
		fragment := must(l.Fragment())
		rest, view := CutView("#" + WithView(fragment, "build"))
		if got, err := Parse(rest); err != nil || view != "build" || !reflect.DeepEqual(got, l) {
			t.Fatalf("%s opens as %+v in %q, %v", fragment, got, view, err)
		}
	})
}

func FuzzLink(f *testing.F) {
	for _, seed := range []string{format1(), url.QueryEscape(format1()), "#preset=quick&seed=2).", "view=build&v=2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, fragment string) {
		fragment, _ = CutView(fragment)
		l, err := Parse(fragment)
		if err != nil {
			return
		}
		again, err := l.Fragment()
		if err != nil {
			t.Skip("too long once spelled out")
		}
		l.Shared, l.Edited, l.Mended = true, false, false
		got, err := Parse(again)
		if len(l.Given) == 0 {
			l.Given = got.Given[:0]
		}
		if err != nil || !reflect.DeepEqual(got, l) {
			t.Errorf("%+v is written as %s, which opens as %+v, %v", l, again, got, err)
		}
	})
}
