package dataset

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

const (
	imagesHeader = "\x00\x00\x08\x03" + "\x00\x00\x00\x03" + "\x00\x00\x00\x02" + "\x00\x00\x00\x02"
	cleanImages  = imagesHeader + "\x00\x0c\xff\x00" + "\x00\x00\x00\x00" + "\xc8\x00\x03\x63"
	cleanLabels  = "\x00\x00\x08\x01" + "\x00\x00\x00\x03" + "\x07\x0a\x07"
)

func readPair(images, labels string) (*Set, error) {
	return ReadIDX("f", strings.NewReader(images), "l", strings.NewReader(labels))
}

func TestIDX(t *testing.T) {
	if set, err := readPair(gzipped(t, cleanImages), cleanLabels); err != nil || !reflect.DeepEqual(set, cleanSet) {
		t.Errorf("got %+v, %v", set, err)
	}
	for _, c := range []struct{ images, labels, want string }{
		{cleanImages[:25], cleanLabels, "f: the file is cut off"},
		{cleanImages[:24], cleanLabels, "f: the file is cut off"},
		{cleanImages[:6], cleanLabels, "f: the file is cut off"},
		{cleanImages, cleanLabels[:10], "l: the file is cut off"},
		{cleanImages + "x", cleanLabels, "f: the file is longer than its header says"},
		{cleanLabels, cleanImages, "l: this IDX file holds images, where labels are needed"},
		{cleanImages, cleanCSV, "l: this is not an IDX file"},
		{cleanImages, cleanLabels[:7] + "\x01\x07", "f: there are 3 images but 1 labels"},
		{"\x00\x00\x0d" + cleanImages[3:], cleanLabels, "only unsigned bytes"},
		{cleanImages, cleanLabels[:4] + "\xff\xff\xff\xff", "l: the data is over the limit of 1,000,000 samples"},
		{imagesHeader[:12] + "\xff\xff\xff\xff", cleanLabels, "over the limit of 128 pixels a side"},
		{"\x00\x00\x08\x03\x00\x0f\x00\x00\x00\x00\x00\x80\x00\x00\x00\x80", cleanLabels, "over the limit of 1 GiB"},
	} {
		if _, err := readPair(c.images, c.labels); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestIDXLabelsAreFoundByName(t *testing.T) {
	for _, c := range []struct {
		images, labels string
		found          bool
	}{
		{"train-images-idx3-ubyte", "train-labels-idx1-ubyte", true},
		{"t10k-images.idx3-ubyte", "T10K-labels-idx1-ubyte.gz", true},
		{"train-images-idx3-ubyte", "t10k-labels-idx1-ubyte", false},
		{"x.bin", "y.bin", false},
	} {
		folder := t.TempDir()
		images, labels := filepath.Join(folder, c.images), filepath.Join(folder, c.labels)
		if err := errors.Join(os.WriteFile(images, []byte(cleanImages), 0o600), os.WriteFile(labels, []byte(cleanLabels), 0o600)); err != nil {
			t.Fatal(err)
		}
		if _, err := VisitFile(images, "", nil); (err == nil) != c.found || errors.Is(err, ErrNoLabels) == c.found {
			t.Errorf("%+v: %v", c, err)
		}
		if set, err := VisitFile(images, labels, nil); err != nil || set.Name != c.images || !reflect.DeepEqual(set.Labels, cleanSet.Labels) {
			t.Errorf("%+v with the labels named: %+v, %v", c, set, err)
		}
	}
}

func FuzzReadIDX(f *testing.F) {
	f.Add(cleanImages, cleanLabels)
	f.Fuzz(func(t *testing.T, images, labels string) {
		if set, err := readPair(images, labels); err == nil {
			checkConsistent(t, set)
		}
	})
}
