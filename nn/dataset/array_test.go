package dataset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// arraySamples is what testdata/arrays.py saves in each of its forms.
func arraySamples() *Set {
	set := &Set{Height: 8, Width: 8, Classes: []string{"0", "1", "2"}, Pixels: make([]byte, 12*64)}
	for i := range set.Pixels {
		switch n, row, column := i/64, i/8%8, i%8; {
		case column == 2+n%3 && row > 0:
			set.Pixels[i] = 255
		case row == 1 && column > 1 && column < 7:
			set.Pixels[i] = byte(20*n + column)
		}
	}
	for n := range 12 {
		set.Labels = append(set.Labels, byte(n*7%3))
	}
	return set
}

func savedByPython(t testing.TB, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// openSame opens files, checks their samples, and checks that the findings change nothing as corrections.
func openSame(t *testing.T, want *Set, corrections Corrections, files ...File) *Contents {
	t.Helper()
	var contents *Contents
	for range 2 {
		got, err := Open(files, Options{Corrections: corrections})
		if err != nil {
			t.Fatalf("with %v: %v", corrections, err)
		}
		if got.Set.Checksum() != want.Checksum() {
			t.Fatalf("with %v: got %d×%d, %v of %v, and %v\nwant %v", corrections, got.Set.Height, got.Set.Width, got.Set.Labels, got.Set.Classes, got.Findings, want.Labels)
		}
		if contents == nil {
			contents, corrections = got, Corrections{}
			for _, finding := range got.Findings {
				corrections[finding.Setting] = finding.Value
			}
		}
	}
	return contents
}

// refusal checks that a file is refused in those words, without taking much memory.
func refusal(t *testing.T, file File, words ...string) (setting string, choices []string) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Open([]File{file}, Options{})
	runtime.ReadMemStats(&after)
	var placed *FileError
	if !errors.As(err, &placed) {
		t.Fatalf("%s: got %v, want a FileError", file.Name, err)
	}
	for _, word := range append(words, file.Name) {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 32<<20 {
		t.Errorf("refusing %s took %d bytes", file.Name, taken)
	}
	return placed.Setting, placed.Choices
}

var pythonForms = []string{
	"original.mat", "original.mat.tar.bz2", "rows.mat", "label-first.mat", "one-hot.mat", "stack.mat", "colour.mat", "struct.mat",
	"keras.npz", "fortran.npz", "half.npz", "channels.npz", "sklearn.npz",
}

func TestFilesOfSciPyAndNumPy(t *testing.T) {
	for _, name := range pythonForms {
		t.Run(name, func(t *testing.T) {
			want, content := arraySamples(), savedByPython(t, name)
			got := openSame(t, want, nil, FileOf(name, content))
			if hasTest := name == "struct.mat" || name == "keras.npz"; hasTest != (got.Test != nil) || hasTest && got.Test.Checksum() != want.Checksum() {
				t.Errorf("the test part is %v", got.Test)
			}
			openSame(t, want, nil, FileOf(name+".gz", []byte(gzipped(t, string(content)))))
			openSame(t, want, nil, FileOf("all.zip", zipOf(t, name, string(content))))
		})
	}
}

func TestCutOffArraysAreNeverReadWrongly(t *testing.T) {
	for _, name := range []string{"original.mat", "struct.mat", "original.mat.tar.bz2", "fortran.npz"} {
		content := savedByPython(t, name)
		for end := range content {
			got, err := Open([]File{FileOf(name, content[:end])}, Options{})
			// A file that ends between two variables is a whole file of fewer.
			if err == nil && (got.Set.Labelled() || !bytes.Equal(got.Set.Pixels, arraySamples().Pixels)) {
				t.Errorf("%s was read though cut at byte %d", name, end)
			}
		}
	}
}

// matOf builds a file of doubles stored as bytes, as MATLAB saves them.
func matOf(order binary.AppendByteOrder, variables ...variable) []byte {
	element := func(dataType uint32, body []byte) []byte {
		if len(body) <= 4 {
			return append(append(order.AppendUint32(nil, uint32(len(body))<<16|dataType), body...), make([]byte, 4-len(body))...)
		}
		return slices.Concat(order.AppendUint32(order.AppendUint32(nil, dataType), uint32(len(body))), body, make([]byte, -len(body)&7))
	}
	file := order.AppendUint16(order.AppendUint16(fmt.Appendf(nil, "%-124s", "MATLAB 5.0 MAT-file"), 0x100), 'M'<<8|'I')
	for _, v := range variables {
		flags, shape := order.AppendUint32(order.AppendUint32(nil, 6), 0), order.AppendUint32(order.AppendUint32(nil, v.rows), v.columns)
		file = append(file, element(14, slices.Concat(element(6, flags), element(5, shape), element(1, []byte(v.name)), element(2, v.values)))...)
	}
	return file
}

type variable struct {
	name          string
	rows, columns uint32
	values        []byte
}

func matFileOf(variables ...variable) File {
	return FileOf("a.mat", matOf(binary.LittleEndian, variables...))
}

func npyOf(element, shape string, values []byte) []byte {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }\n", element, shape)
	return slices.Concat([]byte("\x93NUMPY\x01\x00"), []byte{byte(len(header)), 0}, []byte(header), values)
}

func TestArraysBuiltByHand(t *testing.T) {
	want := arraySamples()
	x, y := variable{"X", 64, 12, want.Pixels}, variable{"y", 12, 1, want.Labels}
	openSame(t, want, nil, FileOf("big-endian.mat", matOf(binary.BigEndian, x, y)))
	openSame(t, want, nil, FileOf("y.mat", matOf(binary.LittleEndian, y)), FileOf("X.mat", matOf(binary.LittleEndian, x)))
	openSame(t, want, nil, FileOf("X.npy", npyOf("|u1", "12L, 1L, 8L, 8L", want.Pixels)), FileOf("y.npy", npyOf("|i1", "12,", want.Labels)))

	x3, y1 := string(npyOf("|u1", "12, 8, 8", want.Pixels)), string(npyOf("|u1", "12,", want.Labels))
	folders := FileOf("a.zip", zipOf(t, "test/X.npy", x3, "test/y.npy", y1, "train/X.npy", x3, "train/y.npy", y1))
	if got := openSame(t, want, Corrections{settingLabelArray: "train/y"}, folders); got.Test == nil || !got.Test.Labelled() {
		t.Errorf("the test part is %v", got.Test)
	}

	byClass := &Set{Height: 8, Width: 8, Classes: []string{"3", "8"}, Pixels: want.Pixels[:5*64], Labels: []byte{0, 0, 1, 1, 1}}
	first, second := want.Pixels[:2*64], want.Pixels[2*64:5*64]
	got := openSame(t, byClass, nil, matFileOf(variable{"train3", 64, 2, first}, variable{"test3", 64, 3, second},
		variable{"train8", 64, 3, second}, variable{"test8", 64, 2, first}))
	if got.Test == nil || !slices.Equal(got.Test.Counts(), []int{3, 2}) {
		t.Errorf("the test part is %v", got.Test)
	}
}

func TestEMNISTMappingNamesTheClasses(t *testing.T) {
	want := arraySamples()
	file := matFileOf(variable{"images", 64, 12, want.Pixels}, variable{"labels", 12, 1, want.Labels}, variable{"mapping", 3, 3, []byte("\x00\x01\x02ABCabc")})
	if got, err := Open([]File{file}, Options{}); err != nil || !slices.Equal(got.Set.Classes, []string{"A", "B", "C"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLargeVariablesAreStreamed(t *testing.T) {
	want := arraySamples()
	want.Pixels, want.Labels = bytes.Repeat(want.Pixels, 1500), bytes.Repeat(want.Labels, 1500)
	content := matOf(binary.LittleEndian, variable{"data", 64, 18000, want.Pixels}, variable{"label", 1, 18000, want.Labels})
	openSame(t, want, nil, FileOf("a.mat", content))
	openSame(t, want, nil, FileOf("a.mat.gz", []byte(gzipped(t, string(content)))))
}

func TestAmbiguousArraysAsk(t *testing.T) {
	want := arraySamples()
	x, y := variable{"a", 64, 12, want.Pixels}, variable{"p", 1, 12, want.Labels}
	square := &Set{Height: 8, Width: 8, Classes: want.Classes, Pixels: bytes.Repeat(want.Pixels, 6)[:64*64], Labels: bytes.Repeat(want.Labels, 6)[:64]}
	for _, c := range []struct {
		setting, answer string
		file            File
		want            *Set
	}{
		{settingPixelArray, "a", matFileOf(variable{"b", 64, 12, bytes.Repeat([]byte{9}, 768)}, x, y), want},
		{settingLabelArray, "p", matFileOf(x, variable{"q", 1, 12, make([]byte, 12)}, y), want},
		{settingSamplesIn, "columns", matFileOf(variable{"a", 64, 64, square.Pixels}, variable{"y", 1, 64, square.Labels}), square},
	} {
		if setting, choices := refusal(t, c.file); setting != c.setting || !slices.Contains(choices, c.answer) {
			t.Errorf("asked for %s among %v, want %s", setting, choices, c.setting)
		}
		openSame(t, c.want, Corrections{c.setting: c.answer}, c.file)
	}
	positional := FileOf("a.npz", zipOf(t, "arr_0.npy", string(npyOf("|u1", "12, 64", want.Pixels)), "arr_1.npy", string(npyOf("|u1", "12,", want.Labels)),
		"arr_2.npy", string(npyOf("|u1", "2, 8, 8", want.Pixels[:128])), "arr_3.npy", string(npyOf("|u1", "2,", want.Labels[:2]))))
	refusal(t, positional, "arr_0", "arr_2")
	openSame(t, want, Corrections{settingPixelArray: "arr_0"}, positional)
	if _, err := Open([]File{matFileOf(x, y)}, Options{Corrections: Corrections{settingLabelArray: "typo"}}); err == nil {
		t.Error("a correction that names no array was ignored")
	}
}

func TestArraysThatAreRefused(t *testing.T) {
	want := arraySamples()
	x := variable{"X", 64, 12, want.Pixels}
	damaged := savedByPython(t, "struct.mat")
	damaged[len(damaged)-1]++
	refusal(t, FileOf("a.mat", damaged), "byte 128", "checksum")
	refusal(t, FileOf("a.mat", savedByPython(t, "sparse.mat")), "X (a sparse matrix", "full()")
	refusal(t, FileOf("a.mat", savedByPython(t, "v4.mat")), "v4", "-v7")
	refusal(t, FileOf("a.mat", fmt.Appendf(nil, "%-124s\x00\x02IM", "MATLAB 7.3 MAT-file")), "v7.3", "-v7")
	refusal(t, FileOf("a.npz", savedByPython(t, "pickled.npz")), "y (pickled")
	refusal(t, matFileOf(x, variable{"y", 11, 1, want.Labels[:11]}), "12 pictures", "y (11×1)")
	refusal(t, matFileOf(x, variable{"y", 12, 3, make([]byte, 36)}), "one-hot")
	refusal(t, matFileOf(variable{"X", 784, 1e9, want.Pixels}), "variable X at byte 128", "784×1000000000")
	refusal(t, FileOf("a.npy", npyOf("|u1", "1000000, 784", nil)), "cut off", "1000000×784")
	refusal(t, FileOf("a.npy.gz", []byte(gzipped(t, string(npyOf("|u1", "100000, 784", nil))))), "cut off")
	refusal(t, FileOf("a.npy.gz", []byte(gzipped(t, string(npyOf("|u1", "1000000, 784", nil))))), "500 times")
	refusal(t, FileOf("a.npy.gz", []byte(gzipped(t, string(npyOf("|u1", "1000000000, 784", nil))))), "limit")
	refusal(t, FileOf("a.npy", []byte("\x93NUMPY\x02\x00\xff\xff\xff\xff")), "damaged")
	refusal(t, FileOf("a.npy", npyOf("|u1", "2, 200, 200", make([]byte, 80000))), "128 pixels a side")
}
