package client_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/client"
	"github.com/inkling/inkling/wasm/message"
)

type inMemory struct {
	io.ReaderAt
	io.Closer
}

// give puts a file in a place.
func (b *tab) give(place source.Place, name, content string) {
	file := dataset.File{Name: name, Size: int64(len(content)), Open: func() (dataset.Content, error) {
		return inMemory{strings.NewReader(content), io.NopCloser(nil)}, nil
	}}
	b.TakeFiles(string(place), []string{name}, "", []dataset.File{file})
}

// squares is a CSV file of 8×8 pictures, each unlike any other, with the labels by turns. Without labels, it has none.
func squares(from, to int, labels ...string) string {
	var text strings.Builder
	for i := from; i < to; i++ {
		cells := slices.Repeat([]string{"0"}, 64)
		cells[18+i%2], cells[42], cells[43] = "255", fmt.Sprint(i%200), fmt.Sprint(i/200)
		if labels != nil {
			cells = slices.Insert(cells, 0, labels[i%2])
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.String()
}

func TestOwnDataTrainsWhenMNISTFailedAndABadFileChangesNothing(t *testing.T) {
	b := open(t, short)
	b.loadError = errors.New("the line went dead")
	b.LoadData()
	b.settleAt(state.Failed)
	b.give(source.Test, "exam.csv", squares(90, 120, "3", "7")) // first, and ten of them are trained on
	b.give(source.Train, "own.csv", squares(0, 100, "3", "7"))
	b.Train()
	if status := b.settleAt(state.Done); status.Result.Test.Samples != 20 || !strings.Contains(status.Scoring, "10 of the 30") {
		t.Errorf("got %+v", status)
	}
	loaded, model := b.Data.Loaded, b.Pad.Model(state.Yours)

	b.give(source.Train, "bad.csv", squares(0, 50, "3", "7")+"3,0,0\n"+squares(50, 60, "3", "7"))
	b.Train() // meant for that file
	b.settleAt(state.Done)
	if _, _, runs := b.History.Rows(); runs != 1 || !strings.Contains(b.Opening.Problem(source.Train).Text, "bad.csv, line 51") {
		t.Errorf("%d runs, and the problem %v", runs, b.Opening.Problem(source.Train))
	}
	b.give(source.Train, "late.csv", squares(0, 50, "1", "2"))
	b.CancelOpening()
	b.settleAt(state.Done)
	if b.Data.Loaded != loaded || b.Pad.Model(state.Yours) != model || b.Opening.Problem(source.Train) != nil {
		t.Errorf("the data is now %s, with the problem %v", b.Data.Name, b.Opening.Problem(source.Train))
	}

	b.give(source.Train, "huge.csv", "")
	b.requests = nil
	client.Deliver(b.Page, message.Event{Kind: message.Crashed, Error: "out of memory"})
	b.settleAt(state.Done)
	if problem := b.Opening.Problem(source.Train); b.Data.Checksum != loaded.Checksum || problem.Text != "huge.csv: out of memory." {
		t.Errorf("after a crash the data is %s, with the problem %v", b.Data.Name, problem)
	}
}

func TestASweepKeepsItsDataAndIsNotTakenForTheNew(t *testing.T) {
	b := open(t, short)
	b.LoadData()
	b.settleAt(state.Ready)
	b.startSweep("0.01", "40")
	b.give(source.Train, "own.csv", squares(0, 100, "3", "7"))
	b.settleAt(state.Ready)
	first, last := b.Lab.Batch.Records[0], b.Lab.Batch.Records[39]
	if b.Data.Name != "own.csv" || last.Data.Name != "lines" || last.Progress.Result.Fingerprint != b.trainDirectly(last.Recipe.String()).Fingerprint() {
		t.Errorf("with %s loaded, the last run was on %s, or has other weights", b.Data.Name, last.Data.Name)
	}
	if b.Load(last); b.CanLoad(first) || !strings.Contains(b.Status().Scoring, "on lines") || b.Form().Diagram.Input.Height != 8 {
		t.Errorf("a run on other data can be retrained, or passes for one on this: %+v", b.Status())
	}
	b.Train()
	if b.settleAt(state.Done); b.Pad.Model(state.Yours).Height != 8 {
		t.Error("the next run is not on the new data")
	}
	b.History.Sort(state.ByTest)
	rows, _, _ := b.History.Rows()
	if b.History.ToggleOverlay(last); rows[0].Data.Name != "own.csv" || b.History.CanOverlay(rows[0]) {
		t.Error("runs on different data are ranked or overlaid together")
	}
	b.UseMNIST(source.Train)
	if b.settleAt(state.Ready); !b.CanLoad(first) {
		t.Error("back on its data, the run cannot be retrained")
	}
}

func TestRenamingMakesATestSetFit(t *testing.T) {
	b := open(t, short)
	b.give(source.Train, "own.csv", squares(0, 100, "1", "2"))
	b.give(source.Test, "exam.csv", squares(100, 130, "0", "1"))
	if status := b.settleAt(state.Ready); b.Data.Scored != 10 || !strings.Contains(status.Scoring, "not used") {
		t.Errorf("%d are scored: %+v", b.Data.Scored, status)
	}
	if b.Rename(source.Train, []string{"cat", "cat"}) == "" {
		t.Error("two classes can have one name")
	}
	b.Rename(source.Test, []string{"1", "2"})
	b.settleAt(state.Ready)
	fitting := b.Data.Checksum
	if b.Data.Scored != 30 || b.Data.Misfit != "" {
		t.Errorf("%d are scored: %s", b.Data.Scored, b.Data.Misfit)
	}
	b.Rename(source.Test, []string{"2", "1"})
	if b.settleAt(state.Ready); b.Data.Checksum == fitting {
		t.Error("with its classes swapped, it is the same test")
	}
}

func TestASubmissionNeedsAChosenModel(t *testing.T) {
	b := open(t, "epochs=30")
	var saved []byte
	save := func(_ string, content []byte) { saved = bytes.Clone(content) }
	b.give(source.Train, "train.csv", squares(0, 100, "3", "7"))
	b.give(source.Test, "test.csv", squares(20, 23))
	b.Train()
	b.settleAt(state.Done)
	b.Download(state.Yours, source.Format{}, save)
	trained, file := b.Pad.Model(state.Yours), string(saved)
	for _, bad := range []string{file[:len(file)/2], "{}"} {
		b.give("", "bad.safetensors", bad)
		if b.settleAt(state.Done); b.Pad.Model(state.Yours) != trained || !strings.Contains(b.Models.Import.Outcome, "bad.safetensors") {
			t.Errorf("a bad model file gave %+v", b.Models.Import)
		}
	}
	b.give("", "mine.safetensors", file)
	if b.settleAt(state.Ready); b.Pad.Model(state.Yours) == trained || b.Pad.Model(state.Yours).Fingerprint() != trained.Fingerprint() {
		t.Errorf("the model file gave %+v", b.Models.Import)
	}

	saved = nil
	b.Submit(save)
	b.Models.ChooseSubmitter(state.Starter)
	b.Submit(save)
	if b.settleAt(state.Ready); saved != nil || !strings.Contains(b.SubmissionBar(), "28×28") {
		t.Errorf("saved %q, though %s", saved, b.SubmissionBar())
	}
	b.Models.ChooseSubmitter(state.Yours)
	b.Submit(save)
	if b.settleAt(state.Ready); string(saved) != "ImageId,Label\n1,3\n2,7\n3,3\n" {
		t.Errorf("saved %q", saved)
	}
}

func TestAKeyThatWasSetIsNotAdapted(t *testing.T) {
	b := open(t, "epochs=1") // the preset's own value
	b.give(source.Train, "train.csv", squares(0, 100, "3", "7"))
	b.Train()
	b.settleAt(state.Done)
	if ran := b.Run.Recipe; ran.Epochs != 1 || ran.Layers == recipe.Default().Layers || b.Fragment() != "#preset=quick&epochs=1" {
		t.Errorf("%s ran as %s", b.Fragment(), ran.Short())
	}
	if b.ResetKey("epochs"); b.Adapted(b.Recipe).Epochs == 1 {
		t.Error("a key that was reset is not adapted")
	}
}
