//go:build js && wasm

package main

import (
	"errors"
	"image"
	"syscall/js"

	"github.com/inkling/inkling/nn/photo"
	"github.com/inkling/inkling/wasm/internal/web"
)

// decodePicture has the browser decode a file and turn it upright. The shrinking
// is left to nn/photo, so that the page reads the same pixels as the command line.
func decodePicture(file []byte) (*photo.Picture, error) {
	bitmap, err := web.Await(js.Global().Call("createImageBitmap", js.Global().Get("Blob").New([]any{web.ToJS(file)})))
	if err != nil {
		return nil, errors.New("this browser cannot decode the picture; it may be damaged")
	}
	defer bitmap.Call("close")
	const tile = 4096 // every browser has canvases this wide and high
	var canvas js.Value
	return photo.NewPicture(bitmap.Get("width").Int(), bitmap.Get("height").Int(), func(strip *image.NRGBA) {
		if !canvas.Truthy() { // the first strip is the largest
			canvas = js.Global().Get("OffscreenCanvas").New(min(tile, strip.Rect.Dx()), min(tile, strip.Rect.Dy())).
				Call("getContext", "2d", web.Object{"willReadFrequently": true})
		}
		for top := strip.Rect.Min.Y; top < strip.Rect.Max.Y; top += tile {
			for left := 0; left < strip.Rect.Max.X; left += tile {
				part := image.Rect(left, top, left+tile, top+tile).Intersect(strip.Rect)
				canvas.Call("clearRect", 0, 0, tile, tile)
				canvas.Call("drawImage", bitmap, -left, -top)
				copyPixels(strip, part, canvas.Call("getImageData", 0, 0, part.Dx(), part.Dy()).Get("data"))
			}
		}
	})
}

func copyPixels(strip *image.NRGBA, part image.Rectangle, pixels js.Value) {
	line := 4 * part.Dx()
	if line == strip.Stride {
		js.CopyBytesToGo(strip.Pix[strip.PixOffset(0, part.Min.Y):], pixels)
		return
	}
	for y := range part.Dy() {
		js.CopyBytesToGo(strip.Pix[strip.PixOffset(part.Min.X, part.Min.Y+y):], pixels.Call("subarray", y*line, (y+1)*line))
	}
}
