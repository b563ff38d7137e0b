package state

import (
	"cmp"
	"time"
)

// Site is what a publisher chose for this site, and the visitor's work on one of their own.
type Site struct {
	Title     string // empty on Inkling's own
	Published bool   // the starter is the publisher's model, which may read anything

	NewTitle string
	Zip      Errand
	// Send has a worker of its own make the zip, in place of any that is being made. It answers through Zipping and Zipped.
	Send func(title string, model []byte)
	save Save
}

// Name is the site's title, or Inkling.
func (s *Site) Name() string { return cmp.Or(s.Title, "Inkling") }

// NewName is the same for the site that is to be published.
func (s *Site) NewName() string { return cmp.Or(s.NewTitle, "Inkling") }

// Publish saves a zip of the site, with the chosen model as its starter.
func (p *Page) Publish(save Save) {
	model, site := p.Finished(p.Pad.Chosen()), &p.Site
	if model == nil {
		return
	}
	site.Zip, site.save = Errand{Phase: Loading, Outcome: "Working…", wait: wait{asked: time.Now()}}, save
	if file, err := fileOf(model); err != nil {
		site.Zipped(nil, err)
	} else {
		site.Send(site.NewTitle, file)
	}
}

// Zipping records how far the zip has come.
func (s *Site) Zipping(fraction float64) { s.Zip.reach(fraction) }

// Zipped hands over the zip, or says why there is none.
func (s *Site) Zipped(zip []byte, err error) {
	const name = "inkling-site.zip"
	if err != nil {
		s.Zip = Errand{Phase: Failed, Outcome: sentence(err.Error())}
		return
	}
	s.save(name, zip)
	s.Zip = Errand{Phase: Done, Outcome: "Saved as " + name + ". Unpack it into any folder of a static host."}
}

// PublishNote says what a zip with the chosen model would make public, and whether that calls for care.
func (p *Page) PublishNote() (note string, care bool) {
	reader := p.Pad.Chosen()
	model := p.Finished(reader)
	switch {
	case model == nil:
		return "Your model is still training.", false
	case p.Pad.Taught(reader):
		return model.Reveals() + " Its weights have learned from your handwriting.", false
	}
	return model.Reveals(), model.Network() == nil
}

// StarterWords says in brief where the starter comes from.
func (p *Page) StarterWords() string {
	if p.Site.Published {
		return "This site’s model"
	}
	return "Ready-made"
}
