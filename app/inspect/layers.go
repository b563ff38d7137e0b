package inspect

import (
	"fmt"
	"math"
	"strconv"

	"github.com/inkling/inkling/nn"
)

// What is drawn of a large network.
const (
	mostMaps    = 32
	mostUnits   = 1024
	mostWeights = 48
)

// describe names a kind of layer and its outputs, and says whether a lesson can work out its sums.
func describe(layer nn.Layer) (kind, outputs string, known bool) {
	switch layer.(type) {
	case nn.Dense:
		return "dense", "a square for each unit", true
	case nn.Conv:
		return "convolution", "where each filter finds its pattern", true
	case nn.Pool:
		return "pooling", "the strongest of each 2×2 block", true
	}
	return layer.String(), "what the layer puts out", false
}

func isKnown(layer nn.Layer) bool {
	_, _, known := describe(layer)
	return known
}

func layerName(index, count int, layer nn.Layer) string {
	if index == count-1 {
		return "Output layer"
	}
	kind, _, _ := describe(layer)
	return fmt.Sprintf("Layer %d, %s", index+1, kind)
}

func capped(total, most int, things string) string {
	if total <= most {
		return ""
	}
	return fmt.Sprintf(" The first %d of %d %s are drawn.", most, total, things)
}

func isFlat(shape nn.Shape) bool { return shape.Height*shape.Width == 1 }

// draw shows a layer's values on one scale: a map for each channel, or a strip with a square for each unit.
func draw(values []float32, shape nn.Shape, maps int) (pictures []Picture, note string) {
	scale := fullBrightness(values)
	if isFlat(shape) {
		shown := values[:min(len(values), mostUnits)]
		rows := max(1, int(math.Sqrt(float64(len(shown))/6)))
		return []Picture{signed(shown, (len(shown)+rows-1)/rows, scale)}, capped(len(values), mostUnits, "units")
	}
	for c := range min(shape.Channels, maps) {
		pictures = append(pictures, signed(channel(values, c, shape.Channels), shape.Width, scale))
	}
	return pictures, capped(shape.Channels, maps, "maps")
}

// drawClasses shows a named square for each class.
func drawClasses(values []float32, classes []string) (pictures []Picture, note string) {
	for class, name := range classes[:min(len(classes), mostMaps)] {
		p := signed(values[class:class+1], 1, peak(values))
		p.Caption = name
		pictures = append(pictures, p)
	}
	return pictures, capped(len(classes), mostMaps, "classes")
}

// Activations draws what each layer puts out.
func Activations(trace nn.Trace, classes []string) []Gallery {
	galleries := make([]Gallery, len(trace.Layers))
	for i, layer := range trace.Layers {
		pictures, limit := draw(layer.Outputs, layer.Out, min(mostMaps, 8*mostMaps/len(trace.Layers)))
		_, about, _ := describe(layer.Layer)
		galleries[i] = Gallery{
			Title:    layerName(i, len(trace.Layers), layer.Layer),
			Note:     fmt.Sprintf("%s values: %s. Full brightness is %s.%s", layer.Out, about, digits(fullBrightness(layer.Outputs), 3), limit),
			Pictures: pictures,
		}
	}
	output := &galleries[len(galleries)-1]
	output.Pictures, output.Note = drawClasses(trace.Probabilities, classes)
	output.Note = "A score for each class, drawn as its probability. The brightest is the guess." + output.Note
	return galleries
}

// FirstWeights draws the weights of the first layer that has any, a picture for each unit or filter.
func FirstWeights(plan nn.Plan, weights []float32, classes []string) Gallery {
	first := firstLearner(plan)
	layer := plan[first]
	if !isKnown(layer.Layer) {
		return Gallery{Title: "First-layer weights", Note: "Those of " + layer.Layer.String() + " are not drawn."}
	}
	units, width, things := layer.Out.Channels, layer.In.Width, "units"
	g := Gallery{Title: "First-layer weights", Note: "Each unit has a weight for every pixel. Ink on its light parts excites it, and ink on its dark parts quietens it."}
	if conv, ok := layer.Layer.(nn.Conv); ok {
		width, things = conv.Size, "filters"
		g = Gallery{Title: "First-layer filters", Note: "Each filter slides over the picture, and answers most where ink covers its light parts and misses its dark ones."}
	}
	g.Note += " Each picture has its own scale." + capped(units, mostWeights, things)
	for unit := range min(units, mostWeights) {
		values := channel(weights, unit, units)
		p := signed(values, width, peak(values))
		if p.Caption = strconv.Itoa(unit + 1); first == len(plan)-1 {
			p.Caption = classes[unit]
		}
		g.Pictures = append(g.Pictures, p)
	}
	return g
}

func firstLearner(plan nn.Plan) (index int) {
	for plan[index].Parameters == 0 {
		index++
	}
	return index
}
