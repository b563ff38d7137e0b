package state

import (
	"bytes"
	"slices"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/nn/modelfile"
)

// CanOverlay reports whether ToggleOverlay would do anything.
func (h *History) CanOverlay(record *Record) bool {
	if len(h.Overlaid) > 0 && h.Overlaid[0].Data.Checksum != record.Data.Checksum {
		return false
	}
	return len(record.Progress.Points) > 0 && (len(h.Overlaid) < chart.Colours || slices.Contains(h.Overlaid, record))
}

// ToggleOverlay adds a run's curves to the overlay, or takes them out.
func (h *History) ToggleOverlay(record *Record) {
	if i := slices.Index(h.Overlaid, record); i >= 0 {
		h.Overlaid = slices.Delete(h.Overlaid, i, i+1)
	} else if h.CanOverlay(record) {
		h.Overlaid = append(h.Overlaid, record)
	}
	h.Version++
}

// ClearOverlay takes every run out of the overlay.
func (h *History) ClearOverlay() {
	h.Overlaid = nil
	h.Version++
}

// CanLoad reports whether Load would do anything.
func (p *Page) CanLoad(record *Record) bool {
	return record.Phase == Done && !p.CanStop() && (record.HasWeights() || !p.Busy() && p.OnThisData(record.Run))
}

// Load takes a run to the first screen, and has its model read the pad. Weights that were dropped are trained again.
func (p *Page) Load(record *Record) {
	if !p.CanLoad(record) {
		return
	}
	p.Recipe, p.given, p.LinkProblem = record.asked, slices.Clone(record.given), ""
	p.Show(TrainView)
	if !record.HasWeights() {
		p.History.retraining = record
		p.LoadData()
		p.Train()
		return
	}
	if record.file == nil {
		p.takeStored(record.key, record.Run)
	} else if model, err := modelfile.Read(bytes.NewReader(record.file)); err == nil { // as it was when it came
		p.Run = record.Run
		p.Pad.setModel(Yours, model)
		p.Pad.Choose(Yours)
	}
}
