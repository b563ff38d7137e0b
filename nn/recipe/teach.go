package recipe

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
)

const (
	// A lesson's length is set by its arithmetic, not by the clock, so that it can be repeated.
	lessonMultiplies              = 5e9
	shortestLesson, longestLesson = 256, 8192 // samples
	lessonBatch, lessonRate       = 32, 0.001
	ownOneIn                      = 4 // the rest of a lesson is revision
	lessonStream                  = 0x6c6573736f6e
)

// CanLearn reports whether [Model.Taught] can work: only networks learn a little at a time.
func (m *Model) CanLearn() bool { return m.Network() != nil }

// Taught returns a copy of the model that has briefly studied a few samples of one hand. It
// sees each in many variations, among samples of what it was trained on, so that it does not
// forget those. Breathe is called between steps.
func (m *Model) Taught(own *dataset.Set, data Data, breathe func()) (*Model, error) {
	if !m.CanLearn() {
		return nil, errors.New("only a network can learn from a few more samples")
	}
	if err := m.Fits(data); err != nil {
		return nil, err
	}
	// A model from another program does not say what it was trained on.
	if (m.MNIST || m.DataChecksum != "") && !m.LearnedFrom(data) {
		return nil, fmt.Errorf("a lesson revises what the model was trained on, and that is not %s", data.Train.Name)
	}
	if own.Len() == 0 || data.Train.Len() == 0 {
		return nil, errors.New("there are no samples to learn from")
	}
	own, err := own.Align(m.Height, m.Width, m.Classes)
	if err != nil {
		return nil, err
	}
	if data.Train, err = data.Train.Align(m.Height, m.Width, m.Classes); err != nil {
		return nil, err
	}
	pupil, err := NewModel(m.Description, m.Tensors())
	if err != nil {
		return nil, err
	}
	networks := []*nn.Network{pupil.Network()}
	if e, ok := pupil.classifier.(*ensemble); ok {
		networks = e.members
	}
	length := int(lessonMultiplies / float64(len(networks)*networks[0].Plan().Multiplies()))
	lesson := m.lesson(own, data, min(max(length, shortestLesson), longestLesson))
	err = m.study(networks, lesson, lessonRate, breathe)
	if err == nil && pupil.Evaluate(own).Correct < own.Len() { // a correction should stick
		err = m.study(networks, lesson, 2*lessonRate, breathe)
	}
	if err != nil {
		return nil, err
	}
	pupil.TrainedOn += fmt.Sprintf(", then %d of %s", own.Len(), own.Name)
	return pupil, nil
}

// study takes each network once through a lesson.
func (m *Model) study(networks []*nn.Network, lesson nn.Samples, rate float64, breathe func()) error {
	training := nn.Training{
		Rate: rate, Optimizer: nn.Adam{Beta1: 0.8, Beta2: 0.99}, Schedule: nn.OneCycle,
		Batch: lessonBatch, Targets: m.Training().Targets, Seed: m.Recipe.Seed,
	}
	for _, network := range networks {
		trainer, err := nn.NewTrainer(network, lesson, training)
		for err == nil && !trainer.Done() {
			breathe()
			_, err = trainer.Step()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// lesson mixes variations of a hand's samples with a draw of those that the model knows.
func (m *Model) lesson(own *dataset.Set, data Data, length int) nn.Samples {
	random := rand.New(rand.NewPCG(m.Recipe.Seed, lessonStream))
	trainedOn := data.training()
	vary := dataset.NewAffine(m.Height, m.Width, 1)
	set := &dataset.Set{Height: m.Height, Width: m.Width, Classes: m.Classes}
	set.Pixels, set.Labels = make([]byte, length*m.Height*m.Width), make([]byte, length)
	// One or two samples get half the room, or they would tilt the model their way.
	variations := length / ownOneIn * min(own.Len()+4, 10) / 10
	order := random.Perm(own.Len())
	for i := range length {
		picture, _ := set.Sample(i)
		pixels, label := trainedOn.Sample(random.IntN(trainedOn.Len()))
		if i < variations {
			pixels, label = own.Sample(order[i%len(order)])
			vary.Apply(picture, pixels, random)
		} else {
			copy(picture, pixels)
		}
		set.Labels[i] = byte(label)
	}
	sketches := m.Recipe.sketchesFor(data.Train)
	sketches.Forms, sketches.Scribbles = min(sketches.Forms, length/8), min(sketches.Scribbles, length/8)
	return sketches.addSketches(set)
}
