package photo

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
)

const (
	maxMegapixels = 120
	workingPixels = 1_500_000 // at most, after shrinking
	stripPixels   = 1 << 19
)

// CheckSize refuses a picture that is empty or too large. Call it before decoding.
func CheckSize(width, height int) error {
	switch {
	case width <= 0 || height <= 0:
		return errors.New("the picture is empty")
	case float64(width)*float64(height) > maxMegapixels*1e6:
		return fmt.Errorf("the picture has %d×%d pixels, and the limit is %d megapixels", width, height, maxMegapixels)
	}
	return nil
}

// Picture is an upright picture, grey and small enough to read quickly.
type Picture struct {
	grey   plane
	factor int             // by which it was shrunk
	bounds image.Rectangle // before that
}

// NewPicture shrinks a picture a strip at a time, so that it need never be copied whole. Fill writes
// a strip's pixels, as red, green, blue and alpha that is not premultiplied.
func NewPicture(width, height int, fill func(strip *image.NRGBA)) (*Picture, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	factor := int(math.Ceil(math.Sqrt(float64(width*height) / workingPixels)))
	p := &Picture{newPlane(max(1, width/factor), max(1, height/factor)), factor, image.Rect(0, 0, width, height)}
	if min(width, height) < factor {
		return p, nil // too narrow to hold a digit
	}
	opacity := newPlane(p.grey.width, p.grey.height)
	sums := make([]uint64, p.grey.width*factor)
	rows := max(1, stripPixels/(width*factor))
	buffer := make([]byte, 4*width*factor*min(rows, p.grey.height))
	for top := 0; top < p.grey.height; top += rows {
		bottom := min(top+rows, p.grey.height)
		strip := &image.NRGBA{Pix: buffer[:4*width*factor*(bottom-top)], Stride: 4 * width, Rect: image.Rect(0, top*factor, width, bottom*factor)}
		fill(strip)
		for y := top; y < bottom; y++ {
			clear(sums)
			for line := range factor {
				addLine(sums, strip.Pix[strip.PixOffset(0, y*factor+line):])
			}
			average(p.grey.row(y), opacity.row(y), sums, factor)
		}
	}
	addBackdrop(p.grey.pix, opacity.pix)
	return p, nil
}

// addLine adds each pixel to its column's sum: alpha in the high half, and brightness times alpha in the low.
//
//go:noinline
func addLine(sums []uint64, rgba []byte) {
	weigh := func(p *[4]byte) uint64 {
		return (1<<32 | (77*uint64(p[0])+150*uint64(p[1])+29*uint64(p[2]))>>8) * uint64(p[3])
	}
	x := 0
	for ; x+4 <= len(sums); x += 4 {
		s, p := (*[4]uint64)(sums[x:]), (*[16]byte)(rgba[4*x:])
		s[0] += weigh((*[4]byte)(p[0:]))
		s[1] += weigh((*[4]byte)(p[4:]))
		s[2] += weigh((*[4]byte)(p[8:]))
		s[3] += weigh((*[4]byte)(p[12:]))
	}
	for ; x < len(sums); x++ {
		sums[x] += weigh((*[4]byte)(rgba[4*x:]))
	}
}

//go:noinline
func average(grey, opacity []byte, sums []uint64, factor int) {
	count := uint32(factor * factor)
	for x := range grey {
		var sum uint64
		for _, column := range sums[x*factor:][:factor] {
			sum += column
		}
		grey[x], opacity[x] = byte(uint32(sum)/(255*count)), byte(uint32(sum>>32)/count)
	}
}

// addBackdrop fills transparent parts: with more paper if most of the picture is opaque,
// and else, since what shows is then ink, with its opposite.
func addBackdrop(grey, opacity []byte) {
	if bytes.Count(opacity, []byte{255}) == len(opacity) {
		return
	}
	var light, cover int
	for i, alpha := range opacity {
		light, cover = light+int(grey[i]), cover+int(alpha)
	}
	backdrop := 255
	switch {
	case 2*cover > 255*len(grey):
		backdrop = 255 * light / cover
	case 2*light > cover:
		backdrop = 0
	}
	for i, alpha := range opacity {
		grey[i] = byte(min(255, int(grey[i])+backdrop*(255-int(alpha))/255))
	}
}
