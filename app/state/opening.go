package state

import (
	"maps"
	"slices"
	"strings"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/app/store"
)

// Opening is the changes of data that the visitor has asked for. The worker makes them one at a time.
type Opening struct {
	wait
	queue    []request
	sent     source.Source // for the first in the queue
	problems map[source.Place]*Problem
	drops    map[int]any // the browser's files or the key of their stored copy, so that they can be read again
	dropped  int
	turn     int  // counts what the worker was asked to load, so that news of an earlier request is ignored
	fresh    bool // a download has failed, so the next goes past the HTTP cache
	giveUp   bool // the first in the queue was cancelled
	version  int

	listing    string // a folder that the browser is still going through
	listingFor source.Place
}

// A request is a change to one place. It builds on whatever is there when its turn comes.
type request struct {
	place  source.Place
	name   string
	source func(current source.Source) source.Source
}

// Problem is why a change to a place was not made. Its Setting, if any, can settle it.
type Problem struct {
	Text string
	source.Refusal

	name  string
	tried source.Source
}

// Active reports whether a change is under way.
func (o *Opening) Active() bool { return len(o.queue) > 0 }

// Version changes whenever a change of data ends, either way.
func (o *Opening) Version() int { return o.version }

// Problem returns what went wrong in a place, or nil.
func (o *Opening) Problem(place source.Place) *Problem { return o.problems[place] }

// Dismiss forgets a place's problem.
func (o *Opening) Dismiss(place source.Place) { delete(o.problems, place) }

// Status describes the change that a place is waiting for. Its Phase is empty if there is none.
func (o *Opening) Status(place source.Place) Status {
	i := slices.IndexFunc(o.queue, func(r request) bool { return r.place == place })
	switch {
	case o.listing != "" && o.listingFor == place:
		return Status{Phase: Loading, Headline: "Opening " + o.listing, Detail: "Listing its files."}
	case i < 0:
		return Status{}
	case i > 0:
		return Status{Phase: Loading, Headline: "Opening " + o.queue[i].name, Detail: "Waiting for " + o.queue[0].name + "."}
	}
	return Status{Phase: Loading, Headline: "Opening " + o.queue[0].name, Detail: Percent(o.Fraction, 0) + o.timeLeft() + ".", Fraction: o.Fraction}
}

func (o *Opening) succeed() { o.queue, o.giveUp = o.queue[1:], false }

func (o *Opening) fail(cause string, refusal *source.Refusal) {
	o.version++
	if first := o.queue[0]; !o.giveUp {
		problem := &Problem{Text: strings.TrimSuffix(cause, ".") + ".", name: first.name, tried: o.sent}
		if refusal != nil {
			problem.Refusal = *refusal
		}
		o.problems[first.place], o.fresh = problem, o.fresh || o.sent.MNIST
	}
	o.succeed()
}

// forgetFiles lets go of the drops that neither a choice nor a problem refers to.
func (o *Opening) forgetFiles(choices []source.Choice) {
	var needed []int
	for _, choice := range choices {
		needed = append(needed, choice.Drops()...)
	}
	for _, problem := range o.problems {
		needed = append(needed, problem.tried.Drop)
	}
	maps.DeleteFunc(o.drops, func(drop int, _ any) bool { return !slices.Contains(needed, drop) })
}

func (p *Page) change(place source.Place, name string, next func(source.Source) source.Source) {
	o := &p.Opening
	o.Dismiss(place)
	if o.queue = append(o.queue, request{place, name, next}); len(o.queue) == 1 {
		p.proceed()
	}
}

func (p *Page) put(place source.Place, name string, from source.Source) {
	p.change(place, name, func(source.Source) source.Source { return from })
}

// OpenFiles has the worker read files that came together. The page never looks into the drop.
func (p *Page) OpenFiles(place source.Place, name string, drop any) {
	o := &p.Opening
	o.dropped = store.NewNumber(o.dropped)
	o.drops[o.dropped] = drop
	p.put(place, name, source.Source{Drop: o.dropped})
}

// UseMNIST puts the built-in data in a place. As training data, it brings its test set.
func (p *Page) UseMNIST(place source.Place) { p.put(place, "MNIST", source.Source{MNIST: true}) }

// Remove empties the place for test or for unlabelled data.
func (p *Page) Remove(place source.Place) { p.put(place, "the data", source.Source{}) }

// CorrectData reads a place's files again, with a setting changed. An empty value has it worked out.
func (p *Page) CorrectData(place source.Place, setting, value string) {
	if place == source.Unlabelled && p.Data.Choice.Unlabelled.Drop == p.Data.Choice.Train.Drop {
		place = source.Train
	}
	p.amend(place, func(from source.Source) source.Source { return from.Corrected(setting, strings.TrimSpace(value)) })
}

// amend changes how the source in a place is read, unless other files are about to replace it.
func (p *Page) amend(place source.Place, edit func(source.Source) source.Source) {
	shown := p.Data.Choice.At(place).Drop
	p.change(place, p.Data.At(place).Name, func(current source.Source) source.Source {
		if current.Drop != shown {
			return current
		}
		return edit(current)
	})
}

// Settle tries the files of a problem again, with a value for the setting that was in doubt.
func (p *Page) Settle(place source.Place, value string) {
	if problem := p.Opening.Problem(place); problem != nil {
		p.put(place, problem.name, problem.tried.Corrected(problem.Setting, strings.TrimSpace(value)))
	}
}

// SettleWith is Settle with one of the problem's choices.
func (p *Page) SettleWith(place source.Place, choice int) {
	if problem := p.Opening.Problem(place); problem != nil && choice < len(problem.Choices) {
		p.Settle(place, problem.Choices[choice])
	}
}

// Rename names a place's classes, in order, or says why not. A blank name gives way to the stored label.
func (p *Page) Rename(place source.Place, typed []string) (problem string) {
	names, taken := map[string]string{}, map[string]bool{}
	for i, class := range p.Data.At(place).Classes {
		name := strings.Join(strings.Fields(typed[i]), " ")
		if name == "" {
			name = class.Stored
		}
		if taken[name] {
			return "Two classes are called “" + name + "”. The names are used once they all differ."
		}
		// A test class that is left alone goes on following the training data.
		if taken[name] = true; place == source.Train || name != class.Name || p.Data.Choice.At(place).Names[class.Stored] != "" {
			names[class.Stored] = name
		}
	}
	p.amend(place, func(from source.Source) source.Source {
		from.Names = names
		return from
	})
	return ""
}

// CancelOpening gives up the changes that were asked for. One that is just being finished still counts.
func (p *Page) CancelOpening() {
	if o := &p.Opening; o.Active() {
		o.queue, o.giveUp = o.queue[:1], true
		p.trainer.CancelLoad()
	}
}
