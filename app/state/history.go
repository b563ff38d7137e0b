package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/inkling/inkling/app/chart"
	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/sweep"
)

// Of the weights that could not be stored, only the latest stay in memory. A recipe gives back the others exactly.
const (
	mostModels     = 12
	mostModelBytes = 48 << 20
)

// RowsPerPage keeps a redraw of the table short, however many runs there are.
const RowsPerPage = 10

// Record is a run as the table of runs knows it.
type Record struct {
	*Run
	Name       string
	ModelBytes int

	file          []byte // its weights, until they are stored or dropped
	stored        bool   // its weights are
	unsaved       bool
	savedName     string
	cost          float64
	sharedMachine bool // it trained beside another run, so its time is not a fair one
}

func (r *Record) pending() bool { return r.Phase == Waiting || r.Active() }

// Fraction is how much of the run is behind it.
func (r *Record) Fraction() float64 {
	if r.Phase == Done || r.Phase == Failed {
		return 1
	}
	return float64(r.Progress.Samples) / float64(max(r.Progress.TotalSamples, 1))
}

// Outcome returns how the run ended.
func (r *Record) Outcome() sweep.Outcome {
	outcome := sweep.Outcome{Name: r.Name, Data: DataName(r.Data), Recipe: r.Recipe, Problem: r.Problem}
	if r.Phase == Done {
		outcome.Result = r.Progress.Result
	}
	return outcome
}

// Failure says in a sentence why the run failed.
func (r *Record) Failure() string { return sentence(r.Problem) }

// HasWeights reports whether the run can be loaded without training it again.
func (r *Record) HasWeights() bool { return r.file != nil || r.stored }

func outcomes(records []*Record) (ended []sweep.Outcome) {
	for _, record := range records {
		if record.Phase == Done || record.Phase == Failed {
			ended = append(ended, record.Outcome())
		}
	}
	return ended
}

// Column is something that the table can be sorted by.
type Column int

// The columns.
const (
	ByNumber Column = iota
	ByName
	ByValidation
	ByTest
	ByTime
	BySize
)

// History is the table of the runs that have ended.
type History struct {
	SortedBy  Column
	Ascending bool
	Overlaid  []*Record
	Version   int // changes whenever anything here does

	records    []*Record
	weighted   []*Record // those with a file, oldest first
	data       string    // the checksum of the chosen data
	page       int
	retraining *Record
}

func (h *History) add(record *Record, last Report) {
	again := h.retraining
	h.retraining = nil
	switch {
	case record.Phase == Stopped: // its recipe would not give it back
		return
	case again != nil && again.Recipe == record.Recipe && again.Data.Checksum == record.Data.Checksum && record.Phase == Done &&
		again.Progress.Result.Fingerprint == record.Progress.Result.Fingerprint: // another build may give other weights
		record.key = again.key
		record = again
	default:
		h.records = append(h.records, record)
	}
	h.Version++
	h.weighted = slices.DeleteFunc(h.weighted, func(r *Record) bool { return r.file == nil })
	if record.unsaved = true; record.Phase == Done && last.Model != nil {
		record.file, record.ModelBytes = last.File, len(last.File)
		h.weighted = append(h.weighted, record)
	}
	bytes := 0
	for _, kept := range h.weighted {
		bytes += kept.ModelBytes
	}
	for len(h.weighted) > mostModels || bytes > mostModelBytes && len(h.weighted) > 1 {
		oldest := h.weighted[0]
		oldest.file, bytes, h.weighted = nil, bytes-oldest.ModelBytes, h.weighted[1:]
	}
}

// Sort orders the table by a column, best first, or turns it round if it already is.
func (h *History) Sort(by Column) {
	if by == h.SortedBy {
		h.Ascending = !h.Ascending
	} else {
		h.SortedBy, h.Ascending = by, by == ByName || by == ByTime || by == BySize
	}
	h.page = 0
	h.Version++
}

// measure returns a record's number in a column, if it has one.
func (r *Record) measure(by Column) (value float64, ok bool) {
	result := r.Progress.Result
	accuracy := func(score *nn.Score) (float64, bool) {
		if score == nil {
			return 0, false
		}
		return score.Accuracy(), true
	}
	switch {
	case by == ByNumber || by == ByName:
		return float64(r.ID), true
	case r.Phase != Done:
		return 0, false
	case by == ByValidation:
		return accuracy(result.Validation)
	case by == ByTest:
		return accuracy(result.Test)
	case by == ByTime:
		return result.Seconds, true
	}
	return float64(r.ModelBytes), true
}

// Cell writes a record's result in a column.
func (r *Record) Cell(column Column) string {
	value, ok := r.measure(column)
	switch {
	case !ok:
		return "–"
	case column == ByTime:
		return Duration(value)
	case column == BySize:
		return Size(int(value))
	}
	return Percent(value, 2)
}

func (h *History) sorted() []*Record {
	records := slices.Clone(h.records)
	slices.SortFunc(records, func(a, b *Record) int {
		x, hasX := a.measure(h.SortedBy)
		y, hasY := b.measure(h.SortedBy)
		order := cmp.Or(cmp.Compare(x, y), a.ID-b.ID)
		if h.SortedBy == ByName {
			order = cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), order)
		}
		switch ranked := h.SortedBy != ByNumber && h.SortedBy != ByName; { // other data and blanks go last either way
		case ranked && a.Data.Checksum != b.Data.Checksum:
			return strings.Compare(h.group(a), h.group(b))
		case hasX && !hasY:
			return -1
		case hasY && !hasX:
			return 1
		case h.Ascending:
			return order
		}
		return -order
	})
	return records
}

// group keeps the runs on one data set together, with the chosen data's first.
func (h *History) group(record *Record) string {
	if record.Data.Checksum == h.data {
		return ""
	}
	return record.Data.Checksum
}

// Rows returns the page of the table that is shown, how many rows come before it, and how many there are.
func (h *History) Rows() (rows []*Record, before, total int) {
	before, total = h.page*RowsPerPage, len(h.records)
	return h.sorted()[before:min(before+RowsPerPage, total)], before, total
}

// Turn moves through the table by so many pages.
func (h *History) Turn(pages int) {
	h.page = max(0, min(h.page+pages, (len(h.records)-1)/RowsPerPage))
	h.Version++
}

// Outcomes lists every run, in the order of the table.
func (h *History) Outcomes() []sweep.Outcome { return outcomes(h.sorted()) }

// Rename names a run. A blank name gives way to the recipe.
func (h *History) Rename(record *Record, name string) {
	record.Name = cmp.Or(strings.TrimSpace(name), chart.Describe(record.Recipe))
	h.Version++
}
