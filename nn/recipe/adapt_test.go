package recipe

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

func TestEveryPresetFitsEveryShape(t *testing.T) {
	mnist := Shape{Height: 28, Width: 28, Classes: 10, Samples: 60_000}
	seeded.Check(t, func(t *rapid.T) {
		shape := Shape{
			Height: rapid.IntRange(1, 128).Draw(t, "height"), Width: rapid.IntRange(1, 128).Draw(t, "width"),
			Classes: rapid.IntRange(2, 256).Draw(t, "classes"), Samples: rapid.IntRange(1, 200_000).Draw(t, "samples"), Solid: rapid.Bool().Draw(t, "solid"),
		}
		for _, name := range presetNames() {
			r := must(fromPreset(name))
			adapted := r.For(shape)
			if err := adapted.Check(shape); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if adapted.For(shape) != adapted || r.For(mnist) != r {
				t.Fatalf("%s changes on MNIST, or a second time", name)
			}
			if (r.NoteFor(shape) == "") != (adapted == r) {
				t.Fatalf("%s becomes %s, with the note %q", name, adapted.Short(), r.NoteFor(shape))
			}
		}
	})
}

func TestOnlyThePresetsValuesAreAdapted(t *testing.T) {
	tiny, things := Shape{Height: 8, Width: 8, Classes: 10, Samples: 1500}, Shape{Height: 28, Width: 28, Classes: 10, Samples: 60_000, Solid: true}
	for _, c := range []struct {
		given string
		shape Shape
		want  string
	}{
		{"preset=quick", tiny, "preset=quick&layers=conv3x16,conv3x32,128&epochs=40"},
		{"layers=64&epochs=3", tiny, "preset=quick&layers=64&epochs=3"},
		{"preset=nielsen", tiny, "preset=nielsen&validation=250"},
		{"preset=rashid", tiny, "preset=rashid"},
		{"preset=quick", things, "preset=quick&augment=none"},
		{"augment=elastic", things, "preset=quick&augment=elastic"},
	} {
		if got := must(Parse(c.given)).For(c.shape).Short(); got != c.want {
			t.Errorf("%s becomes %s, not %s", c.given, got, c.want)
		}
	}
	if got := Default().For(tiny, "epochs").Short(); got != "preset=quick&layers=conv3x16,conv3x32,128" {
		t.Errorf("with the preset's own epochs given, it becomes %s", got)
	}
	for _, impossible := range []string{"layers=conv9x8", "validation=9000"} {
		var problem *KeyError
		if err := must(Parse(impossible)).For(tiny).Check(tiny); !errors.As(err, &problem) || !strings.HasPrefix(impossible, problem.Key) {
			t.Errorf("%s: %v", impossible, err)
		}
	}
}

func TestTheModelRecordsWhatRan(t *testing.T) {
	data := must(Prepare(bands(60, 1), small.Test))
	model, result, err := Train(Default().For(data.Shape()), data)
	if err != nil {
		t.Fatal(err)
	}
	if model.Recipe.Epochs != 100 || result.Test.Accuracy() < 0.6 || model.DataChecksum != data.Train.Checksum() || model.MNIST {
		t.Errorf("%+v scored %v", model.Description, result.Test.Accuracy())
	}
	if again := train(t, model.Recipe.String(), data); again.Fingerprint != result.Fingerprint {
		t.Error("its recipe does not repeat the run")
	}
}
