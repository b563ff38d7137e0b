package photo

import "bytes"

const (
	// smallSide is the long side below which a picture is a close crop, and not a scene.
	smallSide = 200
	// faintest is the least strength of a stroke, where 255 is black on white.
	faintest = 13
)

// sheet is a picture taken apart into ink and paper.
type sheet struct {
	grey  plane // with dark ink
	ink   plane // how much darker than its paper a pixel is; 0 where that could be noise
	paper plane // the brightness without the ink
	grain plane // how much darker a pixel may be for the texture alone
	rules int   // the strength of the ruled lines, or 0 without any
}

// paperFinder returns a picture without what is dark and narrower than twice the radius.
type paperFinder func(grey plane, radius int) plane

// paperOfScene takes what is dark at the border, such as a strip of desk, to go on beyond it.
// In a close crop, that would be a stroke.
func paperOfScene(grey plane, radius int) plane {
	margin := min(radius, grey.width, grey.height)
	return grey.framed(margin).closed(radius).framed(-margin)
}

func findInk(grey plane) *sheet {
	const glanceSide = 330 // enough to tell the colour and the width of the pen
	paperOf := paperFinder(plane.closed)
	if grey.longSide() > smallSide {
		paperOf = paperOfScene
	}
	factor := min((grey.longSide()+glanceSide-1)/glanceSide, grey.width, grey.height)
	glance := grey.shrunk(factor)
	if paperOf.inkIsLight(glance) {
		grey, glance = grey.inverted(), glance.inverted()
	}
	radius := factor * paperOf.penRadius(glance)
	if grey.longSide() > 64 { // a smaller picture has no detail to spare
		grey = grey.smoothed()
	}
	s := &sheet{grey: grey, ink: newPlane(grey.width, grey.height), paper: paperOf(grey, radius)}
	darkness(s.ink.pix, grey.pix, s.paper.pix)
	s.grain = removeGrain(s.ink, max(40, 2*radius))
	return s
}

// inkIsLight holds a vote among coarse details and one among fine details, which abstain if there are few.
func (paperOf paperFinder) inkIsLight(grey plane) bool {
	light, dark := paperOf.details(grey, 10)
	fineLight, fineDark := paperOf.details(grey, 50)
	return (light-dark)/(light+dark)+(fineLight-fineDark)/(fineLight+fineDark+0.05*(light+dark)) > 0.25
}

// details weighs what is brighter than its surroundings and what is darker, at a size that fits this many times into the picture.
func (paperOf paperFinder) details(grey plane, times int) (light, dark float64) {
	radius := max(3, grey.longSide()/times)
	mean := grey.blurred(radius)
	evidence := func(grey, mean plane) float64 {
		sum := 1
		hollows := paperOf(grey, radius)
		for i, v := range grey.pix {
			hollows.pix[i] -= v
		}
		for i, around := range hollows.blurred(radius).pix {
			depth := max(0, min(int(hollows.pix[i])-int(around), int(mean.pix[i])-int(grey.pix[i]))-1)
			sum += depth * depth * depth
		}
		return float64(sum)
	}
	return evidence(grey.inverted(), mean.inverted()), evidence(grey, mean)
}

// penRadius returns a radius that covers the strokes: the least at which most of the sharp edges
// are those of ink. A larger one would take narrow shadows for ink too.
func (paperOf paperFinder) penRadius(grey plane) int {
	edges := func(radius int) int { return edgeEnergy(grey.pix, paperOf(grey, radius).pix, grey.width) }
	widest := max(4, grey.longSide()/7)
	all := edges(widest)
	for radius := max(3, grey.longSide()/60); 2*radius < widest; radius *= 2 {
		if 10*edges(radius) >= 8*all {
			return 2 * radius // strokes are wider where they meet
		}
	}
	return widest
}

//go:noinline
func edgeEnergy(grey, paper []byte, width int) (sum int) {
	for i := width; i < len(grey); i++ {
		depth := int(paper[i]) - int(grey[i])
		across, down := depth-int(paper[i-1])+int(grey[i-1]), depth-int(paper[i-width])+int(grey[i-width])
		sum += across*across + down*down
	}
	return sum
}

// darkness is a ratio, as a shadow dims ink and paper alike.
//
//go:noinline
func darkness(out, grey, paper []byte) {
	const floor = 24 // keeps the noise of black areas from counting as ink
	for i, light := range paper {
		out[i] = byte(uint32(light-grey[i]) * (255 + floor) / (uint32(light) + floor))
	}
}

// removeGrain clears what does not stand out from the grain of its tile, be that sensor noise or a wooden desk.
func removeGrain(ink plane, tile int) (grains plane) {
	tiles := newPlane(max(1, ink.width/tile), max(1, ink.height/tile))
	eachTileRow := func(t int, visit func(y, left, right int)) {
		column, row := t%tiles.width, t/tiles.width
		for y := row * ink.height / tiles.height; y < (row+1)*ink.height/tiles.height; y++ {
			visit(y, column*ink.width/tiles.width, (column+1)*ink.width/tiles.width)
		}
	}
	for t := range tiles.pix {
		var counts histogram
		eachTileRow(t, func(y, left, right int) { counts.add(ink.row(y)[left:right]) })
		tiles.pix[t] = byte(counts.quantile(0.4))
	}
	grains = newPlane(ink.width, ink.height)
	for t, nearby := range tiles.brightestDown(1).transposed().brightestDown(1).transposed().pix {
		// A tile on the edge of a shadow seems smoother than it is, so its neighbours have a say.
		grain := min(int(nearby), int(tiles.pix[t])+6)
		level := bytes.Repeat([]byte{byte(grain)}, 2*tile)
		eachTileRow(t, func(y, left, right int) {
			keepAbove(ink.row(y)[left:right], grain, min(grain*3/4+4, 60))
			copy(grains.row(y)[left:right], level)
		})
	}
	return grains
}

//go:noinline
func keepAbove(ink []byte, grain, margin int) {
	for i, v := range ink {
		excess := int(v) - grain
		ink[i] = byte(excess & ((margin - excess) >> 63))
	}
}
