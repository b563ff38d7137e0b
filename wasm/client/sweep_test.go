package client_test

import (
	"strings"
	"testing"

	"github.com/inkling/inkling/app/state"
)

func (b *tab) startSweep(values, repeats string) {
	b.Lab.Values, b.Lab.Repeats = values, repeats
	plan, about, ok := b.PlannedSweep()
	if !ok {
		b.t.Fatal(about)
	}
	b.StartSweep(plan)
}

func TestDroppedWeightsComeBackFromTheRecipe(t *testing.T) {
	b := open(t, short)
	b.startSweep("0.01, 0.02", "20")
	if b.CanTrain() {
		t.Error("Train can cut into a sweep")
	}
	b.settleAt(state.Ready)
	first, last := b.Lab.Batch.Records[0], b.Lab.Batch.Records[39]
	if first.HasWeights() || !last.HasWeights() {
		t.Fatal("the oldest weights should be dropped, and the latest kept")
	}
	for _, record := range []*state.Record{last, first} {
		b.Load(record)
		b.settleAt(state.Done)
		if _, _, total := b.History.Rows(); total != 40 || b.Pad.Model(state.Yours).Fingerprint() != record.Progress.Result.Fingerprint {
			t.Errorf("after loading run %d the table has %d runs, or the pad has other weights", record.ID, total)
		}
	}
}

func TestRepeatedCrashesEndTheSweepAndAnswerQuestions(t *testing.T) {
	b := open(t, short)
	b.Open(endless)
	var answer error
	b.Ask("survey", nil, nil, func(_, _ []byte, err error) { answer = err })
	b.crash()
	b.startSweep("0.01", "3")
	b.crashUntilGivenUp()
	if status := b.BatchStatus(b.Lab.Batch); status.Phase != state.Failed || !strings.HasPrefix(status.Detail, "Out of memory.") || b.Busy() || answer == nil {
		t.Errorf("got %+v, and the answer %v", status, answer)
	}
}
