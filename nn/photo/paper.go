package photo

const (
	// smallSide is the long side below which a picture is a close crop: its pixels are too few to blur.
	smallSide = 200
	// faintest is the least strength of a stroke, where 255 is black on white.
	faintest = 13
)

// sheet is a picture taken apart into ink and paper.
type sheet struct {
	ink   plane // how much darker than its paper a pixel is; 0 where that could be noise
	paper plane // the brightness without the ink
	rules int   // the strength of the ruled lines, or 0 without any
}

func findInk(grey plane) *sheet {
	const glanceSide = 330 // enough to tell the colour and the width of the pen
	factor := min((grey.longSide()+glanceSide-1)/glanceSide, grey.width, grey.height)
	glance := grey.shrunk(factor)
	if inkIsLight(glance) {
		grey, glance = grey.inverted(), glance.inverted()
	}
	radius := factor * penRadius(glance)
	if grey.longSide() > smallSide {
		grey = grey.smoothed()
	}
	s := &sheet{ink: newPlane(grey.width, grey.height), paper: grey.closed(radius)}
	darkness(s.ink.pix, grey.pix, s.paper.pix)
	removeGrain(s.ink, max(40, 2*radius))
	return s
}

// inkIsLight compares what is narrow and brighter than its surroundings with what is narrow and darker.
func inkIsLight(grey plane) bool {
	radius := max(3, grey.longSide()/12)
	mean := grey.blurred(radius)
	evidence := func(grey, mean plane) (sum int) {
		for i, paper := range grey.closed(radius).pix {
			depth := max(0, int(min(paper, mean.pix[i]))-int(grey.pix[i])-2)
			sum += depth * depth
		}
		return sum
	}
	return 2*evidence(grey.inverted(), mean.inverted()) > 3*evidence(grey, mean)
}

// penRadius returns a radius that covers the strokes: the least at which most of the sharp edges
// are those of ink. A larger one would take narrow shadows for ink too.
func penRadius(grey plane) int {
	edges := func(radius int) int { return edgeEnergy(grey.pix, grey.closed(radius).pix, grey.width) }
	widest := max(4, grey.longSide()/7)
	all := edges(widest)
	for radius := max(3, grey.longSide()/60); 2*radius < widest; radius *= 2 {
		if 10*edges(radius) >= 8*all {
			return radius * 3 / 2
		}
	}
	return widest
}

func edgeEnergy(grey, paper []byte, width int) (sum int) {
	for i := width; i < len(grey); i++ {
		depth := int(paper[i]) - int(grey[i])
		across, down := depth-int(paper[i-1])+int(grey[i-1]), depth-int(paper[i-width])+int(grey[i-width])
		sum += across*across + down*down
	}
	return sum
}

// darkness is a ratio, as a shadow dims ink and paper alike.
func darkness(out, grey, paper []byte) {
	const floor = 24 // keeps the noise of black areas from counting as ink
	for i, light := range paper {
		out[i] = byte(uint32(light-grey[i]) * (255 + floor) / (uint32(light) + floor))
	}
}

// removeGrain clears what does not stand out from the grain of its tile, be that sensor noise or a wooden desk.
func removeGrain(ink plane, tile int) {
	across, down := max(1, ink.width/tile), max(1, ink.height/tile)
	for t := range across * down {
		left, right := t%across*ink.width/across, (t%across+1)*ink.width/across
		top, bottom := t/across*ink.height/down, (t/across+1)*ink.height/down
		var counts histogram
		for y := top; y < bottom; y++ {
			counts.add(ink.row(y)[left:right])
		}
		grain := counts.quantile(0.4)
		for y := top; y < bottom; y++ {
			keepAbove(ink.row(y)[left:right], grain, min(grain+4, 60))
		}
	}
}

func keepAbove(ink []byte, grain, margin int) {
	for i, v := range ink {
		excess := int(v) - grain
		ink[i] = byte(excess & ((margin - excess) >> 63))
	}
}
