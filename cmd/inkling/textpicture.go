package main

import (
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn/dataset"
)

// sketchOf draws samples in text, side by side under their labels, so that a user can see whether they are upright.
func sketchOf(set *dataset.Set) string {
	const lineWidth, gap = 120, 2
	var text strings.Builder
	across := max(1, lineWidth/(set.Width+gap))
	for first := 0; first < set.Len(); first += across {
		lines := make([]string, 1+(set.Height+1)/2)
		for i := first; i < min(first+across, set.Len()); i++ {
			pixels, label := set.Sample(i)
			if set.Labelled() {
				lines[0] += fmt.Sprintf("%-*.*s", set.Width+gap, set.Width, printable(set.Classes[label]))
			}
			for y := 0; y < set.Height; y += 2 {
				lines[1+y/2] += halfBlocks(pixels[y*set.Width:], set.Width) + strings.Repeat(" ", gap)
			}
		}
		for _, line := range lines {
			if line = strings.TrimRight(line, " "); line != "" {
				text.WriteString("\n" + line)
			}
		}
	}
	return text.String()
}

// halfBlocks draws the first two rows of some pixels, as a character is twice as high as it is wide.
func halfBlocks(pixels []byte, width int) string {
	const ink = 96
	blocks, line := []rune(" ▀▄█"), make([]rune, width)
	for x := range line {
		block := 0
		if pixels[x] >= ink {
			block |= 1
		}
		if below := width + x; below < len(pixels) && pixels[below] >= ink {
			block |= 2
		}
		line[x] = blocks[block]
	}
	return string(line)
}
