package sketch

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn/ink"
)

// forms lists the ways to write each digit, in a box 60 wide and 100 high. A
// stroke is points that a curve runs through; "!" marks a corner, "|" lifts the pen.
var forms = [10][]string{
	{
		"32,0 8,18 0,55 10,90 32,100 54,80 60,42 50,8 28,2",
		"38,0 10,15 0,55 10,90 32,100 54,80 60,42 46,10 14,14",             // overshot
		"20,6 4,30 2,70 28,100 55,78 60,38 42,2",                           // open at the top
		"32,0 8,18 0,55 10,90 32,100 54,80 60,42 50,8 28,2 | 62,-4 -2,104", // slashed
		"32,0 8,18 0,55 10,90 32,100 54,80 60,42 50,8 28,2 | 50,14 10,86",  // slashed inside
	},
	{
		"30,0 30,50 30,100",
		"12,20 34,0! 34,50 34,100",               // a short upstroke
		"-4,52 18,28 38,0! 38,50 38,100",         // a long one
		"-10,72 16,40 36,0! 42,50 44,100",        // one that nearly reaches the line
		"8,24 32,0! 32,50 32,100 | 6,100 58,100", // with a base
		"0,36 32,0! 32,50 32,98 | 0,100 64,98",
		"32,26 14,22 16,6 34,0! 32,50 30,100 | 4,100 60,98", // with a curl
		"4,40 22,24 36,0! 34,50 30,100",
		"30,0 30,50 30,100 | 8,100 52,100",
	},
	{
		"4,22 16,4 36,0 54,16 48,46 24,74 0,100! 30,99 62,100",
		"6,20 26,0 50,12 48,52 26,90 8,100 0,86 16,76 40,92 64,98", // looped
		"2,6 28,0 54,4! 28,52 0,98! 30,97 62,100",
		"18,34 4,22 24,0 52,14 42,56 2,98! 20,90 44,100 64,92", // curled, with a wavy foot
	},
	{
		"4,12 26,0 50,10 46,34 22,47! 50,56 58,80 32,100 0,88",
		"4,0 54,0! 20,42! 50,50 58,78 32,100 0,88", // flat-topped
		"8,6 36,0 50,18 34,40 16,46! 44,50 54,76 34,96 6,100",
	},
	{
		"44,100 44,50 44,0! 20,34 -4,68! 30,68 64,68",        // closed, in one stroke
		"42,0 18,34 -2,66! 32,66 64,66 | 44,0 44,50 44,100",  // closed
		"8,0 5,28 2,54! 30,54 58,54 | 48,0 48,50 48,100",     // open and square
		"34,0 14,36 -2,68! 32,68 66,66 | 42,40 42,70 42,100", // open, with a short stem
		"6,0 2,32 14,50 38,44 52,2! 50,50 48,100",            // like a y, in one stroke
	},
	{
		"56,0 10,0! 4,44! 30,36 54,52 54,82 28,100 0,88",
		"10,2 4,44! 30,36 54,52 54,82 28,100 0,88 | 12,2 62,-2",
		"8,8 6,42! 36,42 54,66 40,94 2,96 | 20,6 72,-4", // with a flying top
		"58,2 30,2 10,18 16,40 46,54 52,82 26,100 0,90", // like an S
	},
	{
		"48,0 20,18 2,58 10,92 34,100 56,82 48,56 24,52 3,70",
		"40,0 14,38 2,76 22,100 48,92 54,68 34,56 10,68",
		"54,10 34,0 10,24 0,64 16,96 44,98 58,72 40,54 20,70 20,100",
	},
	{
		"0,0 30,0 60,0! 38,48 20,100",
		"0,0 30,0 60,0! 38,48 20,100 | 12,52 64,50",      // crossed
		"2,8 14,0 32,6 54,0! 44,50 34,100 | 14,56 72,48", // crossed, with a wavy top
		"2,28 2,0! 30,0 58,0! 46,48 36,100",              // with a serif, as in East Asia
		"0,20 2,0! 30,0 58,0! 42,48 28,100 | 16,54 66,54",
	},
	{
		"52,12 30,0 8,14 16,38 46,60 54,84 30,100 6,86 14,62 42,36 52,12",
		"44,4 20,2 8,20 28,46 50,74 34,100 8,90 18,58 44,26 62,6",                            // open at the top
		"40,4 22,4 16,22 32,52 36,82 24,100 16,84 28,48 48,16 40,4",                          // narrow
		"30,0 10,10 10,34 30,44 50,34 50,10 30,0 | 30,44 4,58 4,88 30,100 56,88 56,58 30,44", // two rings
	},
	{
		"54,10 30,0 4,14 4,38 28,48 50,32 55,8! 54,54 52,100",
		"54,10 30,0 4,14 4,38 28,48 50,32 55,8! 57,54 48,88 24,100 2,88", // hooked
		"50,8 24,0 4,20 18,42 44,32 52,12! 58,56 46,90 20,100 -6,96",     // like a g
		"50,6 32,2 18,16 26,26 46,18 52,6! 54,46 40,86 16,100 -4,90",     // with a small loop
		"56,26 38,50 12,48 0,24 20,0 48,6 58,34 44,70 18,100",            // an upturned 6
	},
}

// Digit draws a digit from 0 to 9, in any of its forms and in an unsteady hand.
func Digit(digit int, random *rand.Rand) ink.Drawing {
	return hand{random}.write(forms[digit][random.IntN(len(forms[digit]))])
}

func (h hand) write(form string) ink.Drawing {
	var drawing ink.Drawing
	shake := h.between(1, 4.5)
	for stroke := range strings.SplitSeq(form, "|") {
		var points ink.Stroke
		dx, dy := h.NormFloat64()*shake/2, h.NormFloat64()*shake/2
		for word := range strings.FieldsSeq(stroke) {
			word, corner := strings.CutSuffix(word, "!")
			xText, yText, _ := strings.Cut(word, ",")
			x, _ := strconv.ParseFloat(xText, 64)
			y, _ := strconv.ParseFloat(yText, 64)
			point := ink.Point{X: x + dx + h.NormFloat64()*shake, Y: y + dy + h.NormFloat64()*shake}
			if points = append(points, point); corner {
				points = append(points, point)
			}
		}
		drawing = append(drawing, smooth(points))
	}
	return h.skewed(drawing, 0.1)
}
