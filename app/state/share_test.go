package state

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/nn/sweep"
)

// visitor is a page of some build, with small data and a pad that no model reads.
func visitor(build, data, checksum string) *Page {
	p := building("")
	p.Build, p.Data.Name, p.Data.Checksum, p.Data.Shape.Samples = build, data, checksum, 600
	p.Pad = Pad{}
	return p
}

func finish(p *Page, fingerprint string) {
	p.Train()
	result := &recipe.Result{Fingerprint: fingerprint, Test: &nn.Score{Samples: 200, Correct: 197}}
	p.Receive(Report{Run: p.Run.ID, Phase: Done, Progress: &recipe.Progress{Result: result}})
}

func TestTheRecipientIsToldHowTheirResultStands(t *testing.T) {
	sender := visitor("b1", "a.csv", "1")
	finish(sender, "aa")
	shared := sender.Share("", Extras{}).Link
	for _, c := range []struct {
		build, data, checksum, fingerprint string
		before, after                      string
	}{
		{"b1", "renamed.csv", "1", "aa", "untried A shared recipe that scored 98.50% on a.csv", "identical"},
		{"b2", "a.csv", "1", "aa", "another build", "identical You got the identical network Every weight is the same, though"},
		{"b2", "a.csv", "1", "bb", "doubtful", "the sender had another build of Inkling. Theirs scored 98.50%."},
		{"b1", "a.csv", "2", "bb", "its samples differ", "different You got a different network The likely cause is that the sender had other data"},
		{"b1", "b.csv", "2", "bb", "You have other data, b.csv", "other data (a.csv)"},
		{"b1", "a.csv", "1", "bb", "untried", "no cause is known"},
	} {
		p := visitor(c.build, c.data, c.checksum)
		says := func(want string) {
			t.Helper()
			if n := p.LinkNotice(); !strings.Contains(string(n.Verdict)+" "+n.Headline+" "+n.Detail, want) {
				t.Errorf("%+v: %+v", c, n)
			}
		}
		if p.Open(shared); p.CanStop() || p.Recipe != sender.Run.Recipe || p.Recipe.Epochs == 1 {
			t.Errorf("the link opened as %s", p.Recipe)
		}
		says(c.before)
		finish(p, c.fingerprint)
		says(c.after)
		if p.Type("seed", "2"); p.LinkNotice() != (Notice{}) || strings.Contains(p.Share("", Extras{}).Link, "fingerprint") {
			t.Error("a result outlived its recipe")
		}
	}
}

func TestASharedSweepHasTheSameRuns(t *testing.T) {
	for _, form := range [][2]string{{"rate", "0.1 0.2"}, {"layers", "64,32;"}, {"preset", "plain, best"}, {"classic"}} {
		sender, recipient := visitor("", "", ""), visitor("", "", "")
		sender.Lab.Key, sender.Lab.Values = form[0], form[1]
		if form[0] == "classic" {
			sender.Lab.Sweep, sender.Lab.formAtStart = sweep.Classics()[1].Sweep, sender.sweepForm()
		}
		recipient.Arrive(Entry{Fragment: sender.Share("", Extras{Sweep: true}).Link})
		sent, _ := sender.SweepToShare()
		received, about, ok := recipient.PlannedSweep()
		want, _ := sent.Runs(sender.shape())
		got, _ := received.Runs(recipient.shape())
		if !ok || !slices.Equal(got, want) || received.OnTest != sent.OnTest || recipient.View() != ExperimentsView {
			t.Errorf("%v: %s\n%v\n%v", form, about, got, want)
		}
	}
}

func TestADrawingArrivesPointForPointAndOnlyIfTicked(t *testing.T) {
	sender, recipient := visitor("", "", ""), visitor("", "", "")
	sender.Pad.Begin(ink.Point{X: 1 / math.Pi, Y: 1 / math.E})
	sender.Pad.Extend(ink.Point{X: 0.7, Y: 0.9})
	if recipient.Open(sender.Share("", Extras{}).Link); !recipient.Pad.Empty() {
		t.Error("the drawing went unasked")
	}
	offer := sender.Share("", Extras{Drawing: true})
	if recipient.Open(offer.Link); !reflect.DeepEqual(recipient.Pad.Drawing(), sender.Pad.Drawing()) || !strings.Contains(offer.Carries, "your drawing") {
		t.Errorf("%+v gave %v", offer, recipient.Pad.Drawing())
	}
	for range 100 {
		sender.Pad.Begin(ink.Point{})
	}
	if offer := sender.Share("", Extras{Drawing: true}); strings.Contains(offer.Link+offer.Carries, "drawing") || !strings.Contains(offer.Caution, "too large") {
		t.Errorf("got %+v", offer)
	}
}

func TestLoopbackHostsAreKnown(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "a.localhost.": true, "127.8.0.1": true, "[::1]": true, "0.0.0.0": true,
		"192.168.1.5": false, "notlocalhost": false, "127.example.org": false,
	} {
		if OnlyThisComputer(host) != want {
			t.Errorf("%s: want %v", host, want)
		}
	}
}

func TestHistoryHasAnEntryForEachViewPresetAndLink(t *testing.T) {
	p, entries, at := building(""), []Entry{{}}, 0
	after := func(want string, action func()) {
		t.Helper()
		action()
		p.FollowAddress(func(entry Entry, isNew bool) {
			if isNew {
				at++
				entries = append(entries[:at], entry)
			}
			entries[at] = entry
		})
		var got []string
		for _, entry := range entries {
			got = append(got, entry.Fragment)
		}
		if got[at] = "[" + got[at] + "]"; strings.Join(got, " ") != want {
			t.Fatalf("the history is %q, not %q", got, want)
		}
	}
	travel := func(steps int) func() { return func() { at += steps; p.Arrive(entries[at]) } }
	after("[]", travel(0))
	after(" [view=build]", func() { p.Show(BuildView) })
	after(" [preset=quick&seed=2&view=build]", func() { p.Type("seed", "2") })
	after(" [preset=quick&seed=23&view=build]", func() { p.Type("seed", "23") })
	after("[preset=quick&seed=23] preset=quick&seed=23&view=build", travel(-1))
	after("preset=quick&seed=23 [preset=svm]", func() { p.PickPreset("svm") })
	after("[preset=quick&seed=23] preset=svm", travel(-1))

	shared := p.Share("", Extras{}).Link[1:]
	entries = []Entry{{Fragment: shared}}
	after("["+shared+"]", travel(0))
	after(shared+" [preset=quick&seed=4]", func() { p.Type("seed", "4") })
	after(shared+" [preset=quick&seed=45]", func() { p.Type("seed", "45") })
	if after("["+shared+"] preset=quick&seed=45", travel(-1)); p.Recipe.Seed != 23 || p.LinkNotice().Verdict != Untried {
		t.Errorf("Back gave seed %d and %+v", p.Recipe.Seed, p.LinkNotice())
	}
}
