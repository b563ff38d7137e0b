package state

// View is one of the page's screens.
type View int

// The views, in the order of the navigation.
const (
	TrainView View = iota
	BuildView
	ExperimentsView
	CompareView
	InspectView
)

// Navigation is where the visitor is. Leaving a view ends none of its work.
type Navigation struct{ view View }

// View returns the view that is shown.
func (n *Navigation) View() View { return n.view }

// Show changes the view.
func (n *Navigation) Show(view View) { n.view = view }
