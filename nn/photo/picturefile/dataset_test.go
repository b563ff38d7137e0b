package picturefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
)

// twelveDigits is sevens and ones in turn, no two alike.
func twelveDigits() *dataset.Set {
	set := &dataset.Set{Height: ink.Side, Width: ink.Side, Classes: []string{"1", "7"}}
	for i := range 12 {
		stroke := ink.Stroke{{X: 0, Y: 0}, {X: 60, Y: 0}, {X: float64(20 + 2*i), Y: 100}}
		digit := ink.Drawing{stroke[i%2:]}.Digit()
		set.Pixels, set.Labels = append(set.Pixels, digit[:]...), append(set.Labels, byte(1-i%2))
	}
	return set
}

type saving struct {
	canvas func(image.Rectangle) draw.Image
	colour func(ink byte) color.Color
	encode func(io.Writer, image.Image) error
}

func greyCanvas(r image.Rectangle) draw.Image   { return image.NewGray(r) }
func colourCanvas(r image.Rectangle) draw.Image { return image.NewNRGBA(r) }
func lightInk(v byte) color.Color               { return color.Gray{v} }
func darkInk(v byte) color.Color                { return color.Gray{255 - v} }

var plainPNG = saving{greyCanvas, lightInk, png.Encode}

// save enlarges sample i by the scale, and names it by a format that takes the class and i.
func (s saving) save(t *testing.T, format string, i, scale int) dataset.File {
	t.Helper()
	set := twelveDigits()
	pixels, label := set.Sample(i)
	side := ink.Side * scale
	picture := s.canvas(image.Rect(0, 0, side, side))
	for p := range side * side {
		picture.Set(p%side, p/side, s.colour(pixels[p/side/scale*ink.Side+p%side/scale]))
	}
	var file bytes.Buffer
	if err := s.encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return dataset.FileOf(strings.NewReplacer("CLASS", set.Classes[label], "N", fmt.Sprint(i), "THIRD", fmt.Sprint(i/4), "WHO", []string{"ann", "bo"}[i/6]).Replace(format), file.Bytes())
}

func (s saving) saveAll(t *testing.T, format string) (files []dataset.File) {
	for i := range 12 {
		files = append(files, s.save(t, format, i, 1))
	}
	return files
}

func mustOpen(t *testing.T, files []dataset.File, corrections dataset.Corrections) *dataset.Contents {
	t.Helper()
	contents, err := dataset.Open(files, dataset.Options{Corrections: corrections})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestSmallPicturesAreTakenWithoutLoss(t *testing.T) {
	var greys color.Palette
	for v := range 256 {
		greys = append(greys, darkInk(byte(v)))
	}
	for name, s := range map[string]saving{
		"grey":          plainPNG,
		"dark on light": {colourCanvas, darkInk, png.Encode},
		"transparent":   {colourCanvas, func(v byte) color.Color { return color.NRGBA{A: v} }, png.Encode},
		"16 bits":       {func(r image.Rectangle) draw.Image { return image.NewGray16(r) }, lightInk, png.Encode},
		"BMP":           {colourCanvas, lightInk, bmp.Encode},
		"GIF": {
			func(r image.Rectangle) draw.Image { return image.NewPaletted(r, greys) }, lightInk,
			func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		},
	} {
		if got := mustOpen(t, s.saveAll(t, "digits/CLASS/N.pic"), nil); got.Set.Checksum() != twelveDigits().Checksum() {
			t.Errorf("%s: the samples differ: %v, %v", name, got.Set.Labels, got.Findings)
		}
	}
}

func TestLabelsOfPictures(t *testing.T) {
	for format, want := range map[string][]string{
		"CLASS/N.png":             {"1", "7"},
		"set/kind-CLASS/N.png":    {"kind-1", "kind-7"},
		"set/CLASS/THIRD_N.png":   {"1", "7"},
		"set/wTHIRD/CLASS_N.png":  {"1", "7"},
		"set/CLASS_N.png":         {"1", "7"},
		"set/WHO/img_N.png":       {"ann", "bo"},
		"set/WHO/CLASS/img_N.png": {"1", "7"},
		"set/N.png":               nil,
		"set/N_CLASS.png":         nil,
	} {
		if got := mustOpen(t, plainPNG.saveAll(t, format), nil).Set; !slices.Equal(got.Classes, want) || got.Len() != 12 {
			t.Errorf("%s: %d samples of %v, want %v", format, got.Len(), got.Classes, want)
		}
	}

	files := plainPNG.saveAll(t, "set/WHO/CLASS_N.png")
	var asked *dataset.FileError
	if _, err := dataset.Open(files, dataset.Options{}); !errors.As(err, &asked) || asked.Setting != "labels-in" {
		t.Fatalf("got %v, want a question", err)
	}
	if got := mustOpen(t, files, dataset.Corrections{"labels-in": "names"}).Set; !slices.Equal(got.Counts(), []int{6, 6}) || got.Classes[1] != "7" {
		t.Errorf("got %v of %v", got.Counts(), got.Classes)
	}
}

func TestPicturesWithATestPartAndAnIllustration(t *testing.T) {
	for format, labelled := range map[string]bool{"set/testing/CLASS/N.png": true, "set/test/N.png": false} {
		files := slices.Concat(plainPNG.saveAll(t, format), plainPNG.saveAll(t, "set/training/CLASS/N.png"))
		got, want := mustOpen(t, append(files, plainPNG.save(t, "set/preview.png", 0, 5)), nil), twelveDigits()
		if got.Set.Checksum() != want.Checksum() || got.Test == nil || got.Test.Labelled() != labelled || !bytes.Equal(got.Test.Pixels, want.Pixels) {
			t.Errorf("%s: the parts are wrong", format)
		}
		if !strings.Contains(fmt.Sprint(got.Notes), "preview.png") {
			t.Errorf("the notes %q leave out the illustration", got.Notes)
		}
	}
}

func TestPicturesOfMixedSizeAreNormalised(t *testing.T) {
	var files []dataset.File
	for i := range 12 {
		files = append(files, saving{greyCanvas, darkInk, png.Encode}.save(t, "scans/CLASS/N.png", i, 1+i%5))
	}
	got, want := mustOpen(t, files, nil).Set, twelveDigits()
	if len(got.Pixels) != len(want.Pixels) || !slices.Equal(got.Labels, want.Labels) {
		t.Fatalf("got %d×%d, and the labels %v", got.Height, got.Width, got.Labels)
	}
	var shared, all int
	for i, v := range got.Pixels {
		shared, all = shared+int(min(v, want.Pixels[i])), all+int(max(v, want.Pixels[i]))
	}
	if 10*shared < 7*all {
		t.Errorf("only %d of %d parts of ink are where they were", shared, all)
	}
}

func TestAListDoesNotLabelPictures(t *testing.T) {
	list := dataset.FileOf("set/labels.csv", []byte("label\n"+strings.Repeat("3\n4\n", 6)))
	if got := mustOpen(t, append(plainPNG.saveAll(t, "set/CLASS/N.png"), list), nil); got.Set.Checksum() != twelveDigits().Checksum() {
		t.Errorf("the classes are %v", got.Set.Classes)
	}
	if _, err := dataset.Open(append(plainPNG.saveAll(t, "set/N.png"), list), dataset.Options{}); err == nil || !strings.Contains(err.Error(), "from a list") {
		t.Errorf("got %v", err)
	}
}

func TestDamagedPictureIsNamed(t *testing.T) {
	files := plainPNG.saveAll(t, "set/CLASS/N.png")
	files[3].Size /= 2
	if _, err := dataset.Open(files, dataset.Options{}); err == nil || !strings.Contains(err.Error(), "set/1/3.png") {
		t.Errorf("got %v", err)
	}
}
