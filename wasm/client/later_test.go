package client_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/app/store"
)

func TestARunIsSharedAndComparedUnderTheBuildThatTrainedIt(t *testing.T) {
	disk := newBrowser()
	before := disk.open(t, short)
	before.Build = "old"
	before.Train()
	before.settleAt(state.Done)
	before.close()

	after := disk.open(t, short)
	after.Build = "new"
	after.LoadData()
	after.settleAt(state.Ready)
	_, fragment, _ := strings.Cut(after.Share("", state.Extras{}).Link, "#")
	if !strings.Contains(fragment, "build=old") {
		t.Errorf("the link is %s", fragment)
	}
	after.Open(fragment)
	if notice := after.LinkNotice(); notice.Verdict != state.Identical || strings.Contains(notice.Detail, "another build") {
		t.Errorf("the run against its own link: %+v", notice)
	}
	after.Train()
	if after.settleAt(state.Done); !strings.Contains(after.LinkNotice().Detail, "another build") || !strings.Contains(after.Share("", state.Extras{}).Link, "build=new") {
		t.Errorf("trained again: %+v", after.LinkNotice())
	}
}

func TestTheOldestDataGoesPastTheBoundAndItIsSaid(t *testing.T) {
	disk := newBrowser()
	b := disk.open(t, short)
	for i := range 6 {
		if text := b.StorageNotice().Text; text != "" {
			t.Errorf("after %d choices: %s", i, text)
		}
		b.give(source.Train, fmt.Sprintf("set%d.csv", i), squares(i, 100, "3", "7"))
		b.settleAt(state.Ready)
	}
	if b.wantNotice("set0.csv was deleted"); disk.count(store.Files) != 5 {
		t.Errorf("%d sets of files are stored", disk.count(store.Files))
	}
}

func TestAStopThatACrashSwallowsStillCounts(t *testing.T) {
	b := newBrowser().open(t, endless)
	b.trainAndPause()
	b.Stop()
	b.crash()
	if b.settleAt(state.Ready); b.Run.Phase != state.Stopped {
		t.Errorf("the run is %s", b.Run.Phase)
	}
}

func TestRunsThatEndFasterThanStorageAnswersShareAWrite(t *testing.T) {
	disk := newBrowser()
	b := disk.open(t, short)
	b.LoadData()
	b.settleAt(state.Ready)
	b.startSweep("0.01", "30")
	for b.handleRequest(); b.worker.Busy(); {
		b.worker.Step()
	}
	waiting := len(b.chores)
	if b.settle(); waiting > 5 || disk.count(store.Run) != 30 || disk.count(store.Weights) != 30 {
		t.Errorf("%d writes waited, and stored %d runs and %d weights", waiting, disk.count(store.Run), disk.count(store.Weights))
	}
}
