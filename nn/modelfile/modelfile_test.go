package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// trained returns a model for 8×8 images, after one epoch on two of them.
func trained(t testing.TB, layers string) *recipe.Model {
	t.Helper()
	plan, err := recipe.Parse("preset=plain&batch=1&layers=" + layers)
	if err != nil {
		t.Fatal(err)
	}
	set := &dataset.Set{
		Name: "two images", Height: 8, Width: 8, Classes: []string{"7", `<"é">`}, Labels: []byte{0, 1},
		Pixels: slices.Concat(bytes.Repeat([]byte{0, 255}, 32), bytes.Repeat([]byte{90}, 64)),
	}
	model, _, err := recipe.Train(plan, recipe.Data{Train: set})
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func saved(t testing.TB, model *recipe.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, model); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func predictions(model *recipe.Model) []float32 {
	probabilities := make([]float32, len(model.Classes))
	model.Predict(bytes.Repeat([]byte{0, 30, 255, 0}, 16), probabilities)
	return probabilities
}

func TestRoundTrip(t *testing.T) {
	for _, layers := range []string{"3", "conv3x4,pool,5", "300"} { // the last fills the buffer more than once
		model := trained(t, layers)
		file := saved(t, model)
		loaded, err := Read(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(loaded.Description, model.Description) || loaded.Fingerprint() != model.Fingerprint() {
			t.Errorf("%s: loaded %+v", layers, loaded.Description)
		}
		if got, want := predictions(loaded), predictions(model); !slices.Equal(got, want) {
			t.Errorf("%s: predicts %v, want %v", layers, got, want)
		}
		if !bytes.Equal(saved(t, loaded), file) {
			t.Errorf("%s: saving again gave other bytes", layers)
		}
	}
}

// withHeader replaces text in a file's header, and corrects the header's length.
func withHeader(file []byte, text, replacement string) []byte {
	end := 8 + binary.LittleEndian.Uint64(file)
	header := strings.Replace(string(file[8:end]), text, replacement, 1)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), file[end:])
}

func TestBadFilesAreRefused(t *testing.T) {
	file := saved(t, trained(t, "3"))
	notANumber := binary.LittleEndian.AppendUint32(slices.Clone(file[:len(file)-4]), math.Float32bits(float32(math.NaN())))
	for want, bad := range map[string][]byte{
		"not an Inkling model":    []byte("label,pixel0,pixel1"),
		"is not an Inkling model": withHeader(file, `"format":"inkling"`, `"format":"pt"`),
		`format version "2"`:      withHeader(file, `"format_version":"1"`, `"format_version":"2"`),
		"its metadata":            withHeader(file, `"height":"8"`, `"height":"x"`),
		"recipe cannot be used":   withHeader(file, "preset=plain", "preset=other"),
		`the type "F16"`:          withHeader(file, `"F32"`, `"F16"`),
		"limit of 20 million":     withHeader(file, `"shape":[`, `"shape":[4294967296,4294967296,`),
		"does not fit its shape":  withHeader(file, `"shape":[`, `"shape":[2,`),
		"after its last tensor":   slices.Concat(file, []byte{0}),
		"not a finite number":     notANumber,
	} {
		if _, err := Read(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Read(bytes.NewReader(withHeader(file, `"height":"8"`, `"height":"9"`))); err == nil {
		t.Error("accepted tensors that do not fit the description")
	}
	for length := 8; length < len(file); length += 7 {
		if _, err := Read(bytes.NewReader(file[:length])); !errors.Is(err, ErrCutOff) {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
	}
}

func TestHostileHeadersTakeNoMemory(t *testing.T) {
	file := saved(t, trained(t, "3"))
	wide := withHeader(withHeader(file, `"height":"8","width":"8"`, `"height":"128","width":"128"`), "members=1", "members=32")
	for want, hostile := range map[string][]byte{
		"not an Inkling model":    slices.Concat([]byte{0, 0, 0, 0, 1, 0, 0, 0}, file[8:]),
		"limit of 20 million":     withHeader(file, `"shape":[`, `"shape":[1000000000,`),
		"the limit is 20 million": withHeader(file, "layers=3", "layers=9000,9000"),
		"its recipe has 16":       withHeader(file, "layers=3", "layers=4000,4000"),
		"1 to 128 pixels a side":  withHeader(file, `"height":"8"`, `"height":"1000000000"`),
		"than the limit of 1 GiB": withHeader(wide, "layers=3", "layers=conv1x256,pool,pool,pool,pool,pool"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(bytes.NewReader(hostile))
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || taken > 1<<20 {
			t.Errorf("got %v after taking %d bytes, want %s", err, taken, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(saved(f, trained(f, "2&members=2")))
	f.Add(saved(f, trained(f, "none&method=svm")))
	f.Add(saved(f, trained(f, "conv3x1,pool,2")))
	f.Fuzz(func(t *testing.T, file []byte) {
		model, err := Read(bytes.NewReader(file))
		if err != nil {
			return
		}
		again, err := Read(bytes.NewReader(saved(t, model)))
		if err != nil || again.Fingerprint() != model.Fingerprint() {
			t.Fatalf("the model did not survive saving: %v", err)
		}
	})
}

func BenchmarkSnapshot(b *testing.B) {
	model := trained(b, "512,128")
	for b.Loop() {
		if _, err := Read(bytes.NewReader(saved(b, model))); err != nil {
			b.Fatal(err)
		}
	}
}
