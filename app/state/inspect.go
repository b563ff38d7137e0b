package state

// Inspection is what the Inspect view has been asked to show.
type Inspection struct{}
