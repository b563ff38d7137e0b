package nn

import (
	"errors"
	"fmt"
	"slices"
)

// TrainerState is all that a [Trainer] has learnt. It has no random state,
// as every random choice follows from the seed and the number of samples seen.
type TrainerState struct {
	Seen      int
	WorstLoss float64
	Tensors   []Tensor `json:"-"` // weights, biases and the optimizer's running means
}

// A view is some of a trainer's memory, without the padding that differs between kernel paths.
type view struct {
	name string
	rows [][]float32
}

func (v view) shape() []int { return []int{len(v.rows), len(v.rows[0])} }

func (t *Trainer) views() (views []view) {
	for _, layer := range t.network.learners {
		p := layer.parameters()
		add := func(name string, values []float32, rows int, start func(row int) int) {
			v := view{p.name + "." + name, make([][]float32, rows)}
			for i := range v.rows {
				v.rows[i] = values[start(i):][:p.units()]
			}
			views = append(views, v)
		}
		ofInput := func(i int) int { return p.in.place(i) * p.weights.Stride() }
		add("weights", p.weights.Flat(), p.inputs(), ofInput)
		add("biases", p.biases, 1, identity)
		for i := range p.weightState {
			add(fmt.Sprint("weights.mean", i+1), p.weightState[i], p.inputs(), ofInput)
			add(fmt.Sprint("biases.mean", i+1), p.biasState[i], 1, identity)
		}
		if d, ok := layer.(*offsetDense); ok {
			add("offset", d.extra.Flat(), d.extra.Rows(), func(i int) int { return i * d.extra.Stride() })
		}
	}
	return views
}

// State copies the trainer's state as it was after its last whole step.
// With a partner, step on until [Trainer.Gather] reports true before calling it.
func (t *Trainer) State() TrainerState {
	if t.partner != nil {
		t.partner.gathering = false
	}
	state := TrainerState{Seen: t.lesson.first, WorstLoss: t.worstLoss}
	for _, v := range t.views() {
		state.Tensors = append(state.Tensors, Tensor{Name: v.name, Shape: v.shape(), Values: slices.Concat(v.rows...)})
	}
	return state
}

// SetState has a new trainer carry on from another of the same network,
// samples and settings. It ends on the weights that the other would have.
func (t *Trainer) SetState(state TrainerState) error {
	epochs, place := state.Seen/len(t.order), state.Seen%len(t.order)
	steps := epochs*(t.totalSteps/t.training.Epochs) + place/t.training.Batch
	if state.Seen < 0 || state.Seen > t.training.Epochs*len(t.order) || place%t.training.Batch != 0 {
		return errors.New("it did not stop between two steps of this run")
	}
	views := t.views()
	sources := make([][]float32, len(views))
	for i, v := range views {
		var err error
		if sources[i], err = findTensor(state.Tensors, v.name, v.shape()...); err != nil {
			return err
		}
	}
	fill := func() {
		for i, v := range views {
			for j, row := range v.rows {
				copy(row, sources[i][j*len(row):])
			}
		}
	}
	fill()
	t.network.refresh()
	fill() // refreshing rebuilds what convolutions derive, but also rounds an offset's pending row into the weights
	t.steps, t.lesson.first, t.worstLoss, t.midBatch = steps, state.Seen, state.WorstLoss, false
	t.shuffle()
	return nil
}
