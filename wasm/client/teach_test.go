package client_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
)

func TestCorrectionsAreEditedKeptAndReadAsAStrokeFile(t *testing.T) {
	b := open(t, "")
	set, disk := &b.Handwriting, newBrowser()
	b.connect(disk)
	b.Correct(0) // a blank is no sample
	b.draw(upright)
	b.Correct(0)
	b.Correct(1) // a change of mind
	if want := `{"label":1,"strokes":[[[500,100],[500,900]]]}` + "\n"; set.StrokeFile() != want {
		t.Fatalf("the set is %q", set.StrokeFile())
	}
	b.Pad.Clear()
	b.draw(flat)
	b.Correct(1)
	set.Selected = set.Samples()[0]
	set.Relabel(0)
	set.Remove()
	set.PutBack()
	b.settle()

	stored := set.StrokeFile()
	opened, err := dataset.Open([]dataset.File{dataset.FileOf("own", []byte(stored))}, dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	read := opened.Set
	disk.items["digit/0"] = store.Put("digit/0", []byte("{damaged"), nil)
	later := &disk.open(t, "").Handwriting
	if pixels, label := read.Sample(1); read.Len() != 2 || label != 0 || string(pixels) != string(later.Samples()[1].Picture[:]) {
		t.Errorf("the set came back as %v from %q", read.Labels, stored)
	}
	disk.failure = store.ErrFull
	b.Correct(0)
	if b.settle(); !strings.Contains(set.Warning(), "Download") {
		t.Errorf("with storage full, the warning is %q", set.Warning())
	}
}

func TestALessonIsLearnedAndUndone(t *testing.T) {
	b := open(t, "")
	starter := b.Pad.Model(state.Starter)
	b.draw(ink.Stroke{{X: 0.1, Y: 0.1}, {X: 0.9, Y: 0.9}})
	first := b.Pad.Reading(state.Starter).Text
	b.Correct(1 - b.Pad.Focus().Best)

	b.loadError = errors.New("the line went dead")
	b.Learn()
	b.settleAt(state.Failed)
	if lesson := b.Lesson(); !lesson.Failed || !lesson.CanLearn || lesson.Detail != "The line went dead." {
		t.Fatalf("without data: %+v", lesson)
	}
	b.loadError = nil
	b.Learn()
	b.settleAt(state.Ready)
	if lesson := b.Lesson(); b.Pad.Reading(state.Starter).Text == first || !lesson.CanUndo || lesson.CanLearn {
		t.Fatalf("it still reads %q: %+v", first, lesson)
	}
	if b.Unlearn(); b.Pad.Model(state.Starter) != starter || b.Pad.Reading(state.Starter).Text != first {
		t.Error("undo did not bring back the starter")
	}
}
