package dataset

// Draw returns that many of the subset's samples, or all if there are fewer, chosen as [Set.Split] does.
func (s *Subset) Draw(count int, seed uint64) *Subset {
	places := Set{Labels: make([]byte, s.Len())}
	_, drawn := places.Split(count, seed)
	for i, place := range drawn.indices {
		drawn.indices[i] = s.indices[place]
	}
	drawn.set = s.set
	return drawn
}
