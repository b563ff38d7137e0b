package kernel

import (
	"math"
	"math/bits"
)

// path is the set of kernels for one lane type.
type path struct {
	name  string
	lanes int

	multiply, scatter [widestTile]tileKernel
	dots              func(out Matrix, a Sparse, c, b Matrix)

	findNonZero     func(masks []uint64, values []float32)
	findNonZeroDown func(masks []uint32, m Matrix)
	stitch          func(to, from *Terms, l *Lister, pieces []Piece)
	copyMatrix      func(out, m Matrix)
	maxPool         func(out []float32, winners []int32, in []float32, p *Pooling)

	fromBytes                          func(out []float32, in []byte, scale, offset float32)
	exp                                func(out, in []float32, shift float32)
	product                            func(out, a, b []float32)
	relu, sigmoid, tanh                func(values []float32)
	reluSlope, sigmoidSlope, tanhSlope func(errors, outputs []float32)

	sgd      func(weights, gradient []float32, s *Step)
	momentum func(weights, gradient, velocity []float32, s *Step)
	adam     func(weights, gradient, mean, square []float32, s *Step)
}

// active is the fastest path that this processor can run.
var active = &lanePath

// Path names the kernels in use.
func Path() string { return active.name }

func wholeBlocks(s []float32) []float32 {
	if len(s)&(blockVectors*active.lanes-1) != 0 {
		panic("kernel: length is not whole blocks")
	}
	return s
}

// widestTile is how many vectors fit in registers beside the operands.
const widestTile = 8

// TileWidth is the number of columns at which products are most efficient.
func TileWidth() int { return widestTile * active.lanes }

// A tileKernel works on the first few vectors of each row of out, b and c.
// Their strides come negated and in bytes, as rowOf takes them.
type tileKernel func(out Matrix, a Sparse, b, c Matrix, scale float32)

// byTile runs a product over the columns of its matrices, a tile at a time, so
// that a strip of the large matrix stays in the cache for all the rows of a.
func byTile(tiles *[widestTile]tileKernel, out Matrix, a Sparse, b, c Matrix, scale float32) {
	lanes := active.lanes
	require(b.cols&(lanes-1) == 0 && min(out.cols, c.cols) >= b.cols && c.rows >= len(a.Rows), "shapes do not match")
	out.stride, b.stride, c.stride = -out.stride*floatBytes, -b.stride*floatBytes, -c.stride*floatBytes
	for left := b.cols >> bits.TrailingZeros(uint(lanes)); left > 0; {
		tile := min(left, widestTile)
		if left > widestTile && left < widestTile+widestTile/2 {
			tile = widestTile / 2 // two middling tiles beat a full one and a sliver
		}
		tiles[tile-1](out, a, b, c, scale)
		out.data, b.data, c.data = at(out.data, tile*lanes), at(b.data, tile*lanes), at(c.data, tile*lanes)
		left -= tile
	}
}

// Multiply sets out = start + a·b. Start may be out itself, or a [Repeat].
func Multiply(out Matrix, a Sparse, b, start Matrix) {
	require(out.rows >= len(a.Rows), "product does not fit")
	byTile(&active.multiply, out, a, b, start, 0)
}

// AddOuter adds scale·aᵀ·c to out, without transposing a. No row of a may have a negative shift.
func AddOuter(out Matrix, a Sparse, c Matrix, scale float32) {
	byTile(&active.scatter, out, a, out, c, scale)
}

// Dots sets out = c·bᵀ, but only at the places where a, which has no shifts, has an entry.
func Dots(out Matrix, a Sparse, c, b Matrix) {
	require(min(out.rows, c.rows) >= len(a.Rows) && out.cols >= b.rows && c.cols >= b.cols, "product does not fit")
	active.dots(out, a, c, b)
}

// Copy copies the columns of m, which are whole vectors, to out.
func Copy(out, m Matrix) {
	require(out.rows >= m.rows && out.cols >= m.cols, "copy does not fit")
	active.copyMatrix(out, m)
}

// Pooling describes the 2×2 windows of a max pool.
type Pooling struct {
	Corners               []int32 // for each vector of output, where its window starts in the input
	Right, Down           int     // from there to the other places of the window
	Labels                []int32 // for each output, the label of its window's corner
	RightLabel, DownLabel int32   // what those two moves add to a label
}

// MaxPool writes the maximum of each window to out, and the label of its place
// to winners. Of equal values the first wins.
func MaxPool(out []float32, winners []int32, in []float32, p *Pooling) {
	require(len(p.Corners)*active.lanes <= min(len(out), len(winners), len(p.Labels)), "no room to pool")
	active.maxPool(out, winners, in, p)
}

// FromBytes sets out = in·scale + offset, for any length.
func FromBytes(out []float32, in []byte, scale, offset float32) {
	const chunk = 32 // whole blocks on every path
	whole := len(in) &^ (chunk - 1)
	active.fromBytes(out[:whole], in[:whole], scale, offset)
	switch {
	case whole == len(in):
	case whole > 0:
		last := len(in) - chunk
		active.fromBytes(out[last:len(in)], in[last:], scale, offset)
	default:
		for i, b := range in {
			out[i] = float32(float32(b)*scale) + offset
		}
	}
}

// expLimit bounds the argument of an exponential. Beyond it nothing changes
// that float32 sums could hold, and products would become slow denormals.
const expLimit = 40

// Exp sets out = e^(in+shift), for any length. They may be one slice if it is whole vectors.
func Exp(out, in []float32, shift float32) {
	if len(in) >= active.lanes {
		active.exp(out[:len(in)], in, shift)
		return
	}
	for i, x := range in {
		out[i] = float32(math.Exp(float64(max(-expLimit, min(x+shift, expLimit)))))
	}
}

// Product sets out = a⊙b.
func Product(out, a, b []float32) { active.product(wholeBlocks(out), a[:len(out)], b[:len(out)]) }

// ReLU sets each value to max(value, 0).
func ReLU(values []float32) { active.relu(wholeBlocks(values)) }

// Sigmoid sets each value to 1/(1+e^−value).
func Sigmoid(values []float32) { active.sigmoid(wholeBlocks(values)) }

// Tanh sets each value to its hyperbolic tangent.
func Tanh(values []float32) { active.tanh(wholeBlocks(values)) }

// ReLUSlope zeroes the errors whose outputs are not positive.
func ReLUSlope(errors, outputs []float32) {
	active.reluSlope(wholeBlocks(errors), outputs[:len(errors)])
}

// SigmoidSlope multiplies errors by output·(1−output).
func SigmoidSlope(errors, outputs []float32) {
	active.sigmoidSlope(wholeBlocks(errors), outputs[:len(errors)])
}

// TanhSlope multiplies errors by 1−output².
func TanhSlope(errors, outputs []float32) {
	active.tanhSlope(wholeBlocks(errors), outputs[:len(errors)])
}

// Step holds the constants of one optimizer step. Each kernel says which it uses.
type Step struct {
	Scale, Decay, Keep    float32
	Rate, Lookahead       float32
	Beta1, Beta2, Epsilon float32
}

// SGD sets weights = Keep·weights − Rate·Scale·gradient.
func SGD(weights, gradient []float32, s *Step) {
	active.sgd(wholeBlocks(weights), gradient[:len(weights)], s)
}

// Momentum sets velocity = Beta1·velocity + g, where g = Scale·gradient +
// Decay·weights, and moves weights by −Rate·velocity − Lookahead·g.
func Momentum(weights, gradient, velocity []float32, s *Step) {
	active.momentum(wholeBlocks(weights), gradient[:len(weights)], velocity[:len(weights)], s)
}

// Adam takes g = Scale·gradient, and sets mean = Beta1·mean + g, square =
// Beta2·square + g², and weights = Keep·weights − Rate·mean/(√square + Epsilon).
func Adam(weights, gradient, mean, square []float32, s *Step) {
	n := len(weights)
	active.adam(wholeBlocks(weights), gradient[:n], mean[:n], square[:n], s)
}
