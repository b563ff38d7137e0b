package nn

import (
	"math"
	"slices"
)

// slopes returns, for the loaded picture, how fast the class's lead over the
// mean of the others grows with each input. The lead is taken before the last
// activation, which would flatten it wherever the network is sure.
func (i *Inspector) slopes(class int) []float32 {
	n, s := i.network, span{to: 1, lesson: &lesson{}}
	n.forward(s)
	errors := n.output.errors.Row(0)[:n.config.Classes]
	for c := range errors {
		errors[c] = -1 / float32(len(errors)-1)
	}
	errors[class] = 1
	last := len(n.stages) - 1
	for k, stage := range slices.Backward(n.stages) {
		if k != last || !isActivation(stage) {
			stage.backward(s)
		}
	}
	return n.input.unpadded(n.input.errors)
}

// Evidence says how much each pixel's ink speaks for a class, or if negative
// against it. It is the integrated gradient: the slope of the class's lead,
// averaged while the picture fades in from blank, times the ink. The pixels'
// shares therefore add up to about the lead that the picture gains over a blank one.
func (i *Inspector) Evidence(pixels []byte, class int) []float32 {
	const steps = 16
	evidence := make([]float32, len(pixels))
	for step := range steps {
		i.setInput(func(p int) float32 { return float32(pixels[p]) * (float32(step) + 0.5) / steps })
		for p, slope := range i.slopes(class) {
			evidence[p] += slope * float32(pixels[p]) * i.network.config.InputScale / steps
		}
	}
	return evidence
}

// Ascend changes a picture, with pixels from 0 to 1, so that the network sees
// more of a class in it. Blurring, fading the edges and rationing the ink favour
// strokes over noise. About 60 steps from a blank picture are enough.
func (i *Inspector) Ascend(class int, picture []float32, steps int) {
	const stride, smoothing, edgeFade, meanInk = 0.06, 0.15, 0.1, 0.12
	shape := i.network.input.Shape
	for range steps {
		// Noise evens out the slopes, and wakes ReLU units that a blank picture leaves flat.
		i.setInput(func(p int) float32 {
			i.draws++
			noise := float32(mix(i.draws)>>56) / 255
			return 255*picture[p] + 100*noise*noise*noise*noise
		})
		slopes, smooth := blur(i.slopes(class), shape), blur(picture, shape)
		var squares, ink float32
		for _, slope := range slopes {
			squares += slope * slope
		}
		scale := stride / float32(math.Sqrt(float64(squares)/float64(len(slopes))+1e-30))
		for p, slope := range slopes {
			y, x := (float32(p/shape.Width)+0.5)/float32(shape.Height)-0.5, (float32(p%shape.Width)+0.5)/float32(shape.Width)-0.5
			outness := 4 * (x*x + y*y)
			picture[p] = max(0, min(picture[p]+smoothing*(smooth[p]-picture[p])+scale*slope-edgeFade*outness*outness, 1))
			ink += picture[p]
		}
		excess := max(0, ink/float32(len(picture))-meanInk)
		for p := range picture {
			picture[p] = max(0, picture[p]-2*excess)
		}
	}
}

func blur(values []float32, shape Shape) []float32 {
	blurred := make([]float32, len(values))
	for p := range values {
		y, x := p/shape.Width, p%shape.Width
		at := func(y, x int) float32 {
			return values[max(0, min(y, shape.Height-1))*shape.Width+max(0, min(x, shape.Width-1))]
		}
		blurred[p] = (2*values[p] + at(y-1, x) + at(y+1, x) + at(y, x-1) + at(y, x+1)) / 6
	}
	return blurred
}

// BackQuery runs the network backwards from a class, as in Make Your Own Neural
// Network: for each layer take the logit, multiply by the transposed weights,
// and rescale to 0.01..0.99. Only dense layers of sigmoid units can be run so.
func (i *Inspector) BackQuery(class int) (picture []float32, ok bool) {
	const low, high = 0.01, 0.99
	n := i.network
	if len(n.config.Hidden) > 0 && n.config.Activation != Sigmoid ||
		slices.ContainsFunc(n.config.Hidden, func(l Layer) bool { _, dense := l.(Dense); return !dense }) {
		return nil, false
	}
	values := slices.Repeat([]float32{low}, n.config.Classes)
	values[class] = high
	for _, layer := range slices.Backward(n.learners) {
		for j, a := range values {
			values[j] = float32(math.Log(float64(a / (1 - a))))
		}
		p := layer.parameters()
		before := make([]float32, p.inputs())
		for k := range before {
			for j, w := range p.row(k) {
				before[k] += w * values[j]
			}
		}
		least, most := slices.Min(before), slices.Max(before)
		for k, v := range before {
			before[k] = low + (high-low)*(v-least)/max(most-least, 1e-30)
		}
		values = before
	}
	return values, true
}
