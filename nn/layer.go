package nn

import (
	"fmt"
	"strings"
)

// Shape is the size of what a layer receives or produces for one sample.
// A dense layer produces 1×1×units.
type Shape struct{ Height, Width, Channels int }

// Size is the number of values.
func (s Shape) Size() int { return s.Height * s.Width * s.Channels }

func (s Shape) String() string {
	if s.Height == 1 && s.Width == 1 {
		return fmt.Sprint(s.Channels)
	}
	return fmt.Sprintf("%d×%d×%d", s.Height, s.Width, s.Channels)
}

// Layer describes one layer of a network: a [Dense], a [Conv] or a [Pool].
//
// Layers work on the package's own buffers, so a new kind belongs in this package:
// a file like pool.go, and its parser in layerParsers.
type Layer interface {
	// String is the layer as [ParseLayers] reads it.
	String() string
	// plan works out what the layer would be on an input, without allocating.
	plan(in Shape) (LayerPlan, error)
	// build adds the layer's stage, and after one with weights its activation.
	// It may take the layers that follow, and says how many.
	build(b *builder, plan LayerPlan, following []Layer) (taken int)
}

// layerParsers each read one kind of layer, and report whether the word was theirs.
var layerParsers = []func(word string) (Layer, bool){parseDense, parseConv, parsePool}

// ParseLayers reads hidden layers such as "512,256" or "conv5x8,pool,64".
// The empty text and "none" mean no hidden layers.
func ParseLayers(text string) ([]Layer, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" || text == "none" {
		return nil, nil
	}
	if strings.Count(text, ",") >= MaxLayers {
		return nil, errTooManyLayers
	}
	var layers []Layer
	for word := range strings.SplitSeq(text, ",") {
		layer, err := parseLayer(strings.TrimSpace(word))
		if err != nil {
			return nil, err
		}
		layers = append(layers, layer)
	}
	return layers, nil
}

func parseLayer(word string) (Layer, error) {
	for _, parse := range layerParsers {
		if layer, ok := parse(word); ok {
			return layer, nil
		}
	}
	return nil, fmt.Errorf("%.20q is not a layer: write a number of units such as 64, a convolution such as conv5x8, or pool", word)
}

// FormatLayers is the inverse of [ParseLayers].
func FormatLayers(layers []Layer) string {
	if len(layers) == 0 {
		return "none"
	}
	words := make([]string, len(layers))
	for i, layer := range layers {
		words[i] = layer.String()
	}
	return strings.Join(words, ",")
}
