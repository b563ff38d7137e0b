package state

import (
	"encoding/json"
	"slices"

	"github.com/inkling/inkling/app/store"
)

// keepDigits stores the changes to the visitor's handwriting. Each digit is an item, so tabs never overwrite each other's.
func (p *Page) keepDigits() {
	k, h := &p.keeper, &p.Handwriting
	if k.digits == h.edition {
		return
	}
	k.digits = h.edition
	var writes []store.Write
	for _, id := range h.dropped {
		writes = append(writes, store.Delete(store.Digit.Key(id))...)
	}
	h.dropped = nil
	var written []*OwnDigit
	for _, sample := range h.samples {
		if sample.id == "" {
			sample.id = k.newID()
		}
		if !sample.saved {
			sample.saved, written = true, append(written, sample)
			writes = append(writes, put(store.Digit.Key(sample.id), sample, nil))
		}
	}
	k.write("your handwriting", "", writes, func(err error) {
		if h.unkept = err != nil; h.unkept {
			for _, sample := range written {
				sample.saved = false // the next change tries again
			}
		}
	})
}

// decodeDigit returns nil for a damaged one.
func decodeDigit(id, text string) *OwnDigit {
	sample := &OwnDigit{id: id, saved: true}
	if json.Unmarshal([]byte(text), sample) != nil || sample.Label < 0 || sample.Label > 9 || len(sample.Strokes) == 0 {
		return nil
	}
	sample.render()
	return sample
}

func (h *Handwriting) absorb(stored *OwnDigit) {
	switch i := slices.IndexFunc(h.samples, func(s *OwnDigit) bool { return s.id == stored.id }); {
	case i < 0:
		h.samples = append(h.samples, stored)
	case h.samples[i].saved && h.samples[i].Label != stored.Label:
		h.samples[i].Label = stored.Label
	default:
		return
	}
	h.edition++
}

func (h *Handwriting) forget(gone map[string]bool) {
	before := len(h.samples)
	if h.samples = slices.DeleteFunc(h.samples, func(s *OwnDigit) bool { return gone[store.Digit.Key(s.id)] }); len(h.samples) < before {
		h.Selected = nil
		h.edition++
	}
}
