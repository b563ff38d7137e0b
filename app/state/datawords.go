package state

import (
	"fmt"
	"strings"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/ink"
)

// Empty is the phase of a place that holds no data.
const Empty Phase = "empty"

// PlaceStatus says what is in a place, or on its way there. The phase is Failed while the place has a problem to show.
func (p *Page) PlaceStatus(place source.Place) Status {
	status := p.Opening.Status(place)
	if status.Phase != "" {
		return status
	}
	set := p.Data.At(place)
	switch {
	case place == source.Train && p.Data.Phase != DataReady:
		status = p.dataStatus()
	case set != nil:
		status = Status{Phase: Ready, Headline: set.Name}
		status.Detail = fmt.Sprintf("%s of %d×%d pixels; %s.", counted(set.Samples, "sample"), set.Height, set.Width, set.Format)
		if place == source.Test && p.Data.Misfit != "" {
			status.Detail += " It does not suit the training data, so it is not used."
		}
	case place == source.Test && p.Data.Train != nil:
		status = Status{Phase: Empty, Headline: "A tenth is held out", Detail: "Without a test file, the score comes from samples that are kept out of training."}
		if file := p.Data.Unlabelled; file != nil && file.Classes == nil {
			status.Detail = file.Name + " has no labels, so it is kept for a submission. The score comes from samples that are kept out of training."
		}
	default:
		status.Phase = Empty
	}
	if p.Opening.Problem(place) != nil {
		status.Phase = Failed
	}
	return status
}

// CanTestOnMNIST reports whether the built-in test set is worth offering.
func (p *Page) CanTestOnMNIST() bool {
	data := &p.Data
	return !data.Choice.Train.MNIST && !data.Choice.Test.MNIST && data.Shape.Height == ink.Side && data.Shape.Width == ink.Side
}

// DataWords sums up what Train would do with the data, and all that bears on that.
func (p *Page) DataWords() (headline string, notes []string) {
	data := &p.Data
	headline = "Train on MNIST, or on your own data"
	if data.Train != nil {
		headline = Count(data.Shape.Samples) + " to learn from, " + Count(data.Scored) + " to be scored on"
	}
	notes = p.scoreNotes()
	if note, problem := p.RecipeNote(); problem != "" {
		notes = append(notes, problem)
	} else if note != "" {
		notes = append(notes, note)
	}
	if file := data.Unlabelled; file != nil {
		notes = append(notes, file.Name+" has "+counted(file.Samples, "picture")+" to label. Train a model, and then make a Kaggle submission with it.")
	}
	if run := p.Run; run.Active() && !p.OnThisData(run) || p.batch.Active() && p.batch.sent && !p.OnThisData(p.batch.Records[0].Run) {
		notes = append(notes, "What is training now keeps the data that it began with.")
	}
	if notes == nil && data.BuiltIn() {
		notes = append(notes, "MNIST is built in: handwritten digits collected by LeCun, Cortes and Burges. Drop a file below to use other data.")
	}
	return headline, notes
}

// scoreNotes is all that bears on a score.
func (p *Page) scoreNotes() (notes []string) {
	if p.Data.Misfit != "" {
		notes = append(notes, "The test set is not used: "+p.Data.Misfit+".")
	}
	return append(notes, p.Data.Notes...)
}

// DataName names a run's data, and its test set unless that goes without saying.
func DataName(data source.Identity) string {
	if data.TestName == "" || data.TestName == data.Name || data.TestName == data.Name+" test set" || strings.HasSuffix(data.TestName, " of "+data.Name) {
		return data.Name
	}
	return data.Name + ", tested on " + data.TestName
}

// ModelWords describes a reader's model in a line.
func (p *Page) ModelWords(r Reader) string {
	model := p.Finished(r)
	switch {
	case model == nil && p.Run.Active():
		return "Still training"
	case model == nil:
		return "Not trained yet"
	case r == Starter && !p.Site.Published && !p.Pad.Taught(r):
		return "Ready-made, from MNIST and pen strokes"
	case r == Starter && !p.Site.Published:
		return "Ready-made, and taught your handwriting"
	case p.Pad.Taught(r):
		return model.Recipe.Preset + ", trained on " + model.TrainedOn + " and your handwriting"
	}
	return model.Recipe.Preset + ", trained on " + model.TrainedOn
}
