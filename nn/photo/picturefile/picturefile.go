// Package picturefile decodes PNG, JPEG, GIF, WebP, BMP and TIFF files for nn/photo, upright
// as their rotation tag says. It is apart so that a page, whose browser decodes, need not link it.
//
// Importing it also lets nn/dataset read folders of pictures.
//
// It may import nn/dataset, nn/photo and nn/recipe.
package picturefile

import (
	"errors"
	"fmt"
	"image"
	_ "image/gif" // each of these registers its format
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"

	"github.com/bep/imagemeta"
	_ "golang.org/x/image/bmp" // registers BMP
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/tiff" // registers TIFF, and the next WebP
	_ "golang.org/x/image/webp"

	"github.com/inkling/inkling/nn/photo"
	"github.com/inkling/inkling/nn/recipe"
)

// Read returns the rows of handwritten digits that a model finds in the picture at path.
func Read(path string, model *recipe.Model) ([]photo.Row, error) {
	picture, err := Open(path)
	if err != nil {
		return nil, err
	}
	return photo.Read(picture, model), nil
}

// Open decodes the file at path, and names it in any error.
func Open(path string) (*photo.Picture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	picture, err := Decode(io.NewSectionReader(file, 0, 1<<62))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return picture, nil
}

// Decode reads a picture. One that is too large is refused by its header.
func Decode(file interface {
	io.ReaderAt
	Size() int64
},
) (*photo.Picture, error) {
	fromStart := func() *io.SectionReader { return io.NewSectionReader(file, 0, file.Size()) }
	header, format, err := image.DecodeConfig(fromStart())
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("this is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture")
	}
	if err != nil {
		return nil, fmt.Errorf("the picture cannot be decoded: %w", err)
	}
	if err := photo.CheckSize(header.Width, header.Height); err != nil {
		return nil, err
	}
	stored, _, err := image.Decode(fromStart())
	if err != nil {
		return nil, fmt.Errorf("the picture cannot be decoded: %w", err)
	}
	return Upright(stored, orientation(fromStart(), format))
}

// orientation returns the Exif rotation tag, which is 1 for a picture that is stored upright.
func orientation(file io.ReadSeeker, format string) int {
	formats := map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "tiff": imagemeta.TIFF, "webp": imagemeta.WebP}
	found := 1
	// As in a browser, a picture whose tags are missing or damaged is taken as stored.
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: file, ImageFormat: formats[format], Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			if value, ok := tag.Value.(uint16); ok {
				found = int(value)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return found
}

// Upright turns and mirrors a picture by an Exif orientation from 1 to 8, and shrinks it for reading.
func Upright(stored image.Image, orientation int) (*photo.Picture, error) {
	bounds := stored.Bounds()
	w, h := float64(bounds.Dx()), float64(bounds.Dy())
	turn, turned := map[int]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0}, 3: {-1, 0, w, 0, -1, h}, 4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0}, 6: {0, -1, h, 1, 0, 0}, 7: {0, -1, h, -1, 0, w}, 8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if turned && orientation >= 5 {
		w, h = h, w
	}
	return photo.NewPicture(int(w), int(h), func(strip *image.NRGBA) {
		// Drawing is fast only onto RGBA, which has the same bytes wherever it is opaque.
		premultiplied := (*image.RGBA)(strip)
		if turned {
			draw.NearestNeighbor.Transform(premultiplied, turn, stored, bounds, draw.Src, nil)
		} else {
			draw.Draw(premultiplied, strip.Rect, stored, bounds.Min.Add(strip.Rect.Min), draw.Src)
		}
		if !premultiplied.Opaque() {
			draw.Draw(strip, strip.Rect, premultiplied, strip.Rect.Min, draw.Src)
		}
	})
}
