package state

// View is one of the page's screens.
type View int

// The views, in the order of the navigation.
const (
	TrainView View = iota
	DataView
	ModelView
	PhotoView
	BuildView
	ExperimentsView
	CompareView
	InspectView
)

// viewNames are the views as an address names them.
var viewNames = [...]string{"train", "data", "model", "photo", "build", "experiments", "compare", "inspect"}

// Navigation is where the visitor is. Leaving a view ends none of its work.
type Navigation struct {
	view  View
	trail trail
}

// View returns the view that is shown.
func (n *Navigation) View() View { return n.view }

// Show changes the view.
func (n *Navigation) Show(view View) { n.view = view }

// Work is something long that is under way, and the view that shows it in full.
type Work struct {
	View             View
	Headline, Detail string
	Fraction         float64
}

// WorkElsewhere returns work that the current view does not show.
func (p *Page) WorkElsewhere() (work Work, ok bool) {
	if p.CanStop() && p.View() != TrainView {
		status := p.Status()
		return Work{TrainView, status.Headline, status.Detail, status.Fraction}, true
	}
	work, ok = p.BatchWork()
	return work, ok && work.View != p.View()
}
