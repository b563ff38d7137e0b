package dataset

import "github.com/inkling/inkling/nn/ink"

// Frame measures how the pictures sit in their frame.
func (s *Set) Frame() ink.Frame { return ink.Frame{} }
