package state

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/inkling/inkling/app/link"
	"github.com/inkling/inkling/nn/ink"
)

// Open takes the recipe from a link's fragment, with its drawing and its sweep. It never starts training.
func (p *Page) Open(fragment string) {
	l, err := link.Parse(fragment)
	// A link for other data is kept until that is opened.
	if shape := p.shape(); err == nil && l.Data.Same(linkData(p.Data.Identity)) {
		_, err = l.Recipe.For(shape, l.Given...).Plan(shape.Height, shape.Width, shape.Classes)
	}
	if err != nil {
		p.received, p.LinkProblem = link.Link{}, "The link was not used ("+strings.TrimSuffix(err.Error(), ".")+")."
		return
	}
	p.received, p.Recipe, p.given, p.LinkProblem, p.startAsked = l, l.Recipe, slices.Clone(l.Given), "", false
	if s := l.Sweep; s != nil {
		p.Lab.Key, p.Lab.Values, p.Lab.Repeats = s.Key, strings.Join(s.Values, "; "), strconv.Itoa(s.Repeats)
		if len(s.Values) == 1 && strings.Contains(p.Lab.Values, ",") {
			p.Lab.Values += ";" // or its commas would separate values
		}
	} else if p.Lab.Values == p.Lab.offered {
		p.suggestValues()
	}
	if l.Drawing != nil {
		p.Pad.place(l.Drawing)
		p.SyncWatch()
	}
}

// place puts someone else's drawing on the pad. Undo leads back to the one that was there.
func (p *Pad) place(drawing ink.Drawing) {
	p.Clear()
	p.drawing = slices.Clone(drawing)
	p.placed++
	p.read()
}

// Placed changes when the drawing is replaced by a link's.
func (p *Pad) Placed() int { return p.placed }

// receivedOnTest reports whether the form holds a link's classic sweep, which plots the test set.
func (p *Page) receivedOnTest() bool {
	s := p.received.Sweep
	return s != nil && s.OnTest && s.Base == p.Recipe && s.Key == p.Lab.Key
}

// Verdict is how the visitor's result stands to the sender's. Its text is the notice's data-verdict.
type Verdict string

// The verdicts.
const (
	Untried   Verdict = "untried"
	Doubtful  Verdict = "doubtful" // not tried, and something differs already
	Identical Verdict = "identical"
	Different Verdict = "different"
)

// Notice tells the visitor about the link that they opened.
type Notice struct {
	Verdict          Verdict
	Headline, Detail string
}

// LinkNotice describes the link that was opened, for as long as its recipe is the page's. Otherwise it is empty.
func (p *Page) LinkNotice() (notice Notice) {
	l := p.received
	onSweep := p.View() == ExperimentsView
	if l.Recipe != p.Recipe || !l.Shared && !l.Mended || onSweep && (l.Sweep == nil || l.Sweep.Key != p.Lab.Key) {
		return Notice{}
	}
	if run := p.Run; !onSweep && run != nil && run.Phase == Done && run.Recipe == l.Recipe && l.Result.Fingerprint != "" {
		if notice = p.compare(run); notice.Verdict == Identical || p.OnThisData(run) {
			return notice
		}
	}
	notice = Notice{Verdict: Untried, Headline: "A shared recipe"}
	if onSweep {
		notice.Headline = "A shared sweep of " + l.Sweep.Key
	} else if l.Result.Samples > 0 {
		notice.Headline += " that scored " + score(l.Result)
	}
	if l.Data.Name != "" {
		notice.Headline += " on " + l.Data.Name
	}
	details := p.doubts()
	switch {
	case details != nil:
		notice.Verdict = Doubtful
	case onSweep:
		details = []string{"Its values are filled in. Start sweep runs it."}
	case p.CanStop() && l.Result.Fingerprint != "":
		details = []string{"Your network is compared with the sender’s when it is done."}
	case l.Result.Fingerprint != "":
		details = []string{"Press Train to get the very same network."}
	case l.Shared:
		details = []string{"It came without a result to compare with."}
	}
	if l.Mended {
		details = append(details, "Stray characters in the link were left out.")
	}
	notice.Detail = strings.Join(details, " ")
	return notice
}

// doubts lists why the visitor may not get what the sender got.
func (p *Page) doubts() (doubts []string) {
	l, data := p.received, linkData(p.Data.Identity)
	if l.Edited {
		doubts = append(doubts, "The link was changed after it was shared, so nothing is compared.")
	}
	switch {
	case l.Data.Same(data):
	case l.Data.Name == data.Name:
		doubts = append(doubts, "Your data has that name, but its samples differ.")
	default:
		doubts = append(doubts, "You have other data, "+data.Name+". Open the sender’s in the Data view.")
	}
	if p.otherBuild(p.Build) {
		doubts = append(doubts, "It comes from another build of Inkling, so your result may differ.")
	}
	return doubts
}

func (p *Page) otherBuild(mine string) bool {
	return p.received.Build != "" && p.received.Build != mine
}

func (p *Page) compare(run *Run) Notice {
	l, mine := p.received, linkResult(run)
	var unlike []string
	if !l.Data.Same(linkData(run.Data)) {
		unlike = append(unlike, "other data ("+cmp.Or(l.Data.Name, "unnamed")+")")
	}
	if p.otherBuild(run.Build) {
		unlike = append(unlike, "another build of Inkling")
	}
	if mine.Fingerprint == l.Result.Fingerprint {
		detail := "Every weight is the same as the sender’s: fingerprint " + mine.Fingerprint + "."
		if unlike != nil {
			detail = "Every weight is the same, though the sender had " + listed(unlike) + "."
		}
		return Notice{Identical, "You got the identical network", detail}
	}
	detail := "Recipe and data are the same, and no cause is known."
	if unlike != nil {
		detail = "The likely cause is that the sender had " + listed(unlike) + "."
	}
	if l.Result.Samples > 0 {
		detail += " Theirs scored " + score(l.Result) + "."
	}
	return Notice{Different, "You got a different network", detail}
}

func score(result link.Result) string {
	return Percent(float64(result.Correct)/float64(result.Samples), 2)
}
