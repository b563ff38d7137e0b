package photo

import (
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
	sums := make([]uint64, p.grey.width)
	rows := max(1, stripPixels/(width*factor))
	buffer := make([]byte, 4*width*factor*min(rows, p.grey.height))
	for top := 0; top < p.grey.height; top += rows {
		bottom := min(top+rows, p.grey.height)
		strip := &image.NRGBA{Pix: buffer[:4*width*factor*(bottom-top)], Stride: 4 * width, Rect: image.Rect(0, top*factor, width, bottom*factor)}
		fill(strip)
		for y := top; y < bottom; y++ {
			clear(sums)
			for line := range factor {
				addLine(sums, strip.Pix[strip.PixOffset(0, y*factor+line):], factor)
			}
			average(p.grey.row(y), opacity.row(y), sums, uint32(factor*factor))
		}
	}
	addBackdrop(p.grey.pix, opacity.pix)
	return p, nil
}

// addLine adds each run of factor pixels to a sum: alpha in the high half, and brightness times alpha in the low.
func addLine(sums []uint64, rgba []byte, factor int) {
	for x := range sums {
		sum := sums[x]
		for i := 4 * x * factor; i < 4*(x+1)*factor; i += 4 {
			p := (*[4]byte)(rgba[i:])
			sum += (1<<32 | (77*uint64(p[0])+150*uint64(p[1])+29*uint64(p[2]))>>8) * uint64(p[3])
		}
		sums[x] = sum
	}
}

func average(grey, opacity []byte, sums []uint64, count uint32) {
	for x, sum := range sums {
		grey[x], opacity[x] = byte(uint32(sum)/(255*count)), byte(uint32(sum>>32)/count)
	}
}

// addBackdrop fills transparent parts: with more paper if most of the picture is opaque,
// and else, since what shows is then ink, with its opposite.
func addBackdrop(grey, opacity []byte) {
	var light, cover int
	for i, alpha := range opacity {
		light, cover = light+int(grey[i]), cover+int(alpha)
	}
	backdrop := 255
	switch {
	case cover == 255*len(grey):
		return
	case 2*cover > 255*len(grey):
		backdrop = 255 * light / cover
	case 2*light > cover:
		backdrop = 0
	}
	for i, alpha := range opacity {
		grey[i] = byte(min(255, int(grey[i])+backdrop*(255-int(alpha))/255))
	}
}
