package state

import (
	"errors"
	"slices"
	"strings"

	"github.com/inkling/inkling/app/store"
)

// notices are what the visitor is told about their stored work.
type notices struct {
	broken, newer bool     // storage cannot be used at all; it has items of a newer release
	standing      string   // on either of those
	unkept        []string // what could not be stored
	cause         string   // of that
	bound, lost   string
	resumed       *resumption
}

type resumption struct {
	kind, which string
	paused      bool
	crashed     bool
	heard       bool // the worker has said where it went on from
	from, total int
}

func (n *notices) notKept(what, cause string) {
	if n.cause = cause; !slices.Contains(n.unkept, what) {
		n.unkept = append(n.unkept, what)
	}
}

func (n *notices) unusable(cause error) {
	n.broken = true
	n.standing = sentence(cause.Error()) + " Runs, models, data and handwriting will not be kept once you reload or close this tab."
	if errors.Is(cause, store.ErrNewer) {
		n.standing += " Reload to get that release."
	}
}

func (n *notices) foundNewer() {
	if !n.newer {
		n.newer, n.standing = true, sentence(store.ErrNewer.Error())+" Reload to get that release, and see it."
	}
}

// StorageNotice is news of the visitor's stored work.
type StorageNotice struct {
	Text    string
	Problem bool
	// Resumed is how many samples lay behind the checkpoint that a run went on from, or -1.
	Resumed int
}

// StorageNotice returns what there is to say. Its Text may be empty.
func (p *Page) StorageNotice() StorageNotice {
	n, notice := &p.keeper.notices, StorageNotice{Resumed: -1}
	parts := []string{n.standing, n.lost}
	if len(n.unkept) > 0 {
		parts = append(parts, sentence(n.cause)+" Not kept once you reload or close this tab: "+strings.Join(n.unkept, ", ")+".")
	}
	notice.Problem = strings.Join(parts, "") != ""
	if r := n.resumed; r != nil {
		if parts = append(parts, r.words()); r.heard {
			notice.Resumed = r.from
		}
	}
	notice.Text = strings.Join(slices.DeleteFunc(append(parts, n.bound), func(s string) bool { return s == "" }), " ")
	return notice
}

func (r *resumption) words() string {
	text := "Your " + r.kind + r.which + " was interrupted"
	if r.crashed {
		text += " by a crash"
	}
	switch {
	case !r.heard:
		return text + ", and comes back once its data is loaded."
	case r.paused && r.from > 0:
		return text + " while it was paused, and is back where it was."
	case r.kind != "run":
		return text + ", and has resumed. Its finished runs are kept."
	case r.from == 0:
		return text + ", and has resumed from its start. That does not change its result."
	}
	return text + ", and has resumed from " + Percent(float64(r.from)/float64(max(r.total, 1)), 0) + ". That does not change its result."
}

// DismissNotice clears what has been said.
func (p *Page) DismissNotice() {
	n := &p.keeper.notices
	*n = notices{broken: n.broken, newer: n.newer}
}
