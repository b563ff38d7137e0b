package dataset

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

func padded(text string) []byte { return []byte(text + strings.Repeat("\n", padding)) }

func TestFastPathsTakeTheUsualCells(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.OneOf(rapid.Just[byte](0), rapid.Just[byte](0), rapid.Byte()), 1, 40).Draw(t, "pixels")
		separator := rapid.SampledFrom([]string{",", ";", "\t", " "}).Draw(t, "separator")
		spelling := rapid.SampledFrom([]string{"whole", "pandas", "savetxt", "savetxt unit", "shortest", "signed"}).Draw(t, "spelling")
		line := ""
		for _, pixel := range want {
			line += spellings[spelling](float64(pixel)) + separator
		}
		if count, length := scanNumbers(padded(line), separator[0], make([]float64, len(want))); count != len(want) || length != len(line) {
			t.Fatalf("%q: took %d numbers in %d bytes", line, count, length)
		}
		got := make([]byte, len(want))
		if count, _ := scanBytes(padded(line), separator[0], got); spelling == "whole" && (count < len(want)-4 || !slices.Equal(got, want)) {
			t.Fatalf("%q: took %d bytes, %v", line, count, got)
		}
	})
}

// FuzzFastPaths checks that any cell that a fast path takes means the same to strconv.
func FuzzFastPaths(f *testing.F) {
	for _, seed := range []string{cleanCSV, "1,:,3,1000,", `2.550000000000000000e+02, "-0.5",0.0,0.0,3.9e-03,`, "0,5;1,234;0,125;"} {
		f.Add(seed, strings.Contains(seed, ";"))
	}
	f.Fuzz(func(t *testing.T, text string, semicolons bool) {
		separator := map[bool]string{false: ",", true: ";"}[semicolons]
		check := func(count, length int, value func(i int) float64) {
			cells := strings.Split(text[:length], separator)
			if len(cells) != count+1 || cells[count] != "" {
				t.Fatalf("took %q as %d cells", text[:length], count)
			}
			for i, cell := range cells[:count] {
				want, ok := parseNumber(unquote(cell))
				if !ok || math.Abs(want-value(i)) > 1e-13*max(1, math.Abs(want)) {
					t.Fatalf("read %q as %s", cell, strconv.FormatFloat(value(i), 'g', -1, 64))
				}
			}
		}
		pixels, numbers := make([]byte, 6), make([]float64, 6)
		count, length := scanBytes(padded(text), separator[0], pixels)
		check(count, length, func(i int) float64 { return float64(pixels[i]) })
		count, length = scanNumbers(padded(text), separator[0], numbers)
		check(count, length, func(i int) float64 { return numbers[i] })
	})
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

func BenchmarkOpenCSV(b *testing.B) {
	for _, spelling := range []string{"whole", "shortest", "savetxt unit"} {
		b.Run(spelling, func(b *testing.B) {
			file := fileOf("f", form{spelling: spelling, label: "first", separator: ",", ending: "\n"}.write(penLike(10_000)))
			b.SetBytes(file.Size)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Open([]File{file}, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkChecksum(b *testing.B) {
	set := digitLike(10_000)
	b.SetBytes(int64(len(set.Pixels)))
	for b.Loop() {
		set.Checksum()
	}
}
