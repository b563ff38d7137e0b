package nn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/inkling/inkling/nn/internal/kernel"
)

// Config describes a network. Only the first three fields are required.
type Config struct {
	Height, Width, Classes int

	Hidden     []Layer     // the output layer, dense with a unit for each class, is added to these
	Activation *Activation // of the hidden layers; ReLU if nil
	Loss       *Loss       // CrossEntropy if nil
	NoBiases   bool
	Dropout    float64 // in training, the share of hidden values zeroed before each dense layer

	// A pixel enters as pixel·InputScale + InputOffset. A scale of zero means 1/255.
	InputScale, InputOffset float32

	Init *Init // Glorot if nil
	Seed uint64

	open bool // for an Inspector
}

// Network is a classifier of pictures. Its methods share scratch space, so
// call them from one goroutine at a time.
type Network struct {
	config       Config
	plan         Plan
	stages       []stage
	signals      []*signal // the output of each stage
	learners     []learner
	firstLearner int // its index in stages

	input, output *signal
	inputOffset   float32 // zero if the first layer adds it by itself
	room          room
	judges        []judge   // one for each thread
	verdicts      []verdict // one for each sample of a batch
	asked         bool      // the buffers have been used outside training

	team        team
	threadLimit int
}

// New builds a network with random weights.
func New(c Config) (*Network, error) {
	n, err := build(c)
	if err != nil {
		return nil, err
	}
	n.initialise()
	return n, nil
}

// Restore builds a network with the weights that [Network.Tensors] gave.
func Restore(c Config, tensors []Tensor) (*Network, error) {
	n, err := build(c)
	if err != nil {
		return nil, err
	}
	if err := n.SetTensors(tensors); err != nil {
		return nil, err
	}
	return n, nil
}

func build(c Config) (*Network, error) {
	c.Activation, c.Loss, c.Init = cmp.Or(c.Activation, ReLU), cmp.Or(c.Loss, CrossEntropy), cmp.Or(c.Init, Glorot)
	c.InputScale = cmp.Or(c.InputScale, 1.0/255)
	if err := c.check(); err != nil {
		return nil, err
	}
	plan, err := c.Plan()
	if err != nil {
		return nil, err
	}
	return assemble(c, plan), nil
}

func assemble(c Config, plan Plan) *Network {
	n := &Network{config: c, plan: plan, input: &signal{Shape: plan[0].In, pitch: 1, needsErrors: c.open}, inputOffset: c.InputOffset}
	if _, dense := plan[0].Layer.(Dense); c.open && !dense {
		n.input = newSignal(plan[0].In) // a convolution sends errors back in whole vectors
	}
	b := &builder{network: n, config: &n.config, last: n.input}
	for i := 0; i < len(plan); i++ {
		b.atOutput = i == len(c.Hidden)
		i += plan[i].Layer.build(b, plan[i], c.Hidden[min(i+1, len(c.Hidden)):])
	}
	n.output, n.firstLearner = b.last, slices.Index(n.stages, stage(n.learners[0]))
	n.reserve(room{batch: 1, threads: 1})
	return n
}

func (c *Config) check() error {
	for _, f := range []*Activation{c.Activation, c.Loss.Output} {
		if f != nil && (f.Function == nil || f.Slope == nil) {
			return fmt.Errorf("the activation %q needs both a Function and a Slope", f.Name)
		}
	}
	switch {
	case c.Loss.Measure == nil:
		return fmt.Errorf("the loss %q needs a Measure", c.Loss.Name)
	case c.Init.Weight == nil:
		return fmt.Errorf("the initialisation %q needs a Weight", c.Init.Name)
	case !(c.Dropout >= 0 && c.Dropout < 1):
		return errors.New("dropout must be at least 0, and below 1")
	}
	return nil
}

// Config returns the network's description, with the defaults filled in.
func (n *Network) Config() Config { return n.config }

// Plan lists the network's layers.
func (n *Network) Plan() Plan { return slices.Clone(n.plan) }

// reserve makes the buffers at least as large as r asks.
func (n *Network) reserve(r room) {
	r = room{max(r.batch, n.room.batch), max(r.threads, n.room.threads), r.training || n.room.training}
	if r == n.room {
		return
	}
	n.room = r
	n.input.allocate(r)
	for _, s := range n.stages {
		s.allocate(r)
	}
	n.verdicts = make([]verdict, r.batch)
	n.judges = perThread(r, func() judge { return newJudge(n.config.Classes) })
}

func (n *Network) refresh() {
	for _, l := range n.learners {
		l.refresh(nil)
	}
}

// load makes a picture the i-th sample of the batch.
func (n *Network) load(i int, pixels []byte) {
	if len(pixels) != n.input.size() {
		panic(fmt.Sprintf("nn: a picture has %d pixels, but the network takes %d×%d", len(pixels), n.config.Height, n.config.Width))
	}
	kernel.FromBytes(n.input.values.Row(i), pixels, n.config.InputScale, n.inputOffset)
}

// Predict writes the probability of each class for a picture, given row by row
// with 0 for paper and 255 for ink. It panics if the picture has the wrong size.
func (n *Network) Predict(pixels []byte, probabilities []float32) {
	n.asked = true
	n.load(0, pixels)
	n.forward(span{from: 0, to: 1})
	classes := n.config.Classes
	n.config.Loss.probabilities(probabilities[:classes], n.output.values.Row(0)[:classes])
}

// A builder adds stages to the end of a network.
type builder struct {
	network  *Network
	config   *Config
	last     *signal
	atOutput bool
}

func (b *builder) add(s stage, out *signal) {
	b.network.stages, b.network.signals, b.last = append(b.network.stages, s), append(b.network.signals, out), out
	if l, ok := s.(learner); ok {
		b.network.learners = append(b.network.learners, l)
	}
}

// activation is that of the layer being built, or nil if it has none.
func (b *builder) activation() *Activation {
	if b.atOutput {
		return b.config.Loss.Output
	}
	return b.config.Activation
}

// takeInputOffset leaves it to the first layer to add the offset.
func (b *builder) takeInputOffset() float32 {
	b.network.inputOffset = 0
	return b.config.InputOffset
}
