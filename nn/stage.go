package nn

import "github.com/inkling/inkling/nn/internal/kernel"

// A signal is what flows between two stages, a row for each sample of a batch.
// A row is ordered by y, x and channel. Each position's channels are padded
// with zeros to whole vectors, except in a picture, which has only one.
type signal struct {
	Shape
	pitch int // from one position to the next

	values kernel.Matrix // batch × size
	errors kernel.Matrix // batch × size: ∂loss/∂values; only where needsErrors

	needsErrors bool // some stage before this signal learns
	zeroIsFlat  bool // where a value is zero so is its slope, and its error need not be worked out
}

func newSignal(shape Shape) *signal {
	return &signal{Shape: shape, pitch: kernel.Vectors(shape.Channels), needsErrors: true}
}

// size is the length of a row, with the padding of its channels.
func (s *signal) size() int { return s.Height * s.Width * s.pitch }

// place is where in a row the i-th value is, if padding is not counted.
func (s *signal) place(i int) int { return i/s.Channels*s.pitch + i%s.Channels }

// unpadded copies the first sample's values or errors, without their padding.
func (s *signal) unpadded(m kernel.Matrix) []float32 {
	row, values := m.Row(0), make([]float32, 0, s.Size())
	for from := 0; from < s.size(); from += s.pitch {
		values = append(values, row[from:from+s.Channels]...)
	}
	return values
}

func (s *signal) allocate(r room) {
	s.values = kernel.NewSpreadMatrix(r.batch, s.size())
	if r.training && s.needsErrors {
		s.errors = kernel.NewSpreadMatrix(r.batch, s.size())
	}
}

// room says what a stage's buffers must hold.
type room struct {
	batch, threads int
	training       bool
}

// A span is some of the samples of a batch, and the thread that works on them.
type span struct {
	from, to, thread int
	lesson           *lesson // nil outside training
}

func (s span) of(m kernel.Matrix) kernel.Matrix { return m.Slice(s.from, s.to) }

// groupSize is how many samples have their gradients summed by one thread.
// Groups are then summed in order, so the number of threads changes nothing.
const groupSize = 8

func groupsIn(samples int) int { return (samples + groupSize - 1) / groupSize }

// groups cuts a span of a training batch into its groups.
func (s span) groups(yield func(span) bool) {
	for from := s.from; from < s.to; from += groupSize {
		if !yield(span{from, min(from+groupSize, s.to), s.thread, s.lesson}) {
			return
		}
	}
}

// A stage is one step of a network's calculation. Different threads may run it
// on different spans at once.
type stage interface {
	// allocate makes the stage's output signal and scratch space.
	allocate(r room)
	// forward computes the output's values from the input's.
	forward(s span)
	// backward computes the input's errors from the output's.
	backward(s span)
}

// A learner is a stage with weights.
type learner interface {
	stage
	parameters() *parameters
	// collect does the share of the gradient that a span can do by itself.
	collect(s span)
	// findings appends the memory that a span's backward pass leaves for learn.
	findings(pieces [][]byte, s span) [][]byte
	// learn moves one part of the parameters, by the gradient of the batch.
	learn(u *update, p part)
	// refresh rebuilds whatever the stage derives from its parameters.
	refresh(u *update)
}

// A part is one thread's share of some work.
type part struct{ index, of int }

// share is the part's range of n things, cut at multiples of unit.
func (p part) share(n, unit int) (from, to int) {
	units := (n + unit - 1) / unit
	return min(n, units*p.index/p.of*unit), min(n, units*(p.index+1)/p.of*unit)
}

// perThread makes one of something for each thread.
func perThread[T any](r room, build func() T) []T {
	all := make([]T, r.threads)
	for i := range all {
		all[i] = build()
	}
	return all
}

// table lists f(0) to f(n−1), with the padding that kernels need.
func table(n int, f func(i int) int) []int32 {
	t := kernel.Ints(n)
	for i := range t {
		t[i] = int32(f(i))
	}
	return t
}

func identity(i int) int { return i }
