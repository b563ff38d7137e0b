package reading

// Tally counts readings of drawings whose text is known.
type Tally struct {
	Samples int
	Correct int // the top guess was right, sure or not
	Split   int // taken for too many digits or too few, which is never correct
	NotSure int
}

// Add counts a reading of a drawing that has the given text and number of digits.
func (t *Tally) Add(reading Reading, text string, digits int) {
	t.Samples++
	switch {
	case len(reading.Digits) != digits:
		t.Split++
	case reading.Text == text:
		t.Correct++
	}
	if !reading.Sure {
		t.NotSure++
	}
}
