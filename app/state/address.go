package state

import (
	"math/rand/v2"
	"slices"

	"github.com/inkling/inkling/app/link"
	"github.com/inkling/inkling/nn/recipe"
)

// Entry is a place in the browser's history.
type Entry struct {
	Fragment string // without the #
	// Leg is shared by the entries from one link or preset to the next. They differ only in their view,
	// so Back among them keeps the visitor's edits. It is 0 in an entry that the page has not written.
	Leg int
}

// trail is what the page knows of the browser's history.
type trail struct {
	entry  Entry // the current one, and what it stands for
	view   View
	recipe recipe.Recipe
	given  []string

	leg    int
	opened string // the fragment as it came, without its view, until the recipe changes
	edited bool
	picked bool // a preset was picked since the entry was written
}

func newLeg() int { return 1 + rand.IntN(1<<30) } // random, as entries outlive the page

// Arrive shows an entry that the visitor has opened, or gone back or forward to.
func (p *Page) Arrive(entry Entry) {
	t := &p.trail
	fragment, name := link.CutView(entry.Fragment)
	if entry.Leg == 0 || entry.Leg != t.leg {
		p.Open(fragment)
		*t = trail{leg: entry.Leg, opened: fragment, recipe: p.Recipe, given: slices.Clone(p.given)}
		if t.leg == 0 {
			t.leg = newLeg()
		}
	}
	p.Show(p.homeView())
	if view := slices.Index(viewNames[:], name); view >= 0 {
		p.Show(View(view))
	}
	t.entry, t.view = entry, p.View()
}

// homeView is the view of an address that names none.
func (p *Page) homeView() View {
	if p.received.Sweep != nil && !p.trail.edited {
		return ExperimentsView
	}
	return TrainView
}

// FollowAddress has the entry that stands for the page written, if it is not the current one: as a new
// entry for another view or preset, and in place for an edit. If write panics, the next call tries again.
func (p *Page) FollowAddress(write func(entry Entry, isNew bool)) {
	t := p.trail
	moved := t.view != p.View()
	changed := t.recipe != p.Recipe || !slices.Equal(t.given, p.given)
	// A shared link keeps its entry, as an edit cannot be undone into it.
	leaves := changed && (t.picked || moved || p.received.Shared && !t.edited)
	if leaves {
		t.leg = newLeg()
	}
	t.edited = t.edited || changed || t.picked
	entry, home := Entry{t.opened, t.leg}, p.homeView()
	if t.edited {
		entry.Fragment, home = p.Fragment()[1:], TrainView
	}
	if p.View() != home {
		entry.Fragment = link.WithView(entry.Fragment, viewNames[p.View()])
	}
	if entry != t.entry {
		write(entry, leaves || moved)
	}
	t.entry, t.view, t.recipe, t.given, t.picked = entry, p.View(), p.Recipe, slices.Clone(p.given), false
	p.trail = t
}

// Fragment is the shortest that opens as the page's recipe, on the chosen data.
func (p *Page) Fragment() string {
	fragment, adapted := "#"+p.Recipe.Short(), p.Recipe.For(p.shape())
	for _, key := range p.given {
		if value := p.Recipe.Get(key); value != adapted.Get(key) {
			fragment += "&" + key + "=" + value
		}
	}
	return fragment
}
