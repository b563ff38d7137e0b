package photo_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/snapshot"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/photo"
	"github.com/inkling/inkling/nn/photo/picturefile"
	"github.com/inkling/inkling/static"
)

func read(t *testing.T, picture image.Image) []photo.Row {
	t.Helper()
	model, err := modelfile.Read(bytes.NewReader(static.Starter()))
	if err != nil {
		t.Fatal(err)
	}
	shrunk, err := picturefile.Upright(picture, 1)
	if err != nil {
		t.Fatal(err)
	}
	return photo.Read(shrunk, model)
}

func wantRows(t *testing.T, picture image.Image, want ...string) {
	t.Helper()
	if got := photo.Lines(read(t, picture)); strings.Join(got, "/") != strings.Join(want, "/") {
		t.Errorf("read %q, want %q", got, want)
	}
}

func TestEachFaultOfAPhotoLosesNoDigitAndInventsNone(t *testing.T) {
	for name, page := range map[string]snapshot.Page{
		"clean":          {},
		"shadow":         {Shadow: true},
		"dim and faint":  {Dim: 0.6, Fade: 0.6},
		"ruled":          {Ruled: true, Tilt: 0.05},
		"squared":        {Squared: true, Tilt: -0.1, Shadow: true},
		"page on a desk": {Desk: true, Tilt: 0.08},
		"specks":         {Specks: 80},
		"light on dark":  {Negative: true},
		"broken strokes": {Broken: true, Pitch: 1.2},
		"tilted":         {Tilt: 0.3},
	} {
		t.Run(name, func(t *testing.T) {
			page.Width, page.Height, page.DigitHeight, page.Noise = 640, 480, 50, 3
			wantRows(t, page.Photo())
			page.Rows = []string{"40213", "98576", "111"}
			wantRows(t, page.Photo(), page.Rows...)
		})
	}
}

func TestTheGrainOfADeskInShadowAddsNoOneToARow(t *testing.T) {
	page := snapshot.Page{
		Width: 1800, Height: 1300, DigitHeight: 130, Rows: []string{"40213", "98576"},
		Tilt: -0.05, Noise: 3, Ruled: true, Shadow: true, Desk: true,
	}
	wantRows(t, page.Photo(), page.Rows...)
}

func TestTouchingDigitsAreCutApart(t *testing.T) {
	page := snapshot.Page{Width: 500, Height: 300, DigitHeight: 60, Pitch: 0.64, Rows: []string{"20", "360"}}
	wantRows(t, page.Photo(), page.Rows...)
}

func TestACloseCropIsOneDigit(t *testing.T) {
	for _, side := range []int{28, 90, 400} {
		for _, digit := range strings.Split("0123456789", "") {
			wantRows(t, snapshot.Page{Width: side, Height: side, DigitHeight: 0.88 * float64(side), Rows: []string{digit}}.Photo(), digit)
		}
	}
}

func TestInkOnNothingIsReadInBlackAndInWhite(t *testing.T) {
	grey := snapshot.Page{Width: 300, Height: 120, DigitHeight: 50, Rows: []string{"725"}}.Photo()
	for _, shade := range []byte{0, 255} {
		picture := image.NewNRGBA(grey.Rect)
		for i, v := range grey.Pix {
			picture.SetNRGBA(i%300, i/300, color.NRGBA{shade, shade, shade, 235 - min(v, 235)})
		}
		wantRows(t, picture, "725")
	}
}

func TestBoxesAreInPixelsOfTheFullPicture(t *testing.T) {
	rows := read(t, snapshot.Page{Width: 2000, Height: 1000, DigitHeight: 200, Rows: []string{"0"}}.Photo())
	want := image.Rect(932, 392, 1068, 608) // 120 × 200 about the middle, and half a pen more
	if len(rows) != 1 || !rows[0][0].Box.In(want.Inset(-5)) || !want.Inset(5).In(rows[0][0].Box) {
		t.Errorf("found %q, want one box near %v", photo.Lines(rows), want)
	}
}

func TestNoiseOfAnyShapeHasNoDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []image.Point{{1, 1}, {1, 900}, {900, 2}, {7, 5}, {100, 100}, {500, 400}} {
		picture := image.NewGray(image.Rectangle{Max: size})
		for i := range picture.Pix {
			picture.Pix[i] = byte(random.Uint32())
		}
		wantRows(t, picture)
	}
}
