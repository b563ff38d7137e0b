package dataset

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// scale is the stored values that become 0 and 255.
type scale struct{ low, high float64 }

var byteScale = scale{0, 255}

func parseScale(text string) (scale, error) {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		low, high = "0", text
	}
	var s scale
	var lowOK, highOK bool
	s.low, lowOK = parseNumber(strings.TrimSpace(low))
	s.high, highOK = parseNumber(strings.TrimSpace(high))
	if span := s.high - s.low; lowOK && highOK && span > 1e-9 && span < 1e12 {
		return s, nil
	}
	return s, ask(settingFullInk, nil, "full ink cannot be %q; it is a number such as 255, or a rising range such as -1..1", excerpt(text))
}

// String is the inverse of parseScale.
func (s scale) String() string {
	text := strconv.FormatFloat(s.high, 'g', -1, 64)
	if s.low != 0 {
		text = strconv.FormatFloat(s.low, 'g', -1, 64) + ".." + text
	}
	return text
}

// line gives value×factor + offset, whose whole part is the nearest byte.
func (s scale) line() (factor, offset float64) {
	factor = 255 / (s.high - s.low)
	return factor, 0.5 - float64(s.low*factor)
}

func (s scale) byteOf(value float64) byte {
	factor, offset := s.line()
	// The conversion forbids a fused multiply-add, so that all processors agree.
	return byte(int(float64(min(max(value, s.low), s.high)*factor) + offset))
}

// chooseScale picks the scale for the values seen, with a sentence if there is room for doubt.
func (g *grid) chooseScale() (s scale, doubt string, err error) {
	low, high := g.seen.low, g.seen.high
	switch {
	case g.given != scale{}:
		s = g.given
	case g.whole:
		s, doubt, err = g.wholeScale()
	default:
		s, doubt, err = g.fractionScale()
	}
	if slack := (s.high - s.low) / 510; err == nil && (low < s.low-slack || high > s.high+slack) {
		doubt = fmt.Sprintf("Values run from %.5g to %.5g, and those outside %.5g to %.5g were clipped.", low, high, s.low, s.high)
	}
	return s, doubt, err
}

// wholeScale is for whole numbers from 0 to 255.
func (g *grid) wholeScale() (s scale, doubt string, err error) {
	const dim = 128
	high := g.seen.high
	const taken = "No value is above %.5g, and %.5g was taken for full ink. If that is wrong, correct full ink."
	switch {
	case high >= dim || high == 0:
		return byteScale, "", nil
	case high == 1:
		return scale{0, 1}, fmt.Sprintf(taken, high, 1.0), nil
	case high > 16:
		return byteScale, fmt.Sprintf(taken, high, 255.0), nil
	case high > 8 && g.size == 64: // the optical digits count the ink in blocks of 4×4
		return scale{0, 16}, "", nil
	case high == 16:
		return scale{0, 16}, fmt.Sprintf(taken, high, 16.0), nil
	}
	return s, "", ask(settingFullInk, []string{scale{0, high}.String(), "16", "255"},
		"the pixels run from 0 to %.5g only, so it is unclear which value is full ink", high)
}

// fractionScale knows the ways in which people scale pixels for training.
func (g *grid) fractionScale() (s scale, doubt string, err error) {
	low, high := g.seen.low, g.seen.high
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
	switch {
	case low >= 0 && near(high, 255.0/256): // divided by 256
		return scale{0, 255.0 / 256}, "", nil
	case near(low, 0.01) && high <= 1: // kept off zero, so that every weight learns
		return scale{0.01, 1}, "", nil
	case near(low, -0.5) && high <= 0.5:
		return scale{-0.5, 0.5}, "", nil
	case low > -0.25 && high < 1.25: // resampling overshoots a little
		return scale{0, 1}, "", nil
	case low >= -1 && low < -0.5 && high <= 1:
		return scale{-1, 1}, "", nil
	case low < 0 && low > -2 && high > 0.5 && high < 5 && high != math.Trunc(high): // standardised
		return scale{low, high}, fmt.Sprintf("The values seem standardised; the least, %.5g, and the greatest, %.5g, were taken for the range.", low, high), nil
	case low == -128 && high <= 127:
		return scale{-128, 127}, "", nil
	case low >= 0 && high == math.MaxUint16:
		return scale{0, math.MaxUint16}, "", nil
	case low >= 0 && high <= 255:
		if s, doubt, err = g.wholeScale(); doubt == "" {
			doubt = "Values with fractions were rounded."
		}
		return s, doubt, err
	}
	value, at := high, g.seen.highAt
	if low < 0 {
		value, at = low, g.seen.lowAt
	}
	fault := at.fault(fmt.Errorf(`the pixel "%v" fits no usual range, such as 0 to 255, 0 to 1 or -1 to 1`, value))
	fault.Setting, fault.Choices = settingFullInk, []string{scale{min(low, 0), max(high, 1)}.String(), "255"}
	return s, "", fault
}
