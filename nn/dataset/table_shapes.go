package dataset

import (
	"iter"
	"slices"
)

// probe yields up to a thousand samples from all over the set, which may be sorted or repeat its classes in turn.
func probe(set *Set) iter.Seq2[[]byte, int] {
	const most, prime = 1000, 2_654_435_761 // above MaxSamples, so no sample comes twice
	return func(yield func([]byte, int) bool) {
		for i := range int64(min(set.Len(), most)) {
			if !yield(set.Sample(int(i * prime % int64(set.Len())))) {
				return
			}
		}
	}
}

// seemsInverted reports whether the pictures are light at the corners and along the border, and darker within.
func seemsInverted(set *Set) bool {
	height, width := set.Height, set.Width
	var pictures, lightCorners, border, middle int
	for picture := range probe(set) {
		pictures++
		for _, corner := range [...]int{0, width - 1, len(picture) - width, len(picture) - 1} {
			lightCorners += int(picture[corner] >> 7)
		}
		for x := range width {
			border += int(picture[x]) + int(picture[len(picture)-1-x])
			middle += 2 * int(picture[height/2*width+x])
		}
		for y := range height {
			border += int(picture[y*width]) + int(picture[y*width+width-1])
			middle += 2 * int(picture[y*width+width/2])
		}
	}
	const smallest = 6 // a smaller picture is all border
	return min(height, width) >= smallest && 10*lightCorners >= 8*4*pictures && border > 150*2*(height+width)*pictures && middle < border
}

// The two ways that ink can be spread.
const (
	tall = iota
	wide
)

// shapes is the evidence on how pictures lie. Writing is mostly taller than wide.
type shapes struct {
	pictures            int
	spread              [2]int
	classSpread         [MaxClasses][2]int
	pixels, inked, full int
	touching            int // pictures with ink at two opposite sides
}

func measureShapes(set *Set) *shapes {
	s := &shapes{}
	for picture, label := range probe(set) {
		var mass, sumX, sumY, squaresX, squaresY float64
		for y := range set.Height {
			var row, rowX, rowSquares int
			for x, pixel := range picture[y*set.Width:][:set.Width] {
				ink := int(pixel)
				row, rowX, rowSquares = row+ink, rowX+ink*x, rowSquares+ink*x*x
				s.inked, s.full = s.inked+(ink+256-32)>>8, s.full+(ink+256-224)>>8
			}
			mass, sumX, squaresX = mass+float64(row), sumX+float64(rowX), squaresX+float64(rowSquares)
			sumY, squaresY = sumY+float64(row*y), squaresY+float64(row*y*y)
		}
		if spansFrame(picture, set.Width) {
			s.touching++
		}
		s.pictures, s.pixels = s.pictures+1, s.pixels+len(picture)
		if lean := mass*(squaresX-squaresY) - sumX*sumX + sumY*sumY; lean != 0 {
			way := tall
			if lean > 0 {
				way = wide
			}
			s.spread[way]++
			s.classSpread[label][way]++
		}
	}
	return s
}

func spansFrame(picture []byte, width int) bool {
	var left, right byte
	for row := range slices.Chunk(picture, width) {
		left, right = max(left, row[0]), max(right, row[width-1])
	}
	const ink = 32
	return min(left, right) >= ink || min(slices.Max(picture[:width]), slices.Max(picture[len(picture)-width:])) >= ink
}

// enoughPictures is the fewest whose shapes count as evidence.
const enoughPictures = 30

// areWritingThatIs reports whether the pictures are writing, and three in four are spread that way.
// Shoes are wide too, so it takes pen strokes within a margin, or else many classes that nearly all agree.
func (s *shapes) areWritingThatIs(way int) bool {
	classes, agreeing := 0, 0
	for _, spread := range s.classSpread {
		if spread[tall]+spread[wide] > 0 {
			classes++
		}
		if spread[way] > spread[1-way] {
			agreeing++
		}
	}
	penStrokes := 10*s.inked < 3*s.pixels && 10*s.full > 3*s.inked && 10*s.touching < s.pictures
	return s.pictures >= enoughPictures && 4*s.spread[way] >= 3*s.pictures && (penStrokes || classes >= 8 && 10*agreeing >= 8*classes)
}

// mostlyTall is weaker evidence, which letters give too.
func (s *shapes) mostlyTall() bool {
	return s.pictures >= enoughPictures && 10*s.spread[tall] >= 6*s.pictures
}
