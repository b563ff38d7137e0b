package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/inkling/inkling/app/source"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

// Models is the Model view: taking a model out, bringing one in, and labelling a file with one.
type Models struct {
	Import, Export, Submission Errand

	submitter *Reader // nil until the visitor has chosen
	exports   [readerCount]exports
}

// An Errand is work on a model that the worker does.
type Errand struct {
	wait
	Phase    Phase // empty, Loading, Done or Failed
	Outcome  string
	question int
}

// Text says how the errand stands.
func (e *Errand) Text() string {
	if e.Phase == Loading && e.Fraction > 0 {
		return Percent(e.Fraction, 0) + e.timeLeft() + "."
	}
	return e.Outcome
}

type exports struct {
	source.Exports
	of *recipe.Model
}

// Save hands the visitor a file.
type Save func(name string, content []byte)

func fileOf(model *recipe.Model) ([]byte, error) {
	var file bytes.Buffer
	err := modelfile.Write(&file, model)
	return file.Bytes(), err
}

// Finished returns a reader's model, or nil if it has none or a run is still changing it.
func (p *Page) Finished(r Reader) *recipe.Model {
	if r == Yours && p.Run.Active() {
		return nil
	}
	return p.Pad.Model(r)
}

// Exports returns what can be done with a reader's model. It is empty until the worker, which this asks, has said.
func (p *Page) Exports(r Reader) source.Exports {
	known := &p.Models.exports[r]
	if model := p.Finished(r); model != known.of {
		if *known = (exports{of: model}); model != nil {
			file, _ := fileOf(model) // the worker refuses what is cut short
			p.Ask("formats", nil, file, func(reply, _ []byte, err error) {
				if known.of != model {
					return
				}
				if err == nil {
					err = json.Unmarshal(reply, &known.Exports)
				}
				if err != nil {
					p.Models.Export = Errand{Phase: Failed, Outcome: sentence(err.Error())}
				}
			})
		}
	}
	return known.Exports
}

// send has the worker run an errand. Then is given the answer's bytes, unless the errand has been replaced.
func (p *Page) send(errand *Errand, drop any, topic string, question any, payload []byte, then func([]byte) (string, error)) {
	id := p.questions.asked + 1
	*errand = Errand{Phase: Loading, Outcome: "Working…", wait: wait{asked: time.Now()}, question: id}
	p.askAbout(drop, topic, question, payload, func(_, answer []byte, err error) {
		if errand.question != id {
			return
		}
		if errand.Phase = Done; err == nil {
			errand.Outcome, err = then(answer)
		}
		if err != nil {
			errand.Phase, errand.Outcome = Failed, err.Error()
		}
	})
}

// Answering records how far the worker has come with a question.
func (p *Page) Answering(id int, fraction float64) {
	if submission := &p.Models.Submission; submission.question == id {
		submission.reach(fraction)
	}
}

func (p *Page) fileName(r Reader) string {
	if r == Starter {
		return "inkling-starter"
	}
	return "inkling-" + p.Pad.Model(r).Recipe.Preset
}

// Download saves a reader's model in a format or, for the zero Format, as a model file.
func (p *Page) Download(r Reader, format source.Format, save Save) {
	file, err := fileOf(p.Finished(r))
	name := p.fileName(r)
	saved := func(content []byte) (string, error) {
		save(name, content)
		return "Saved as " + name + ".", nil
	}
	switch {
	case err != nil:
		p.Models.Export = Errand{Phase: Failed, Outcome: sentence(err.Error())}
	case format.Name == "":
		name += ".safetensors"
		outcome, _ := saved(file)
		p.Models.Export = Errand{Phase: Done, Outcome: outcome}
	default:
		name += format.Extension
		p.send(&p.Models.Export, nil, "export", format.Name, file, saved)
	}
}

// OpenModel has the worker read a model file, which then reads the pad as the visitor's own.
func (p *Page) OpenModel(name string, drop any) {
	p.send(&p.Models.Import, drop, "import", nil, nil, func(file []byte) (string, error) {
		if p.CanStop() {
			return "", fmt.Errorf("%s was not loaded, as the run in hand would replace it; stop that or let it end", name)
		}
		model, err := modelfile.Read(bytes.NewReader(file))
		if err != nil {
			return "", err
		}
		p.Run, p.Models.Export = nil, Errand{}
		p.Pad.setModel(Yours, model)
		p.Pad.Choose(Yours)
		return name + " is now your model, and reads the pad.", nil
	})
}

// Submitter returns the reader that the visitor chose for a submission. There is none by default.
func (m *Models) Submitter() (r Reader, chosen bool) {
	if m.submitter == nil {
		return 0, false
	}
	return *m.submitter, true
}

// ChooseSubmitter picks the model for a submission.
func (m *Models) ChooseSubmitter(r Reader) { m.submitter, m.Submission = &r, Errand{} }

// SubmissionBar says what stands in the way of a submission, if anything does.
func (p *Page) SubmissionBar() string {
	reader, chosen := p.Models.Submitter()
	file := p.Data.Unlabelled
	switch model := p.Finished(reader); {
	case file == nil || p.Opening.Active():
		return "It needs a file without labels."
	case !chosen:
		return "Choose the model that is to label the pictures."
	case model == nil:
		return "Your model is not trained yet."
	case model.Height != file.Height || model.Width != file.Width:
		return fmt.Sprintf("That model reads pictures of %d×%d, and these are %d×%d.", model.Height, model.Width, file.Height, file.Width)
	}
	return ""
}

// Submit saves the chosen model's labels for the unlabelled file.
func (p *Page) Submit(save Save) {
	if p.SubmissionBar() != "" {
		return
	}
	file, _ := fileOf(p.Finished(*p.Models.submitter)) // the worker refuses what is cut short
	rows := Count(p.Data.Unlabelled.Samples)
	p.send(&p.Models.Submission, nil, "submission", nil, file, func(content []byte) (string, error) {
		save("submission.csv", content)
		return "Saved as submission.csv, with " + rows + " labels.", nil
	})
}
