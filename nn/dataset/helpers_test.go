package dataset

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func fileOf(name, content string) File { return FileOf(name, []byte(content)) }

// readOne opens a single file named f.
func readOne(content string, corrections Corrections) (*Set, error) {
	contents, err := Open([]File{fileOf("f", content)}, Options{Corrections: corrections})
	if err != nil {
		return nil, err
	}
	return contents.Set, nil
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

func checkConsistent(t *testing.T, set *Set) {
	t.Helper()
	if set.Len() == 0 || len(set.Pixels) != set.Len()*set.Height*set.Width || int(slices.Max(set.Labels)) != max(len(set.Classes)-1, 0) {
		t.Fatalf("inconsistent set: %+v", set)
	}
}

const cleanCSV = "7,0,12,255,0\n10,0,0,0,0\n7,200,0,3,99\n"

var cleanSet = &Set{
	Name: "f", Height: 2, Width: 2, Classes: []string{"7", "10"},
	Pixels: []byte{0, 12, 255, 0, 0, 0, 0, 0, 200, 0, 3, 99}, Labels: []byte{0, 1, 0},
}
