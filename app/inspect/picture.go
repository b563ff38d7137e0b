package inspect

// Picture is an image to be shown on a dark ground, as red, green, blue and opacity.
type Picture struct {
	Width, Height int
	RGBA          []byte
	Caption       string
	Signed        bool // it may have negative values, so it needs a mid-grey ground for zero
}

// Gallery is a set of pictures of one thing.
type Gallery struct {
	Title, Note string
	Pictures    []Picture
}

// Positive values are lighter than the ground and negative ones darker, so no hue need be seen. The legend's CSS repeats them.
var (
	warm = [3]byte{255, 222, 140}
	cool = [3]byte{2, 14, 84}
)

func blank(width, height int) Picture {
	return Picture{Width: width, Height: height, RGBA: make([]byte, 4*width*height)}
}

func (p Picture) set(i int, hue [3]byte, opacity byte) {
	pixel := p.RGBA[4*i : 4*i+4]
	pixel[0], pixel[1], pixel[2], pixel[3] = hue[0], hue[1], hue[2], opacity
}

// Ink draws a sample in white.
func Ink(pixels []byte, width int) Picture {
	p := blank(width, len(pixels)/width)
	for i, darkness := range pixels {
		p.set(i, [3]byte{255, 255, 255}, darkness)
	}
	return p
}

// fullBrightness is a scale below the peak, which alone would leave the rest too dim to read.
func fullBrightness(values []float32) float32 { return 0.6 * peak(values) }

// signed draws values warm above zero and cool below, at full strength from ±scale on. The last row may be short.
func signed(values []float32, width int, scale float32) Picture {
	p := blank(width, (len(values)+width-1)/width)
	for i, v := range values {
		if strength := abs(v) / scale; strength > 0 { // false for NaN
			hue := warm
			if v < 0 {
				hue, p.Signed = cool, true
			}
			p.set(i, hue, byte(255*min(strength, 1)))
		}
	}
	return p
}

// Evidence draws how much each pixel speaks for or against a class, over a grey ghost of the sample.
func Evidence(evidence []float32, pixels []byte, width int) Picture {
	const ghost = 70
	p := signed(evidence, width, fullBrightness(evidence))
	p.Signed = true
	for i, darkness := range pixels {
		pixel := p.RGBA[4*i : 4*i+4]
		over := int(pixel[3])
		under := ghost * int(darkness) / 255 * (255 - over) / 255
		if under > 0 {
			for c := range 3 {
				pixel[c] = byte((int(pixel[c])*over + 200*under) / (over + under))
			}
			pixel[3] = byte(over + under)
		}
	}
	return p
}

// channel picks one of several interleaved channels.
func channel(values []float32, which, channels int) []float32 {
	picked := make([]float32, len(values)/channels)
	for i := range picked {
		picked[i] = values[i*channels+which]
	}
	return picked
}
