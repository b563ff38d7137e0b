package dataset

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

// spellings are lossless ways to write a pixel.
var spellings = map[string]func(pixel float64) string{
	"whole":         func(p float64) string { return fmt.Sprint(p) },
	"pandas":        func(p float64) string { return fmt.Sprintf("%.1f", p) },
	"savetxt":       func(p float64) string { return fmt.Sprintf("%.18e", p) },
	"savetxt unit":  func(p float64) string { return fmt.Sprintf("%.18e", p/255) },
	"shortest":      func(p float64) string { return fmt.Sprint(p / 255) },
	"float32":       func(p float64) string { return fmt.Sprint(float32(p) / 255) },
	"three places":  func(p float64) string { return fmt.Sprintf("%.3f", p/255) },
	"by 256":        func(p float64) string { return fmt.Sprint(p / 256) },
	"off zero":      func(p float64) string { return fmt.Sprint(p/255*0.99 + 0.01) },
	"signed":        func(p float64) string { return fmt.Sprintf("%.4f", p/127.5-1) },
	"standardised":  func(p float64) string { return fmt.Sprint((p/255 - 0.1307) / 0.3081) },
	"16 bits":       func(p float64) string { return fmt.Sprint(p * 257) },
	"dark on light": func(p float64) string { return fmt.Sprint(255 - p) },
}

// form is a way to save a set as text.
type form struct {
	spelling, label, separator, quote, ending string
	header, index, transposed                 bool
}

func (f form) write(set *Set) string {
	var text strings.Builder
	row := func(index, label string, cells []string) {
		switch f.label {
		case "first":
			cells = slices.Insert(cells, 0, label)
		case "last":
			cells = append(cells, label)
		}
		if f.index {
			cells = slices.Insert(cells, 0, index)
		}
		line := f.quote + strings.Join(cells, f.quote+f.separator+f.quote) + f.quote + f.ending
		if f.separator == ";" {
			line = strings.ReplaceAll(line, ".", ",")
		}
		text.WriteString(line)
	}
	cells := make([]string, set.Height*set.Width)
	if f.header {
		for i := range cells {
			cells[i] = "pixel" + strconv.Itoa(i)
		}
		row("id", "class", slices.Clone(cells))
	}
	var spelt [256]string
	for pixel := range spelt {
		spelt[pixel] = spellings[f.spelling](float64(pixel))
	}
	for i := range set.Len() {
		pixels, label := set.Sample(i)
		for at := range cells {
			if cells[at] = spelt[pixels[at]]; f.transposed {
				cells[at] = spelt[pixels[at%set.Width*set.Width+at/set.Width]]
			}
		}
		row(strconv.Itoa(1000+i*7919%10007), set.Classes[label], slices.Clone(cells))
	}
	return text.String()
}

func correctionsOf(findings []Finding) Corrections {
	corrections := Corrections{}
	for _, finding := range findings {
		corrections[finding.Setting] = finding.Value
	}
	return corrections
}

// mustOpen also checks that the findings, given back as corrections, change nothing.
func mustOpen(t rapid.TB, corrections Corrections, files ...File) *Contents {
	t.Helper()
	contents, err := Open(files, Options{Corrections: corrections})
	if err != nil {
		t.Fatal(err)
	}
	again, err := Open(files, Options{Corrections: correctionsOf(contents.Findings)})
	if err != nil || !reflect.DeepEqual(again.Set, contents.Set) || !reflect.DeepEqual(again.Test, contents.Test) {
		t.Fatalf("the findings %+v do not give the same again: %v", contents.Findings, err)
	}
	return contents
}

func TestEveryLosslessFormGivesTheSameSet(t *testing.T) {
	labelled := penLike(32)
	names := slices.Sorted(maps.Keys(spellings))
	seeded.Check(t, func(t *rapid.T) {
		pick := func(name string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, name) }
		f := form{
			pick("spelling", names...), pick("label", "first", "last", "none"), pick("separator", ",", ";", "\t", " ", ", "),
			pick("quote", "", `"`), pick("ending", "\n", "\r\n", "\r", "\n\n"),
			rapid.Bool().Draw(t, "header"), rapid.Bool().Draw(t, "index"), rapid.Bool().Draw(t, "transposed"),
		}
		want := *labelled
		if f.label == "none" {
			want.Classes, want.Labels = nil, make([]byte, want.Len())
		}
		contents := mustOpen(t, nil, fileOf("f", f.write(labelled)))
		if !reflect.DeepEqual(contents.Set, &want) || contents.Set.Checksum() != want.Checksum() {
			t.Fatalf("read otherwise: %+v", contents.Findings)
		}
	})
}

func TestTablesReadAlikeInEitherOrderAndAnyChunks(t *testing.T) {
	want := digitLike(21)
	seeded.Check(t, func(t *rapid.T) {
		byColumn, labelAt := rapid.Bool().Draw(t, "byColumn"), rapid.SampledFrom([]int{0, 784}).Draw(t, "labelAt")
		divisor, chunkSize := rapid.SampledFrom([]float64{1, 255, 256}).Draw(t, "divisor"), rapid.IntRange(1, 2000).Draw(t, "chunk")
		stream := make([]float64, want.Len()*785)
		for i := range want.Len() {
			pixels, label := want.Sample(i)
			var row []float64
			for _, pixel := range pixels {
				row = append(row, float64(pixel)/divisor)
			}
			for column, value := range slices.Insert(row, labelAt, float64(label)) {
				if byColumn {
					stream[column*want.Len()+i] = value
				} else {
					stream[i*785+column] = value
				}
			}
		}
		p, err := new(opening).readTable(table{name: "f", samples: want.Len(), columns: 785, byColumn: byColumn, feed: func(g *grid) (err error) {
			for chunk := range slices.Chunk(stream, chunkSize) {
				err = errors.Join(err, g.putNumbers(chunk))
			}
			return err
		}})
		if err != nil || !reflect.DeepEqual(p.set(), want) {
			t.Fatalf("read otherwise: %v", err)
		}
	})
}

func TestLabelColumnIsDecidedFromAllRows(t *testing.T) {
	sorted := digitLike(60)
	slices.Sort(sorted.Labels)
	for _, label := range []string{"first", "last"} {
		text := form{spelling: "whole", label: label, separator: ",", ending: "\n"}.write(sorted)
		if got := mustOpen(t, nil, fileOf("f", text)).Set; !reflect.DeepEqual(got, sorted) {
			t.Errorf("label %s: classes %v", label, got.Classes)
		}
		rows := strings.SplitAfter(text, "\n")
		if got := mustOpen(t, nil, fileOf("f", rows[59])).Set; !slices.Equal(got.Pixels, sorted.Pixels[59*784:]) || got.Classes[0] != "9" {
			t.Errorf("one row, label %s: classes %v", label, got.Classes)
		}
		if notes := mustOpen(t, nil, fileOf("f", rows[0])).Notes; len(notes) != 1 {
			t.Errorf("a zero at both ends is open to doubt: %q", notes)
		}
	}
}

func TestScales(t *testing.T) {
	for _, c := range []struct {
		pixels, fullInk string
		want            []byte
		note            string
	}{
		{"0,1,1,0", "", []byte{0, 255, 255, 0}, "1 was taken"},
		{"0,16,8,0", "", []byte{0, 255, 128, 0}, "16 was taken"},
		{"0,16,8,0", "255", []byte{0, 16, 8, 0}, ""},
		{"0,40,8,0", "", []byte{0, 40, 8, 0}, "255 was taken"},
		{"0,4,1,0", "4", []byte{0, 255, 64, 0}, ""},
		{"0,1.1,-0.1,0.2", "", []byte{0, 255, 0, 51}, "clipped"},
		{"0,200.6,3,0", "", []byte{0, 201, 3, 0}, "rounded"},
		{"0,0,0,0.2", "", []byte{0, 0, 0, 51}, ""},
		{"0,1000,200,0", "1000", []byte{0, 255, 51, 0}, ""},
		{"0,1,-1,0", "-1..1", []byte{128, 255, 0, 128}, ""},
	} {
		got := mustOpen(t, Corrections{"full-ink": c.fullInk}, fileOf("f", "label,a,b,c,d\n7,"+c.pixels))
		if notes := strings.Join(got.Notes, " "); !slices.Equal(got.Set.Pixels, c.want) || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("%+v: got %v, %q", c, got.Set.Pixels, notes)
		}
	}
}

func TestAmbiguityNamesItsSetting(t *testing.T) {
	var counted strings.Builder
	for i := range 26 {
		fmt.Fprintf(&counted, "%d,0,0,200,0,0,0,0,0,0\n", i)
	}
	for _, c := range []struct{ text, setting, cure string }{
		{"7,0,5,1,0\n", "full-ink", "5"},
		{"7,0,300,1,0\n", "full-ink", "300"},
		{counted.String(), "label-column", "none"},
		{"3,1,200,1,1\n1,1,200,1,3\n", "label-column", "last"},
		{"7,0,200" + strings.Repeat(",0", 28), "size", "5 × 6"},
	} {
		_, err := readOne(c.text, nil)
		if fault := new(FileError); !errors.As(err, &fault) || fault.Setting != c.setting {
			t.Errorf("%.30q: %v should ask for %q", c.text, err, c.setting)
		}
		mustOpen(t, Corrections{c.setting: c.cure}, fileOf("f", c.text))
	}
	for setting, value := range map[string]string{
		"size": "3x3", "full-ink": "0", "label-column": "second", "inverted": "perhaps", "class-names": "a,b,c",
	} {
		_, err := readOne(cleanCSV, Corrections{setting: value})
		if fault := new(FileError); !errors.As(err, &fault) || fault.Setting != setting {
			t.Errorf("%s=%s: %v", setting, value, err)
		}
	}
}

func TestALongFileIsCountedBeforeMemoryIsTaken(t *testing.T) {
	row := "7" + strings.Repeat(",0", 128*128) + "\n"
	asked := false
	_, err := new(opening).readTable(table{
		columns: 1 + 128*128, likely: 10_000,
		count: func() (int, error) { asked = true; return MaxSamples, nil },
		feed: func(g *grid) error {
			return (&csvRows{text: newLines(strings.NewReader(row)), separator: ',', grid: g}).readAll()
		},
	})
	if !asked || !errors.Is(err, ErrLimit) {
		t.Errorf("counted: %t, %v", asked, err)
	}
	endless := gzipped(t, strings.Repeat("7,0,0,0,200\n", MaxSamples/10+1))
	if _, err := readOne(strings.Repeat(endless, 10), nil); !errors.Is(err, ErrLimit) {
		t.Errorf("over a million rows: %v", err)
	}
}
