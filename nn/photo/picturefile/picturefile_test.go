package picturefile

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/inkling/inkling/internal/snapshot"
)

func TestEveryRotationTagGivesTheUprightPicture(t *testing.T) {
	const w, h = 24, 16
	upright := image.NewGray(image.Rect(0, 0, w, h))
	for i := range upright.Pix { // flat blocks of 8 × 8 survive JPEG exactly
		upright.Pix[i] = byte(40 * (i/w/8*3 + i%w/8))
	}
	want, err := Upright(upright, 1)
	if err != nil {
		t.Fatal(err)
	}
	for tag := 1; tag <= 8; tag++ {
		got, err := Decode(bytes.NewReader(snapshot.JPEG(upright, tag)))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("tag %d does not give the upright picture (%v)", tag, err)
		}
	}
}

func TestFormatsDecodeWholeAndFailWhenCutShort(t *testing.T) {
	picture := snapshot.Page{Width: 60, Height: 40, DigitHeight: 30, Rows: []string{"5"}}.Photo()
	for name, encode := range map[string]func(io.Writer, image.Image) error{
		"png": png.Encode, "bmp": bmp.Encode,
		"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) },
		"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"tiff": func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) },
	} {
		var file bytes.Buffer
		if err := encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		if _, err := Decode(bytes.NewReader(file.Bytes())); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := Decode(bytes.NewReader(file.Bytes()[:file.Len()/2])); err == nil {
			t.Errorf("half a %s was accepted", name)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for file, cause := range map[string]string{
		"GIF89a\xe0\x2e\xe0\x2e\x00\x00\x00": "12000×12000 pixels, and the limit is 120 megapixels", // a header alone
		"some text":                          "not a PNG, JPEG",
	} {
		if _, err := Decode(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
