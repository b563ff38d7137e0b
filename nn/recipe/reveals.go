package recipe

// Reveals says what a model's file gives away of its training data, for someone about to make it public.
func (m *Model) Reveals() string {
	words := "The model records its recipe, its class names and the name of its training data"
	if m.TrainedOn != "" {
		words += " (" + m.TrainedOn + ")"
	}
	if m.Network() == nil {
		return words + ". An SVM also holds many of its training pictures, which anyone can take out of it."
	}
	return words + "."
}
