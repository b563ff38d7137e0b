package state

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/inkling/inkling/app/inspect"
	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

// surveyor is a worker that only notes the questions put to it.
type surveyor struct {
	Trainer
	asked []int
}

func (s *surveyor) Ask(id int, _ string, _ any, _ []byte, _ any) error {
	s.asked = append(s.asked, id)
	return nil
}

func TestInspectionFollowsDataPadAndTraining(t *testing.T) {
	set := &dataset.Set{Height: ink.Side, Width: ink.Side, Classes: []string{"0", "1"}, Pixels: make([]byte, 2*ink.Side*ink.Side), Labels: []byte{0, 1}}
	newModel := func() *recipe.Model {
		r, err := recipe.Parse("preset=plain&layers=3")
		if err != nil {
			t.Fatal(err)
		}
		run, err := recipe.Start(r, recipe.Data{Train: set})
		if err == nil {
			_, err = run.Advance(time.Second)
		}
		if err != nil {
			t.Fatal(err)
		}
		return run.Model()
	}
	worker := &surveyor{}
	page := New(newModel(), worker, 0)
	n := &page.Inspection
	expect := func(what string, holds func() bool) {
		t.Helper()
		for page.Inspect(); n.Busy; {
			page.Inspect()
		}
		if !holds() {
			t.Fatal("expected " + what)
		}
	}
	answer := func(question int) {
		survey, pixels := inspect.NewSurvey("two", 2, []inspect.Digit{{}, {Index: 1, Label: 1, Confidence: 0.6}}, set)
		reply, _ := json.Marshal(survey)
		page.Answered(worker.asked[question], reply, pixels, nil)
	}

	expect("nothing without data or ink", func() bool { return n.Sample == nil && worker.asked == nil })
	page.DataLoaded(0, &source.Loaded{Train: &source.Summary{}})
	expect("one question", func() bool { return len(worker.asked) == 1 })
	answer(0)
	expect("the surest mistake", func() bool { return n.Sample.Digit.Index == 1 && len(n.Sample.Evidence) == 2 })
	page.Pad.Begin(ink.Point{X: 0.5, Y: 0.5})
	expect("the new drawing", func() bool { return n.Sample.Digit == nil })

	first, second := newModel(), newModel()
	page.Run = &Run{ID: 1, Phase: Training}
	page.Pad.setModel(Yours, first)
	page.Pad.Choose(Yours)
	expect("the run's model, unscored", func() bool { return n.Subject.Model == first && n.Subject.Survey == nil })
	page.Pad.setModel(Yours, second)
	expect("it to be held", func() bool { return n.Subject.Model == first && n.Held() && n.Behind() })
	page.Run.Phase = Paused
	expect("the paused model", func() bool { return n.Subject.Model == second && len(worker.asked) == 2 })
	answer(1)
	expect("the late answer dropped", func() bool { return n.Subject.Survey == nil && len(worker.asked) == 3 })
	page.Answered(worker.asked[2], nil, nil, errors.New("no luck"))
	expect("a problem, and no more questions", func() bool { return n.Subject.Problem == "No luck." && len(worker.asked) == 3 })
}
