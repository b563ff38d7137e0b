package dataset

import (
	"bytes"
	"crypto/subtle"
	"slices"
)

// makeUpright turns the pictures light on dark and upright, and reports whether it transposed them.
func (o *opening) makeUpright(set *Set, g *grid, likeTransposed bool) bool {
	inverted := o.correction(settingInverted) == "yes" || o.correction(settingInverted) == "" && !g.finished && seemsInverted(set)
	words := "light ink on dark"
	if inverted {
		invert(set.Pixels)
		words = "dark ink on light, inverted"
	}
	o.find(set.Name, settingInverted, yesIf(inverted), words)

	transposed, reason := o.correction(settingTransposed) == "yes", ""
	if o.correction(settingTransposed) == "" {
		transposed, reason = o.seemsTransposed(set, g, likeTransposed)
	}
	if words = "stored row by row"; transposed {
		transpose(set)
		words = "stored column by column" + reason + ", turned upright"
	}
	o.find(set.Name, settingTransposed, yesIf(transposed), words)
	return transposed
}

func (o *opening) seemsTransposed(set *Set, g *grid, likeTransposed bool) (transposed bool, reason string) {
	if g.finished || g.upright || set.Height != set.Width {
		return g.columnMajor, ""
	}
	switch shapes := measureShapes(set); {
	case shapes.areWritingThatIs(wide):
		return true, " (the writing lay on its side)"
	case shapes.areWritingThatIs(tall):
		return false, ""
	case slices.Contains(nameWords(set.Name), "emnist") && !shapes.mostlyTall():
		return true, " (as in EMNIST)"
	}
	return g.columnMajor || likeTransposed, ""
}

// invert goes through XORBytes, which works on whole words everywhere.
func invert(pixels []byte) {
	ones := bytes.Repeat([]byte{255}, 1<<12)
	for chunk := range slices.Chunk(pixels, len(ones)) {
		subtle.XORBytes(chunk, chunk, ones)
	}
}

func transpose(set *Set) {
	height, width := set.Height, set.Width
	from := make([]uint16, 0, height*width)
	for x := range width {
		for y := range height {
			from = append(from, uint16(y*width+x))
		}
	}
	rearrange(set.Pixels, from)
	set.Height, set.Width = width, height
}

// rearrange makes pixel i of every picture what its pixel from[i] was.
func rearrange(pixels []byte, from []uint16) {
	stored := new([1 << 16]byte) // any uint16 is within it, so there are no bounds checks
	for picture := range slices.Chunk(pixels, len(from)) {
		copy(stored[:], picture)
		rest := from
		for ; len(rest) >= 4; rest, picture = rest[4:], picture[4:] {
			*(*[4]byte)(picture) = [4]byte{stored[rest[0]], stored[rest[1]], stored[rest[2]], stored[rest[3]]}
		}
		for i, source := range rest {
			picture[i] = stored[source]
		}
	}
}
