package dataset

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	imagesHeader = "\x00\x00\x08\x03" + "\x00\x00\x00\x03" + "\x00\x00\x00\x02" + "\x00\x00\x00\x02"
	cleanImages  = imagesHeader + "\x00\x0c\xff\x00" + "\x00\x00\x00\x00" + "\xc8\x00\x03\x63"
	cleanLabels  = "\x00\x00\x08\x01" + "\x00\x00\x00\x03" + "\x07\x0a\x07"
)

func openPair(images, labels string) (*Contents, error) {
	return Open([]File{fileOf("f", images), fileOf("l", labels)}, Options{})
}

func TestIDX(t *testing.T) {
	got := mustOpen(t, nil, fileOf("l", cleanLabels), fileOf("f", gzipped(t, cleanImages)))
	if !reflect.DeepEqual(got.Set, cleanSet) {
		t.Errorf("got %+v", got.Set)
	}
	for _, c := range []struct{ images, labels, want string }{
		{cleanImages[:25], cleanLabels, "f: the file is cut off"},
		{gzipped(t, cleanImages[:24]), cleanLabels, "f: the file is cut off"},
		{cleanImages[:6], cleanLabels, "f: the file is cut off"},
		{cleanImages, cleanLabels[:10], "l: the file is cut off"},
		{cleanImages + "x", cleanLabels, "f: the file is longer than its header says"},
		{cleanLabels, cleanLabels, "f: this holds labels only"},
		{cleanImages, cleanLabels[:7] + "\x02\x07\x07", "f: there are 3 pictures, but l has 2 labels"},
		{"\x00\x00\x0d" + cleanImages[3:], cleanLabels, "only unsigned bytes"},
		{cleanImages, cleanLabels[:4] + "\xff\xff\xff\xff", "l: the data is over the limit of 1,000,000 samples"},
		{imagesHeader[:12] + "\xff\xff\xff\xff", cleanLabels, "over the limit of 128 pixels a side"},
		{"\x00\x00\x08\x03\x00\x0f\x00\x00\x00\x00\x00\x80\x00\x00\x00\x80", cleanLabels, "over the limit of 1 GiB"},
	} {
		if _, err := openPair(c.images, c.labels); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestIDXCompanionsAreFoundByName(t *testing.T) {
	for _, c := range []struct {
		images, labels string
		classes        []string
	}{
		{"train-images-idx3-ubyte", "train-labels-idx1-ubyte", []string{"7", "10"}},
		{"t10k-images.idx3-ubyte", "T10K-labels-idx1-ubyte.gz", []string{"7", "10"}},
		{"emnist-letters-train-images-idx3-ubyte", "emnist-letters-train-labels-idx1-ubyte", []string{"G", "J"}},
		{"train-images-idx3-ubyte", "t10k-labels-idx1-ubyte", nil},
	} {
		folder := t.TempDir()
		write := func(name, content string) error {
			return os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600)
		}
		if err := errors.Join(write(c.images, cleanImages), write(c.labels, cleanLabels), write("emnist-letters-mapping.txt", "7 71 103\n10 74 106\n")); err != nil {
			t.Fatal(err)
		}
		if set, err := ReadFile(filepath.Join(folder, c.images)); err != nil || set.Name != c.images || !slices.Equal(set.Classes, c.classes) {
			t.Errorf("%+v: %+v, %v", c, set, err)
		}
	}
}

func FuzzIDX(f *testing.F) {
	f.Add(cleanImages, cleanLabels)
	f.Fuzz(func(t *testing.T, images, labels string) {
		if contents, err := openPair(images, labels); err == nil {
			checkConsistent(t, contents.Set)
		}
	})
}
