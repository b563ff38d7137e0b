package state

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/inkling/inkling/app/link"
	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/sweep"
)

// Extras is what a link is to carry beside the recipe.
type Extras struct{ Drawing, Sweep bool }

// Offer is a link to share, and what its sender should know.
type Offer struct {
	Link    string
	Carries string // in a sentence
	Caution string // empty if there is none
}

// Share makes a link to the site at base, which has no fragment.
func (p *Page) Share(base string, extras Extras) Offer {
	const safeInChats = 2000
	l := link.Link{Recipe: p.Adapted(p.Recipe), Given: link.AllKeys(), Build: p.Build, Data: linkData(p.Data.Identity)}
	carried := []string{"the recipe"}
	plan, hasSweep := p.SweepToShare()
	if hasSweep = hasSweep && extras.Sweep; hasSweep {
		l.Sweep, l.Recipe = &plan, plan.Base.For(p.shape(), plan.Given...)
		if plan.Key == "preset" || plan.Key == "method" { // each of these is adapted in its own way
			l.Recipe, l.Given = plan.Base, plan.Given
		}
	}
	if run := p.finishedRun(l); run != nil {
		l.Result, l.Build, carried = linkResult(run), run.Build, append(carried, "your result")
	}
	if hasSweep {
		carried = append(carried, "the sweep of "+plan.Key)
	}
	var offer Offer
	if extras.Drawing && len(p.Pad.drawing) > 0 {
		l.Drawing = p.Pad.drawing
		if _, err := l.Fragment(); err != nil {
			l.Drawing, offer.Caution = nil, "The drawing is too large for a link."
		} else {
			carried = append(carried, "your drawing")
		}
	}
	fragment, err := l.Fragment()
	if err != nil {
		return Offer{Caution: "There can be no link: " + err.Error() + "."}
	}
	offer.Link, offer.Carries = base+"#"+fragment, "Carries "+listed(carried)+", not weights or data."
	if !p.Data.BuiltIn() {
		offer.Carries += " It names your data file."
	}
	if len(offer.Link) > safeInChats && offer.Caution == "" {
		offer.Caution = "It is long, and some chat programs cut long links."
	}
	return offer
}

func listed(things []string) string {
	last := len(things) - 1
	if last == 0 {
		return things[0]
	}
	return strings.Join(things[:last], ", ") + " and " + things[last]
}

// SweepToShare returns the sweep in the form, or a classic one that was started since the form last changed.
func (p *Page) SweepToShare() (plan sweep.Sweep, ok bool) {
	if p.Lab.Sweep.OnTest && p.Lab.formAtStart == p.sweepForm() {
		return p.Lab.Sweep, true
	}
	plan, _, ok = p.PlannedSweep()
	return plan, ok
}

func (p *Page) sweepForm() string {
	return strings.Join([]string{p.Recipe.String(), p.Lab.Key, p.Lab.Values, p.Lab.Repeats}, "\n")
}

// finishedRun finds the latest run of a link's recipe on the chosen data.
func (p *Page) finishedRun(l link.Link) *Run {
	for _, record := range slices.Backward(p.History.records) {
		if record.Phase == Done && record.Recipe == l.Recipe && p.OnThisData(record.Run) {
			return record.Run
		}
	}
	return nil
}

func linkData(data source.Identity) link.Data { return link.NewData(DataName(data), data.Checksum) }

func linkResult(run *Run) link.Result {
	result := link.Result{Fingerprint: run.Progress.Result.Fingerprint}
	if test := run.Progress.Result.Test; test != nil {
		result.Correct, result.Samples = test.Correct, test.Samples
	}
	return result
}

// OnlyThisComputer reports whether a URL's host name means something else on every computer.
func OnlyThisComputer(host string) bool {
	address, _ := netip.ParseAddr(strings.Trim(host, "[]"))
	return address.IsLoopback() || address.IsUnspecified() || strings.HasSuffix("."+strings.TrimSuffix(host, "."), ".localhost")
}
