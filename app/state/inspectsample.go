package state

import (
	"slices"

	"github.com/inkling/inkling/app/inspect"
)

// Sample is the picture under inspection, and what the subject makes of it.
type Sample struct {
	Digit         *inspect.Digit // nil for the drawing
	Pixels        []byte
	Probabilities []float32
	Guess         int
	Rival         int // the right class if the guess is wrong, or else the runner-up
	Label         int // what the lesson teaches

	Evidence    []inspect.Picture // for the guess, then the rival
	Activations []inspect.Gallery
	Lesson      *inspect.Lesson
}

// chooseSample takes the picked digit, or else the drawing, or else the surest mistake.
func (n *Inspection) chooseSample() {
	if n.Sample != nil {
		return
	}
	s := &Sample{Digit: n.picked, Pixels: n.Drawing()}
	if survey := n.Subject.Survey; s.Digit == nil && s.Pixels == nil {
		if survey == nil || len(survey.Digits) == 0 {
			return
		}
		s.Digit = &survey.Digits[0]
	}
	if s.Digit != nil {
		s.Pixels = s.Digit.Pixels
	}
	s.Probabilities = make([]float32, len(n.Subject.Model.Classes))
	n.Subject.Model.Predict(s.Pixels, s.Probabilities)
	best := inspect.Ranked(s.Probabilities, 2)
	s.Guess, s.Rival, s.Label = best[0], best[1], best[0]
	if s.Digit != nil && s.Digit.Label != s.Guess {
		s.Rival, s.Label = s.Digit.Label, s.Digit.Label
	}
	if n.Sample = s; s.Digit == nil && n.Example != nil {
		n.Teach(slices.Index(n.Subject.Model.Classes, n.Example.Label))
	}
	n.version++
}

// Teach says which class the sample really is.
func (n *Inspection) Teach(label int) {
	if s := n.Sample; s != nil && label >= 0 && label < len(s.Probabilities) {
		s.Label, s.Lesson, s.Evidence = label, nil, nil
		if s.Rival = label; label == s.Guess {
			s.Rival = inspect.Ranked(s.Probabilities, 2)[1]
		}
		n.version++
	}
}

// Stop returns the place reached in the sample's lesson, which must be there.
func (n *Inspection) Stop() int { return min(n.stop, len(n.Sample.Lesson.Stops)-1) }

// GoTo moves to a place in the lesson.
func (n *Inspection) GoTo(stop int) { n.stop = max(stop, 0); n.version++ }

// CanStep reports whether the model is a network, and small enough for the step lens.
func (s *Subject) CanStep() bool {
	network := s.Model.Network()
	return network != nil && network.Plan().Parameters() <= MostStepParameters
}

func (s *Sample) work(lens Lens, subject *Subject) bool {
	switch {
	case len(s.Evidence) < 2:
		class := [...]int{s.Guess, s.Rival}[len(s.Evidence)]
		s.Evidence = append(s.Evidence, inspect.Evidence(subject.inspector.Evidence(s.Pixels, class), s.Pixels, subject.Model.Width))
	case lens == LayersLens && s.Activations == nil:
		s.Activations = inspect.Activations(subject.inspector.Forward(s.Pixels), subject.Model.Classes)
	case lens == StepLens && s.Lesson == nil && subject.CanStep():
		s.Lesson = inspect.NewLesson(subject.inspector, subject.Model, s.Pixels, s.Label)
	default:
		return false
	}
	return true
}
