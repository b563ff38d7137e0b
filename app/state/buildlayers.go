package state

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/recipe"
)

// LayerKind is a kind of hidden layer, by its name in the diagram.
type LayerKind string

// The kinds of hidden layer.
const (
	DenseLayer LayerKind = "Dense"
	ConvLayer  LayerKind = "Convolution"
	PoolLayer  LayerKind = "Pool"
	OtherLayer LayerKind = "Layer" // one that the diagram has no controls for; the layers field edits it
)

// LayerDraft is a hidden layer with its numbers as typed.
type LayerDraft struct {
	Kind        LayerKind
	Count, Size string   // units or filters, and the side of a filter
	Other       nn.Layer // of an OtherLayer
}

// Diagram is a network, as far as its shapes can be worked out. It is empty for a recipe that has no network.
type Diagram struct {
	Input                  nn.Shape
	Hidden                 []DiagramLayer
	Output                 DiagramLayer
	Parameters, Multiplies int    // zero if the network is impossible
	Problem                string // one that is no single layer's fault
}

// DiagramLayer is a layer in its place. Out is zero at and after a layer with a problem.
type DiagramLayer struct {
	LayerDraft
	Out        nn.Shape
	Parameters int
	Problem    string
}

// CanAdd reports whether there is room for another layer.
func (d Diagram) CanAdd() bool { return len(d.Hidden) < nn.MaxLayers }

func (d Diagram) firstProblem() string {
	for i, layer := range d.Hidden {
		if layer.Problem != "" {
			return "Layer " + strconv.Itoa(i+1) + strings.TrimPrefix(layer.Problem, "It")
		}
	}
	return d.Problem
}

// AddLayer adds a dense layer last, and one that needs a picture before the first dense layer.
func (p *Page) AddLayer(kind LayerKind) {
	p.editLayers(func(layers []LayerDraft) []LayerDraft {
		at := slices.IndexFunc(layers, func(l LayerDraft) bool { return l.Kind == DenseLayer })
		if at < 0 || kind == DenseLayer {
			at = len(layers)
		}
		added := LayerDraft{Kind: kind, Count: "64"}
		if kind == ConvLayer {
			added.Count, added.Size = "16", "3"
		}
		return slices.Insert(layers, at, added)
	})
}

// RemoveLayer removes a hidden layer.
func (p *Page) RemoveLayer(i int) {
	p.editLayer(i, func(layers []LayerDraft) []LayerDraft { return slices.Delete(layers, i, i+1) })
}

// MoveLayer swaps two hidden layers.
func (p *Page) MoveLayer(from, to int) {
	p.editLayer(from, func(layers []LayerDraft) []LayerDraft {
		if to >= 0 && to < len(layers) {
			layers[from], layers[to] = layers[to], layers[from]
		}
		return layers
	})
}

// TypeLayerCount takes the text of a layer's number of units or filters.
func (p *Page) TypeLayerCount(i int, text string) {
	p.editLayer(i, func(layers []LayerDraft) []LayerDraft {
		layers[i].Count = text
		return layers
	})
}

// TypeLayerSize takes the text of the side of a layer's filters.
func (p *Page) TypeLayerSize(i int, text string) {
	p.editLayer(i, func(layers []LayerDraft) []LayerDraft {
		layers[i].Size = text
		return layers
	})
}

// editLayer ignores a layer that has gone, as a second click can come before the redraw.
func (p *Page) editLayer(i int, edit func([]LayerDraft) []LayerDraft) {
	if i < len(p.Form().Diagram.Hidden) {
		p.editLayers(edit)
	}
}

func (p *Page) editLayers(edit func([]LayerDraft) []LayerDraft) {
	layers := []LayerDraft{}
	for _, layer := range p.Form().Diagram.Hidden {
		layers = append(layers, layer.LayerDraft)
	}
	b := &p.Builder
	b.layers, p.LinkProblem = edit(layers), ""
	if hidden := readLayers(b.layers); len(hidden) == len(b.layers) {
		b.typed[layersKey] = nn.FormatLayers(hidden)
	}
	p.settle()
}

// readLayers reads drafts up to the first whose text is not a whole number.
func readLayers(drafts []LayerDraft) (layers []nn.Layer) {
	for _, draft := range drafts {
		count, countErr := strconv.ParseUint(strings.TrimSpace(draft.Count), 10, 31)
		size, sizeErr := strconv.ParseUint(strings.TrimSpace(draft.Size), 10, 31)
		switch {
		case draft.Kind == OtherLayer:
			layers = append(layers, draft.Other)
		case draft.Kind == PoolLayer:
			layers = append(layers, nn.Pool{})
		case draft.Kind == DenseLayer && countErr == nil:
			layers = append(layers, nn.Dense{Units: int(count)})
		case countErr == nil && sizeErr == nil:
			layers = append(layers, nn.Conv{Size: int(size), Filters: int(count)})
		default:
			return layers
		}
	}
	return layers
}

func draftLayers(text string) (drafts []LayerDraft) {
	layers, _ := nn.ParseLayers(text) // the text is a recipe's, and so was checked
	for _, layer := range layers {
		drafts = append(drafts, draftOf(layer))
	}
	return drafts
}

func draftOf(layer nn.Layer) LayerDraft {
	switch layer := layer.(type) {
	case nn.Dense:
		return LayerDraft{Kind: DenseLayer, Count: strconv.Itoa(layer.Units)}
	case nn.Conv:
		return LayerDraft{Kind: ConvLayer, Count: strconv.Itoa(layer.Filters), Size: strconv.Itoa(layer.Size)}
	case nn.Pool:
		return LayerDraft{Kind: PoolLayer}
	}
	return LayerDraft{Kind: OtherLayer, Other: layer}
}

func (p *Page) diagram(r recipe.Recipe) (d Diagram) {
	if !r.Uses(layersKey) {
		return d
	}
	drafts := p.Builder.layers
	if drafts == nil {
		drafts = draftLayers(r.Layers)
	}
	for _, draft := range drafts {
		d.Hidden = append(d.Hidden, DiagramLayer{LayerDraft: draft})
	}
	shape := p.shape()
	config := nn.Config{
		Height: shape.Height, Width: shape.Width, Classes: shape.Classes, NoBiases: !r.Biases, Hidden: readLayers(drafts),
	}
	d.Input, d.Output.Out = nn.Shape{Height: config.Height, Width: config.Width, Channels: 1}, nn.Shape{Height: 1, Width: 1, Channels: config.Classes}
	if read := len(config.Hidden); read < len(drafts) {
		d.Hidden[read].Problem = "It needs a whole number, in digits only."
	}

	plan, err := config.Plan()
	if bad, ok := errors.AsType[*nn.LayerError](err); ok && bad.Index < len(drafts) {
		d.Hidden[bad.Index].Problem = "It " + bad.Cause.Error() + "."
	} else if err != nil {
		d.Problem = sentence(err.Error())
	}
	for err != nil && len(config.Hidden) > 0 { // the layers before the trouble keep their shapes
		config.Hidden = config.Hidden[:len(config.Hidden)-1]
		plan, err = config.Plan()
	}
	for i := range config.Hidden {
		d.Hidden[i].Out, d.Hidden[i].Parameters = plan[i].Out, plan[i].Parameters
	}
	if len(config.Hidden) == len(drafts) && err == nil {
		d.Output.Parameters, d.Parameters, d.Multiplies = plan[len(drafts)].Parameters, plan.Parameters(), plan.Multiplies()
	}
	return d
}
