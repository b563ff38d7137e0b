package dataset

import (
	"fmt"
	"slices"
	"strings"
)

// Setting is something that [Open] works out, and that a user can correct.
type Setting struct {
	Name    string // the flag, and the key in Corrections
	Title   string
	Help    string
	Choices []string // all values allowed; nil if the value is free text
}

const (
	settingLabelColumn = "label-column"
	settingFullInk     = "full-ink"
	settingSize        = "size"
	settingTransposed  = "transposed"
	settingInverted    = "inverted"
	settingLabelsIn    = "labels-in"
	settingSamplesIn   = "samples-in"
	settingPixelArray  = "pixel-array"
	settingLabelArray  = "label-array"
	settingClassNames  = "class-names"
)

var yesOrNo = []string{"no", "yes"}

// Settings lists every setting. Flags and forms are made from it.
var Settings = []Setting{
	{settingPixelArray, "Pictures", "The array that holds the pictures, in a MATLAB or NumPy file.", nil},
	{settingLabelArray, "Labels", "The array that holds the labels, in a MATLAB or NumPy file.", nil},
	{settingLabelsIn, "Picture labels", "Whether the label of a picture file is its folder, or the start of its name, as in 7_12.png.", labelsInChoices},
	{settingSamplesIn, "Samples", "Whether each row or each column of an array is a sample.", []string{"rows", "columns"}},
	{settingLabelColumn, "Label column", "The column that holds the label.", []string{"first", "second", "third", "last", "none"}},
	{settingFullInk, "Full ink", "The value of full ink, such as 255, 16 or 1, or the whole range, such as -1..1.", nil},
	{settingSize, "Size", "The height and width of a picture as stored, such as 28x28.", nil},
	{settingTransposed, "Transposed", "Whether pictures are stored column by column, as EMNIST's are.", yesOrNo},
	{settingInverted, "Dark on light", "Whether high values are paper and low values are ink.", yesOrNo},
	{settingClassNames, "Class names", "A name for each class, in order, with commas between them.", nil},
}

// Corrections maps a Setting's name to its value. What is absent or empty is worked out.
type Corrections map[string]string

// Finding is one thing that [Open] understood.
type Finding struct {
	Setting   string
	Value     string   // given back as a correction, it changes nothing; empty if the files differ
	Words     string   // such as "label in the first column"
	Choices   []string // the values that suit these files; nil if the value is free text
	Corrected bool     // the value came from Corrections
}

func settingIndex(name string) int {
	return slices.IndexFunc(Settings, func(s Setting) bool { return s.Name == name })
}

// checked returns the corrections in one spelling, or the first that no file could satisfy.
func (c Corrections) checked() (Corrections, error) {
	clean := Corrections{}
	for name, value := range c {
		index := settingIndex(name)
		if index < 0 {
			return nil, fmt.Errorf("there is no setting %q", excerpt(name))
		}
		value = strings.TrimSpace(value)
		if choices := Settings[index].Choices; choices != nil && value != "" {
			if value = strings.ToLower(value); !slices.Contains(choices, value) {
				return nil, ask(name, choices, "%s cannot be %q; it is one of %s", name, excerpt(value), strings.Join(choices, ", "))
			}
		}
		clean[name] = value
	}
	return clean, nil
}

func yesIf(truth bool) string {
	if truth {
		return "yes"
	}
	return "no"
}
