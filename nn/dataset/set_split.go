package dataset

import (
	"math/rand/v2"
	"slices"
)

// The streams keep these random numbers apart from other uses of the seed.
const splitStream, shuffleStream = 0x73706c6974, 0x6d6978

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

// All returns a view of every sample.
func (s *Set) All() *Subset {
	all := &Subset{s, make([]int32, s.Len())}
	for i := range all.indices {
		all.indices[i] = int32(i)
	}
	return all
}

// Split is [Subset.Split] on every sample.
func (s *Set) Split(held int, seed uint64) (rest, heldOut *Subset) { return s.All().Split(held, seed) }

// Split holds out that many samples, or all if there are fewer. They are drawn
// at random, because files are often sorted by label. Both parts keep their order.
func (s *Subset) Split(held int, seed uint64) (rest, heldOut *Subset) {
	held = min(max(held, 0), s.Len())
	rest = &Subset{s.set, make([]int32, 0, s.Len()-held)}
	heldOut = &Subset{s.set, make([]int32, 0, held)}
	random := rand.New(rand.NewPCG(seed, splitStream))
	for i, index := range s.indices {
		// Taking each with probability wanted/remaining makes all draws equally likely.
		part := rest
		if random.IntN(s.Len()-i) < held-heldOut.Len() {
			part = heldOut
		}
		part.indices = append(part.indices, index)
	}
	return rest, heldOut
}

// Draw returns the samples that [Subset.Split] would hold out.
func (s *Subset) Draw(count int, seed uint64) *Subset {
	_, drawn := s.Split(count, seed)
	return drawn
}

// Shuffled returns the same samples in a random order.
func (s *Subset) Shuffled(seed uint64) *Subset {
	order := slices.Clone(s.indices)
	rand.New(rand.NewPCG(seed, shuffleStream)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return &Subset{s.set, order}
}

// Grouped reports whether the samples come in runs of one label, as in a file that is sorted, in whole or in parts.
func (s *Set) Grouped() bool {
	var counts [MaxClasses]int
	changes := 0
	for i, label := range s.Labels {
		if counts[label]++; i > 0 && label != s.Labels[i-1] {
			changes++
		}
	}
	byChance := 0.0 // the changes that a random order would have
	for _, count := range counts {
		byChance += float64(count) * float64(s.Len()-count) / float64(s.Len())
	}
	return float64(changes) < byChance/2
}
