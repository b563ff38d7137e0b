package dataset

import "math/rand/v2"

// splitStream keeps a split's random numbers apart from other uses of the seed.
const splitStream = 0x73706c6974

// Subset is a view of some samples of a Set. It copies no pixels.
type Subset struct {
	set     *Set
	indices []int32
}

// Len returns the number of samples.
func (s *Subset) Len() int { return len(s.indices) }

// Sample returns image i of the subset and its class index.
func (s *Subset) Sample(i int) (pixels []byte, label int) {
	return s.set.Sample(int(s.indices[i]))
}

// Copy returns the subset's samples as a set of their own.
func (s *Subset) Copy(name string) *Set {
	set := *s.set
	set.Name = name
	set.Pixels = make([]byte, 0, s.Len()*set.Height*set.Width)
	set.Labels = make([]byte, s.Len())
	for i := range set.Labels {
		pixels, label := s.Sample(i)
		set.Pixels = append(set.Pixels, pixels...)
		set.Labels[i] = byte(label)
	}
	return &set
}

// Split holds out that many samples, or all if there are fewer. They are drawn
// at random, because files are often sorted by label. Both parts keep file order.
func (s *Set) Split(held int, seed uint64) (rest, heldOut *Subset) {
	held = min(max(held, 0), s.Len())
	rest = &Subset{s, make([]int32, 0, s.Len()-held)}
	heldOut = &Subset{s, make([]int32, 0, held)}
	random := rand.New(rand.NewPCG(seed, splitStream))
	for i := range s.Len() {
		// Taking each with probability wanted/remaining makes all draws equally likely.
		part := rest
		if random.IntN(s.Len()-i) < held-heldOut.Len() {
			part = heldOut
		}
		part.indices = append(part.indices, int32(i))
	}
	return rest, heldOut
}
