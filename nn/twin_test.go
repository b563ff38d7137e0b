package nn

import (
	"math"
	"slices"
)

// twin is the textbook network in float64, one number at a time. It shares no
// arithmetic with the engine, and is what the engine is checked against.
type twin struct {
	config Config
	layers []twinLayer
	steps  int
}

type twinLayer struct {
	LayerPlan
	w, b       *twinTensor // nil for a pool; b is nil without biases
	activation *Activation
}

type twinTensor struct{ values, gradient, mean, square []float64 }

func newTwin(n *Network) *twin {
	t, tensors := &twin{config: n.config}, n.Tensors()
	take := func() *twinTensor {
		size := len(tensors[0].Values)
		tensor := &twinTensor{make([]float64, size), make([]float64, size), make([]float64, size), make([]float64, size)}
		for i, v := range tensors[0].Values {
			tensor.values[i] = float64(v)
		}
		tensors = tensors[1:]
		return tensor
	}
	for i, plan := range n.plan {
		layer := twinLayer{LayerPlan: plan}
		if plan.Layer != (Pool{}) {
			layer.w, layer.activation = take(), n.config.Activation
			if !n.config.NoBiases {
				layer.b = take()
			}
		}
		if i == len(n.plan)-1 {
			layer.activation = n.config.Loss.Output
		}
		t.layers = append(t.layers, layer)
	}
	return t
}

func (t *twin) tensors() (all []*twinTensor) {
	for _, layer := range t.layers {
		all = append(all, layer.w, layer.b)
	}
	return slices.DeleteFunc(all, func(t *twinTensor) bool { return t == nil })
}

// connections visits each input's weights, to the outputs from out on, wherever
// they are used. A dense layer is a convolution whose filters are as large as its input.
func (l *twinLayer) connections(visit func(in, out int, weights, gradient []float64)) {
	height, width, units := l.In.Height-l.Out.Height+1, l.In.Width-l.Out.Width+1, l.Out.Channels
	for position := range l.Out.Height * l.Out.Width {
		y, x := position/l.Out.Width, position%l.Out.Width
		for row := range height * width * l.In.Channels {
			tap, channel := row/l.In.Channels, row%l.In.Channels
			in := ((y+tap/width)*l.In.Width+x+tap%width)*l.In.Channels + channel
			visit(in, position*units, l.w.values[row*units:][:units], l.w.gradient[row*units:][:units])
		}
	}
}

func (l *twinLayer) winner(x []float64, out int) (best int) {
	position, channel := out/l.Out.Channels, out%l.Out.Channels
	for k := range 4 {
		in := ((position/l.Out.Width*2+k/2)*l.In.Width+position%l.Out.Width*2+k%2)*l.In.Channels + channel
		if k == 0 || x[in] > x[best] {
			best = in
		}
	}
	return best
}

func twinActivate(f *Activation, z float64) (a, slope float64) {
	switch f {
	case nil:
		return z, 1
	case Sigmoid:
		a = 1 / (1 + math.Exp(-z))
		return a, a * (1 - a)
	case Tanh:
		return math.Tanh(z), 1 / (math.Cosh(z) * math.Cosh(z))
	case ReLU:
		if z > 0 {
			return z, 1
		}
		return 0, 0
	}
	return z * math.Sin(z), math.Sin(z) + z*math.Cos(z) // wave
}

// wave is a caller's own activation. It is not increasing, and its slope needs z.
var wave = &Activation{
	Name:     "wave",
	Function: func(z float32) float32 { return z * float32(math.Sin(float64(z))) },
	Slope:    func(z, _ float32) float32 { return float32(math.Sin(float64(z)) + float64(z)*math.Cos(float64(z))) },
}

// quartic is a caller's own loss, Σ(output − target)⁴ on tanh outputs.
var quartic = &Loss{Name: "quartic", Output: Tanh, Measure: func(outputs, targets, errors []float32) (loss float64) {
	for i := range outputs {
		miss := outputs[i] - targets[i]
		errors[i] = 4 * miss * miss * miss
		loss += float64(miss * miss * miss * miss)
	}
	return loss
}}

// forward returns the input and every layer's output, and every layer's slopes.
func (t *twin) forward(pixels []byte) (values, slopes [][]float64) {
	x := make([]float64, len(pixels))
	for i, p := range pixels {
		x[i] = float64(p)*float64(t.config.InputScale) + float64(t.config.InputOffset)
	}
	values = append(values, x)
	for _, l := range t.layers {
		z, slope := make([]float64, l.Out.Size()), make([]float64, l.Out.Size())
		if l.w != nil {
			l.connections(func(in, out int, weights, _ []float64) {
				for unit := 0; x[in] != 0 && unit < len(weights); unit++ {
					z[out+unit] += x[in] * weights[unit]
				}
			})
		}
		for out := range z {
			if l.w == nil {
				z[out] = x[l.winner(x, out)]
			} else if l.b != nil {
				z[out] += l.b.values[out%l.Out.Channels]
			}
			z[out], slope[out] = twinActivate(l.activation, z[out])
		}
		x, values, slopes = z, append(values, z), append(slopes, slope)
	}
	return values, slopes
}

func (t *twin) loss(outputs []float64, label int, targets Targets) (loss float64, errors []float64) {
	errors = make([]float64, len(outputs))
	var sum float64
	for _, output := range outputs {
		sum += math.Exp(output)
	}
	for i, output := range outputs {
		target := float64(targets.Off)
		if i == label {
			target = float64(targets.On)
		}
		switch miss := output - target; t.config.Loss {
		case Squared:
			loss, errors[i] = loss+miss*miss/2, miss
		case quartic:
			loss, errors[i] = loss+math.Pow(miss, 4), 4*miss*miss*miss
		default:
			loss -= target * math.Log(math.Exp(output)/sum)
			errors[i] -= target
			for j := range errors {
				errors[j] += target * math.Exp(outputs[j]) / sum
			}
		}
	}
	return loss, errors
}

// backward adds a share of one sample's gradient to the tensors, and returns its loss.
func (t *twin) backward(pixels []byte, label int, training *Training, share float64) float64 {
	values, slopes := t.forward(pixels)
	loss, errors := t.loss(values[len(values)-1], label, training.Targets)
	for i, l := range slices.Backward(t.layers) {
		x, before, dz := values[i], make([]float64, l.In.Size()), make([]float64, len(errors))
		for out := range dz {
			dz[out] = errors[out] * slopes[i][out]
			if l.w == nil {
				before[l.winner(x, out)] = errors[out]
			} else if l.b != nil {
				l.b.gradient[out%l.Out.Channels] += share * dz[out]
			}
		}
		if training.Rule == Gradient {
			errors = dz
		}
		if l.w != nil {
			l.connections(func(in, out int, weights, gradient []float64) {
				for unit := 0; (i > 0 || x[in] != 0) && unit < len(weights); unit++ { // blank pixels add nothing
					gradient[unit] += share * x[in] * dz[out+unit]
					before[in] += weights[unit] * errors[out+unit]
				}
			})
		}
		errors = before
	}
	return loss
}

// step learns from the samples from up to to, and returns their mean loss.
func (t *twin) step(samples Samples, from, to int, training *Training, rate float64) (loss float64) {
	share := 1 / float64(to-from)
	for i := from; i < to; i++ {
		pixels, label := samples.Sample(i)
		loss += share * t.backward(pixels, label, training, share)
	}
	t.steps++
	for _, l := range t.layers {
		t.move(l.w, training.Optimizer, rate, training.WeightDecay)
		t.move(l.b, training.Optimizer, rate, 0)
	}
	return loss
}

func (t *twin) move(p *twinTensor, optimizer Optimizer, rate, decay float64) {
	if p == nil {
		return
	}
	for i, g := range p.gradient {
		change := g + decay*p.values[i]
		switch o := optimizer.(type) {
		case Momentum:
			p.mean[i] = o.Beta*p.mean[i] + change
			if o.Nesterov {
				change += o.Beta * p.mean[i]
			} else {
				change = p.mean[i]
			}
		case Adam:
			p.mean[i] = o.Beta1*p.mean[i] + (1-o.Beta1)*g
			p.square[i] = o.Beta2*p.square[i] + (1-o.Beta2)*g*g
			mean, square := p.mean[i]/(1-math.Pow(o.Beta1, float64(t.steps))), p.square[i]/(1-math.Pow(o.Beta2, float64(t.steps)))
			change = mean/(math.Sqrt(square)+1e-8) + decay*p.values[i]
		}
		p.values[i] -= rate * change
	}
	clear(p.gradient)
}
