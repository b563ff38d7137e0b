package state

// Builder is what the visitor has typed into the Build view.
type Builder struct{}
