package ink

// Frame says how the pictures of a data set sit in their frame. The zero Frame is MNIST's.
type Frame struct {
	Box   float64 `json:"box,omitempty"`   // the share of the frame that the ink spans, the way in which it spans most
	Pen   float64 `json:"pen,omitempty"`   // the width of a stroke, as a share of that span
	Solid bool    `json:"solid,omitempty"` // the pictures are of things, not of writing
}

// Format is the size and the frame of the pictures that a model takes.
type Format struct {
	Height, Width int
	Frame
}
