package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// opening is the state of one call of [Open]. Formats add parts to it.
type opening struct {
	options Options
	file    string // the outermost file being read

	totalBytes, doneBytes int64
	depth, dispatched     int

	parts           []*part
	samples, pixels int               // in all parts
	mapping         map[string]string // stored label to class name, from EMNIST's mapping file
	endings         []func() error

	unpacked   unpacking
	zipped     *[]*array // collects the arrays of the zip being read
	arrayNames []string
	pictures   pictureFiles

	formats  []string
	findings []fileFinding
	notes    []string
	skipped  []string
}

type fileFinding struct {
	Finding
	file string
}

func newOpening(options Options) (o *opening, err error) {
	options.Corrections, err = options.Corrections.checked()
	return &opening{options: options}, err
}

// correction returns the user's value for a setting, or "" to have it worked out.
func (o *opening) correction(setting string) string { return o.options.Corrections[setting] }

// atEnd has finish run when all files are read.
func (o *opening) atEnd(finish func() error) { o.endings = append(o.endings, finish) }

// breathe reports progress, which also lets a worker answer its messages.
func (o *opening) breathe() {
	if o.options.Progress != nil {
		o.options.Progress(min(float64(o.doneBytes)/float64(max(o.totalBytes, 1)), 1))
	}
}

// note records a sentence about something skipped or doubtful.
func (o *opening) note(format string, args ...any) {
	const most = 20
	if note := fmt.Sprintf(format, args...); len(o.notes) < most && !slices.Contains(o.notes, note) {
		o.notes = append(o.notes, note)
	} else if len(o.notes) == most {
		o.notes = append(o.notes, "Further notes are left out.")
	}
}

func (o *opening) allNotes() []string {
	const named = 5
	if len(o.skipped) == 0 {
		return o.notes
	}
	names := strings.Join(o.skipped[:min(named, len(o.skipped))], ", ")
	if len(o.skipped) > named {
		names += fmt.Sprintf(" and %d more", len(o.skipped)-named)
	}
	return append(o.notes, "Skipped, as no data was found there: "+names+".")
}

// find records how a file was understood. Without choices, those of the setting apply.
func (o *opening) find(file, setting, value, words string, choices ...string) {
	if choices == nil {
		choices = Settings[settingIndex(setting)].Choices
	}
	o.findings = append(o.findings, fileFinding{Finding{setting, value, words, choices, o.correction(setting) != ""}, file})
}

// mergedFindings has one finding for each setting. If files differ, it speaks of each and has no value.
func (o *opening) mergedFindings() (merged []Finding) {
	for _, setting := range Settings {
		var distinct []fileFinding
		for _, found := range o.findings {
			if found.Setting == setting.Name && !slices.ContainsFunc(distinct, func(f fileFinding) bool { return f.Value == found.Value }) {
				distinct = append(distinct, found)
			}
		}
		if len(distinct) == 0 {
			continue
		}
		finding := distinct[0].Finding
		if len(distinct) > 1 {
			var each []string
			for _, found := range distinct {
				each = append(each, found.file+": "+found.Words)
			}
			finding.Value, finding.Words = o.correction(setting.Name), strings.Join(each, "; ")
		}
		merged = append(merged, finding)
	}
	return merged
}
