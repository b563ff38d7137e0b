package client_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/nn/recipe"
)

func (b *tab) runs() []*state.Record {
	b.doChores()
	rows, _, _ := b.History.Rows()
	return rows
}

func (b *tab) wantNotice(part string) {
	b.t.Helper()
	if text := b.StorageNotice().Text; !strings.Contains(text, part) {
		b.t.Errorf("the notice is %q, without %q", text, part)
	}
}

// trainAndPause stops a run after one slice of work, and waits for its checkpoint.
func (b *tab) trainAndPause() {
	for b.Train(); b.Run == nil || b.Run.Progress.Samples == 0; {
		b.step()
	}
	b.TogglePause()
	b.settleAt(state.Paused)
	for b.browser.count(store.Checkpoint) == 0 {
		b.step()
	}
}

func TestAPausedRunComesBackOnItsOwnDataWithItsRate(t *testing.T) {
	const long = "preset=plain&layers=256&batch=1&epochs=150&optimizer=adam&rate=0.001"
	disk := newBrowser()
	first := disk.open(t, long)
	first.trainAndPause()
	behind := first.Run.Progress.Samples
	if err := first.SetRate(0.0001); err != nil {
		t.Fatal(err)
	}
	first.give(source.Train, "own.csv", squares(0, 100, "3", "7"))
	first.settleAt(state.Paused)
	changed := first.Run.Recipe
	first.close()

	second := disk.open(t, short)
	second.settleAt(state.Paused)
	if link, _ := recipe.Parse(short); second.Recipe != link || second.Data.Name != "own.csv" || second.StorageNotice().Resumed != behind {
		t.Errorf("the recipe is %s and the data %s, with %+v and not from %d", second.Recipe.Short(), second.Data.Name, second.StorageNotice(), behind)
	}
	second.crash()
	second.TogglePause()
	got := second.settleAt(state.Done).Result.Fingerprint
	if want := second.trainDirectly(changed.String()).Fingerprint(); got != want || len(changed.Changes()) != 1 || len(second.Run.Progress.Ended) != 150 {
		t.Errorf("got %s, want %s of %s", got, want, changed.Short())
	}
	if disk.count(store.Job)+disk.count(store.Checkpoint) != 0 {
		t.Error("a finished run left its job or checkpoint")
	}
}

func TestOnlyOneTabTakesAnOrphanAndNoneALivingJob(t *testing.T) {
	disk := newBrowser()
	owner := disk.open(t, endless)
	owner.trainAndPause()
	a, b := disk.open(t, ""), disk.open(t, "")
	if a.Run != nil || b.Run != nil {
		t.Fatal("a living tab's run was taken")
	}
	delete(disk.tabs, owner.id) // it is only frozen
	a.LookAgain()
	b.LookAgain()
	for _, racer := range []*tab{a, b} { // both see the orphan before either claims it
		racer.doChore()
	}
	a.settleAt(state.Paused)
	b.settle()
	owner.LookAgain()
	owner.settle()
	if b.Run != nil || owner.Run != nil || disk.count(store.Job) != 1 || disk.count(store.Checkpoint) != 1 {
		t.Errorf("the other tabs have %+v and %+v", b.Run, owner.Run)
	}
	owner.wantNotice("taken over")
}

func TestARunThatTakesItsTabDownIsGivenUp(t *testing.T) {
	disk := newBrowser()
	b := disk.open(t, endless)
	for b.Train(); b.Run == nil; {
		b.step()
	}
	for range 5 {
		b.close()
		b = disk.open(t, "")
	}
	b.LoadData()
	if status := b.settleAt(state.Failed); !strings.Contains(status.Detail, "5 times") || disk.count(store.Job) != 0 {
		t.Errorf("got %+v", status)
	}
}

func TestTwoTabsLoseNothingOfEachOther(t *testing.T) {
	disk := newBrowser()
	a, b := disk.open(t, short), disk.open(t, short+"&seed=2")
	for i, each := range []*tab{a, b} {
		each.LoadData()
		each.settleAt(state.Ready)
		each.draw(upright)
		each.Correct(i)
		each.Train() // both as run 1
	}
	a.settleAt(state.Done)
	b.settleAt(state.Done)
	a.History.Rename(a.runs()[0], "renamed")
	a.Learn()
	a.settle()
	b.settle()

	later := disk.open(t, "")
	runs := later.runs()
	if len(runs) != 2 || runs[0].ID == runs[1].ID || len(later.Handwriting.Samples()) != 2 ||
		!slices.ContainsFunc(b.runs(), func(r *state.Record) bool { return r.Name == "renamed" }) {
		t.Fatalf("%d runs and %d digits", len(runs), len(later.Handwriting.Samples()))
	}
	for _, run := range runs {
		later.Load(run)
		later.settle()
		want := run.Progress.Result.Fingerprint
		if run.Recipe == a.Recipe {
			want = a.Pad.Model(state.Yours).Fingerprint() // as it was taught
		}
		if got := later.Pad.Answering().Fingerprint(); got != want || later.Pad.Taught(state.Yours) != (run.Recipe == a.Recipe) {
			t.Errorf("run %d came back as %s, want %s", run.ID, got, want)
		}
	}
}

func TestASweepKeepsItsFinishedRunsAndAllWeights(t *testing.T) {
	disk := newBrowser()
	first := disk.open(t, short)
	first.startSweep("0.01, 0.02", "10")
	for first.Lab.Batch.Ended < 3 {
		first.step()
	}
	first.close()
	second := disk.open(t, "")
	if second.Lab.Batch.Ended != first.Lab.Batch.Ended {
		t.Errorf("%d runs had ended, and now %d", first.Lab.Batch.Ended, second.Lab.Batch.Ended)
	}
	second.settle()
	if _, _, total := second.History.Rows(); total != 20 || len(second.Lab.Points()) != 2 ||
		slices.ContainsFunc(second.Lab.Batch.Records, func(r *state.Record) bool { return !r.HasWeights() }) {
		t.Errorf("%d runs, or some without weights", total)
	}
	second.close()
	third := disk.open(t, "")
	if third.Lab.Batch == nil || third.Busy() || !reflect.DeepEqual(third.Lab.Points(), second.Lab.Points()) {
		t.Fatalf("the finished sweep came back as %+v", third.Lab.Batch)
	}
	if status := third.BatchStatus(third.Lab.Batch); status.Headline != "20 of 20 runs done" || status.Detail != "From your last visit." {
		t.Errorf("got %+v", status)
	}
}

func TestFullStorageAndANewerReleaseAreSaidAndHarmless(t *testing.T) {
	disk := newBrowser()
	newer := store.Write{Item: store.Item{Key: "pad/", Format: store.Format + 1, Text: "?", Bytes: 1}}
	disk.items[newer.Key] = newer
	b := disk.open(t, short)
	b.wantNotice("newer release")
	b.Train()
	b.settleAt(state.Done)
	b.DeleteAllStored()
	if len(b.runs()) != 0 || len(disk.items) != 1 || disk.items[newer.Key] != newer {
		t.Errorf("after deleting all there are %d items", len(disk.items))
	}

	disk.failure = store.ErrFull
	b.give(source.Train, "own.csv", squares(0, 100, "3", "7"))
	b.Train()
	b.settleAt(state.Done)
	b.wantNotice("is full. Not kept once you reload or close this tab: your data, the run in hand, weights, runs.")
	if !b.runs()[0].HasWeights() {
		t.Error("weights that could not be stored were dropped")
	}
}

func TestTheOldestWeightsGoPastTheBoundAndItIsSaid(t *testing.T) {
	disk := newBrowser()
	b := disk.open(t, short)
	b.Train()
	b.settleAt(state.Done)
	for key, write := range disk.items {
		if kind, _ := store.Split(key); kind == store.Weights {
			write.Bytes = 500e6
			disk.items[key] = write
		}
	}
	b = disk.open(t, short+"&seed=2")
	b.Train()
	b.settleAt(state.Done)
	b.wantNotice("500.0 MB")
	if runs := b.runs(); !runs[0].HasWeights() || runs[1].HasWeights() {
		t.Error("the wrong weights were deleted")
	}
}
