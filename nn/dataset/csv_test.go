package dataset

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

const cleanCSV = "7,0,12,255,0\n10,0,0,0,0\n7,200,0,3,99\n"

var cleanSet = &Set{
	Name: "f", Height: 2, Width: 2, Classes: []string{"7", "10"},
	Pixels: []byte{0, 12, 255, 0, 0, 0, 0, 0, 200, 0, 3, 99}, Labels: []byte{0, 1, 0},
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, err := io.WriteString(w, content)
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanCSV) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanCSV)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":              cleanCSV,
		"gzip":               gzipped(t, cleanCSV),
		"no last newline":    strings.TrimSpace(cleanCSV),
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"BOM":                "\ufeff" + cleanCSV,
		"UTF-16":             utf16,
		"semicolons":         replace(",", ";"),
		"decimal commas":     replace(",", ",0;", "\n", ",0\n"),
		"tabs":               replace(",", "\t"),
		"runs of spaces":     replace(",", "   ", "\n", " \n "),
		"space after comma":  replace(",", ", "),
		"trailing separator": replace("\n", ",\n"),
		"blank rows":         "\n" + replace("\n", "\n\n,,,,\n"),
		"quoted":             `"` + strings.TrimSuffix(replace(",", `","`, "\n", "\"\n\""), `"`),
		"exponents":          replace(",", ".00e+00,"),
		"header":             "Label,pixel0,pixel1,pixel2,pixel3\n" + cleanCSV,
		"numbered header":    "label,0,1,2,3\n" + cleanCSV,
		"title and header":   "Digits, saved in 2024\n\nlabel;a;b;c;d\n" + replace(",", ";"),
	} {
		t.Run(name, func(t *testing.T) {
			set, err := Read("f", iotest.OneByteReader(strings.NewReader(text)))
			if err != nil || !reflect.DeepEqual(set, cleanSet) {
				t.Errorf("got %+v, %v", set, err)
			}
		})
	}
}

func TestFaultsAreNamedAndPlaced(t *testing.T) {
	more := strings.Repeat(cleanCSV, 3) // so that the fast path meets the fault
	var manyClasses strings.Builder
	for i := range MaxClasses + 1 {
		fmt.Fprintf(&manyClasses, "%d,0,0,0,200\n", i)
	}
	for _, c := range []struct{ text, want string }{
		{"", "f: there are no samples"},
		{"label,a,b,c,d\n", "f: there are no samples"},
		{"\x89PNG\r\n\x1a\n\x00\x00", "f: this is not a CSV, IDX or stroke file"},
		{"\x00\x00\x08\x03", "f: IDX data is a pair of files"},
		{cleanCSV + "7,0,256,0,0\n" + more, `f, line 4, column 3: the pixel "256"`},
		{cleanCSV + "7,0,0,0,999\n" + more, `f, line 4, column 5: the pixel "999"`},
		{cleanCSV + "7,0,-1,0,0\n" + more, `f, line 4, column 3: the pixel "-1"`},
		{cleanCSV + "7,0,,0,0\n" + more, "f, line 4, column 3: the pixel is missing"},
		{cleanCSV + ",0,0,0,0\n" + more, "f, line 4, column 1: the label is missing"},
		{cleanCSV + "7,0,0,0\n" + more, "f, line 4: the row has 4 values, but the first has 5"},
		{cleanCSV + "7,0,0,0,0,0\n" + more, "f, line 4: the row has 6 values, but the first has 5"},
		{cleanCSV + "7,0,0,0,", "f, line 4: the file is cut off"},
		{"7,0,x,0,0\n" + more, `f, line 1, column 3: the pixel "x"`},
		{"7,0,NaN,0,0\n", `f, line 1, column 3: the pixel "NaN"`},
		{"7.5,0,0,0,200\n", `f, line 1, column 1: the label "7.5"`},
		{"7,0,0.5,0,0\n", `f, line 1, column 3: the pixel "0.5" is a fraction`},
		{"7,0,1,1,0\n", "f: the pixels run from 0 to 1 only"},
		{"0,200,0,0\n", "f, line 1: the row's 4 values make a 2×2 image with no label"},
		{"7,0,200,0,0,0\n", "f, line 1: the row has 6 values, which is not a label and a square image"},
		{"0,200,0,0,7\n0,0,200,0,3\n", "f: the label seems to be in the last column"},
		{"255,20,255,255,7\n255,255,20,255,3\n", "f: the label seems to be in the last column"},
		{"a,b,c,d,class\n9,200,0,0,7\n", "f, line 1: the label is in column 5"},
		{",a,b,c,d\n1,200,0,0,7\n", `f, line 1: there is no label`},
		{cleanCSV + "Total,0,0,0,0\n", `f, line 4, column 1: the label "Total" is text`},
		{"#DIV/0!,0,0,0,0\n" + more, `the label "#DIV/0!" is text`},
		{"cat,0,0,0,0\nN/A,0,0,0,0\n", "f, line 2, column 1: the label is missing"},
		{"[\n {", "f: this is a JSON array"},
		{"# pen\n" + `{"label": 7}`, "f, line 2: a stroke file may have nothing above"},
		{manyClasses.String(), "f, line 257, column 1: the labels are over the limit of 256 classes"},
		{"7" + strings.Repeat(",0", 129*129), "over the limit of 128 pixels a side"},
		{strings.Repeat("7", 2*maxLine), "f, line 1: the line is over the limit"},
		{`{"label": 7, "strokes": [[[1, 2]]]}` + "\n" + `{"label": 7, "strokes": [[[1,`, "f, line 2: the line is not one whole JSON object"},
		{`{"strokes": [[[1, 2]]]}`, `f, line 1: the drawing needs a "label"`},
		{`{"label": 7, "strokes": [[]]}`, "f, line 1: the drawing has no points"},
		{`{"label": 7, "strokes": [[[1, null]]]}`, "f, line 1: the line does not have the form"},
		{`{"label": 7, "strokes": [[[1, 2, 3], [4, 5, 6]]]}`, "f, line 1: a point has 3 numbers"},
	} {
		_, err := Read("f", strings.NewReader(c.text))
		var placed *FileError
		if !errors.As(err, &placed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestCutOffCSVIsRefused(t *testing.T) {
	whole := gzipped(t, strings.Repeat(cleanCSV, 100))
	for length := 2; length < len(whole); length++ {
		if _, err := Read("f", strings.NewReader(whole[:length])); !errors.Is(err, ErrCutOff) {
			t.Fatalf("gzip cut to %d bytes: %v", length, err)
		}
	}
	for samples, wantError := range map[int]bool{2: true, 3: false, 4: true} {
		_, err := ReadCSV("f", strings.NewReader(cleanCSV), CSVOptions{Samples: samples})
		if (err != nil) != wantError || errors.Is(err, ErrCutOff) != (samples > 3) {
			t.Errorf("expecting %d of 3 samples: %v", samples, err)
		}
	}
	dropped := errors.New("connection dropped")
	download := io.MultiReader(strings.NewReader(strings.Repeat(cleanCSV, 1000)), iotest.ErrReader(dropped))
	if _, err := Read("f", download); !errors.Is(err, dropped) {
		t.Errorf("failed download: %v", err)
	}
}

// digitLike makes samples with MNIST's share of ink, in runs as it has them.
func digitLike(samples int) *Set {
	set := &Set{Name: "f", Height: 28, Width: 28, Classes: strings.Split("0123456789", "")}
	set.Pixels, set.Labels = make([]byte, samples*28*28), make([]byte, samples)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range samples {
		set.Labels[i] = byte(i % 10)
		pixels, _ := set.Sample(i)
		for y := 4; y < 24; y++ {
			for x, run := 6+random.IntN(9), 4+random.IntN(8); run > 0 && x < 22; x, run = x+1, run-1 {
				pixels[y*28+x] = byte(1 + random.IntN(255))
			}
		}
	}
	return set
}

func asCSV(t testing.TB, set *Set) []byte {
	t.Helper()
	var text bytes.Buffer
	if err := WriteCSV(&text, set); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func TestWriteCSV(t *testing.T) {
	if got := string(asCSV(t, cleanSet)); got != cleanCSV {
		t.Errorf("got %q", got)
	}
	named := *cleanSet
	named.Classes = []string{"=1+1", `a, "b"`}
	if text := asCSV(t, &named); !bytes.HasPrefix(text, []byte(`" =1+1",`)) {
		t.Errorf("a spreadsheet would run the name in %q", text)
	}
	lettered := *cleanSet
	lettered.Classes = []string{"7", "A"}
	for _, want := range []*Set{&named, &lettered, digitLike(3000)} {
		if got, err := Read("f", bytes.NewReader(asCSV(t, want))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the set of classes %q came back changed: %v", want.Classes, err)
		}
	}
}

func TestFastPathTakesEveryPlainRow(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.OneOf(rapid.Just[byte](0), rapid.Just[byte](0), rapid.Byte()), 1, 40).Draw(t, "pixels")
		separator := rapid.SampledFrom([]string{",", ";", "\t", " "}).Draw(t, "separator")
		line := "7"
		for _, pixel := range want {
			line += separator + strconv.Itoa(int(pixel))
		}
		line += rapid.SampledFrom([]string{"", separator}).Draw(t, "trailer")
		got := make([]byte, len(want))
		label, end, ok := scanPlainRow([]byte(line+"\r\n"+strings.Repeat("0,", 16)), separator[0], got)
		if !ok || string(label) != "7" || end != len(line) || !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, %v, end %d, %t", line, label, got, end, ok)
		}
	})
}

// FuzzFastPath checks that any row the fast path takes means the same to strconv.
func FuzzFastPath(f *testing.F) {
	for _, seed := range []string{cleanCSV, "7,0,0,0,0,\n", "7,0,0,0,0,0\n", "7,1,:,3,4\n", "7,1000,0,0\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		image := make([]byte, 4)
		label, end, ok := scanPlainRow([]byte(text+strings.Repeat(" ", 32)), ',', image)
		if !ok {
			return
		}
		cells := strings.Split(strings.TrimSuffix(text[:end], ","), ",")
		if len(cells) != 5 || cells[0] != string(label) {
			t.Fatalf("took %q", cells)
		}
		for i, cell := range cells[1:] {
			if want, err := strconv.Atoi(cell); err != nil || want != int(image[i]) {
				t.Fatalf("read %q as %d", cell, image[i])
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{cleanCSV, "Title\nlabel;0;1;2;3\r\"a\";0;0;0;2,0e2\r", `{"label":7,"strokes":[[[1,2],[3,4]]]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if set, err := Read("f", strings.NewReader(text)); err == nil {
			checkConsistent(t, set)
		}
	})
}

func checkConsistent(t *testing.T, set *Set) {
	t.Helper()
	if set.Len() == 0 || len(set.Pixels) != set.Len()*set.Height*set.Width || int(slices.Max(set.Labels)) != len(set.Classes)-1 {
		t.Fatalf("inconsistent set: %+v", set)
	}
}

func BenchmarkReadCSV(b *testing.B) {
	const samples = 10_000
	text := asCSV(b, digitLike(samples))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := ReadCSV("f", bytes.NewReader(text), CSVOptions{Samples: samples}); err != nil {
			b.Fatal(err)
		}
	}
}
