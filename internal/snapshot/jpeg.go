package snapshot

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
)

// JPEG saves an upright picture as a camera does: in colour, stored turned, with an Exif orientation from 1 to 8.
func JPEG(upright *image.Gray, orientation int) []byte {
	w, h := upright.Rect.Dx(), upright.Rect.Dy()
	size := image.Rect(0, 0, w, h)
	if orientation >= 5 {
		size = image.Rect(0, 0, h, w)
	}
	stored := image.NewRGBA(size)
	for i, v := range upright.Pix {
		x, y := i%w, i/w
		at := [...]image.Point{
			{x, y}, {w - 1 - x, y}, {w - 1 - x, h - 1 - y}, {x, h - 1 - y},
			{y, x}, {y, w - 1 - x}, {h - 1 - y, w - 1 - x}, {h - 1 - y, x},
		}[orientation-1]
		copy(stored.Pix[stored.PixOffset(at.X, at.Y):], []byte{v, v, v, 255})
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, stored, &jpeg.Options{Quality: 90}) // a Buffer cannot fail
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return slices.Concat(file.Bytes()[:2], []byte(exif), []byte{byte(orientation), 0, 0, 0, 0, 0, 0}, file.Bytes()[2:])
}
