package inspect

import (
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn"
)

// products is a sum of products, left[i] × right[i].
type products struct{ left, right []float32 }

func (p *products) add(left, right float32) {
	p.left, p.right = append(p.left, left), append(p.right, right)
}

// String writes the largest terms in full, and the others as their sum.
func (p *products) String() string {
	const written = 3
	terms := make([]float32, len(p.left))
	for i := range terms {
		terms[i] = p.left[i] * p.right[i]
	}
	var parts []string
	for _, i := range Ranked(terms, written) {
		parts, terms[i] = append(parts, factor(p.left[i])+" × "+factor(p.right[i])), 0
	}
	if len(terms) > written {
		var rest float64
		for _, term := range terms {
			rest += float64(term)
		}
		parts = append(parts, fmt.Sprintf("%s [%d\u00a0more]", factor(float32(rest)), len(terms)-written))
	}
	return strings.Join(parts, " + ")
}

// wiring says which input each weight of a layer meets. A dense layer is a convolution whose one window is its whole input.
type wiring struct {
	in, out nn.Shape
	span    int // the inputs in one row of a window
	rows    int // of a window
}

func wiringOf(layer nn.LayerPlan) wiring {
	if conv, ok := layer.Layer.(nn.Conv); ok {
		return wiring{layer.In, layer.Out, conv.Size * layer.In.Channels, conv.Size}
	}
	return wiring{layer.In, layer.Out, layer.In.Width * layer.In.Channels, layer.In.Height}
}

// input is the place of the tap-th input in the window of an output position.
func (w wiring) input(position, tap int) int {
	y, x := position/w.out.Width+tap/w.span, position%w.out.Width
	return (y*w.in.Width+x)*w.in.Channels + tap%w.span
}

// sum is weight × input, for all that feeds one output.
func (w wiring) sum(weights, inputs []float32, output int) *products {
	p, units := &products{}, w.out.Channels
	for tap := range w.rows * w.span {
		p.add(weights[tap*units+output%units], inputs[w.input(output/units, tap)])
	}
	return p
}

// blame is weight × error, for every output that one input feeds.
func (w wiring) blame(weights, errors []float32, input int) *products {
	p, units, line := &products{}, w.out.Channels, w.in.Width*w.in.Channels
	for position := range w.out.Height * w.out.Width {
		row, along := input/line-position/w.out.Width, input%line-position%w.out.Width*w.in.Channels
		if 0 <= row && row < w.rows && 0 <= along && along < w.span {
			for unit := range units {
				p.add(weights[(row*w.span+along)*units+unit], errors[position*units+unit])
			}
		}
	}
	return p
}

// gradient is input × delta, for every position at which one weight is used.
func (w wiring) gradient(inputs, deltas []float32, weight int) *products {
	p, units := &products{}, w.out.Channels
	for position := range w.out.Height * w.out.Width {
		p.add(inputs[w.input(position, weight/units)], deltas[position*units+weight%units])
	}
	return p
}

// locate splits a place among a layer's values.
func locate(shape nn.Shape, place int) (y, x, channel int) {
	position := place / shape.Channels
	return position / shape.Width, position % shape.Width, place % shape.Channels
}
