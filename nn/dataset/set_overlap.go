package dataset

import (
	"bytes"
	"hash/crc32"
	"hash/maphash"
	"slices"
)

// Without returns the samples whose pixels are those of no sample in known, whatever its label.
func (s *Subset) Without(known *Subset) *Subset {
	seed := maphash.MakeSeed()
	unseen := make(map[uint64][]int32, s.Len()) // indices, by the hash of their pixels
	for i, index := range s.indices {
		pixels, _ := s.Sample(i)
		hash := maphash.Bytes(seed, pixels)
		unseen[hash] = append(unseen[hash], index)
	}
	seen := make([]bool, s.set.Len())
	for i := range known.Len() {
		pixels, _ := known.Sample(i)
		hash := maphash.Bytes(seed, pixels)
		if alike := unseen[hash]; len(alike) > 0 {
			unseen[hash] = slices.DeleteFunc(alike, func(index int32) bool {
				own, _ := s.set.Sample(int(index))
				seen[index] = bytes.Equal(own, pixels)
				return seen[index]
			})
		}
	}
	return &Subset{s.set, slices.DeleteFunc(slices.Clone(s.indices), func(index int32) bool { return seen[index] })}
}

// Without returns the set less the samples whose pixels are in known, and how many those are.
// It copies only if there are any.
func (s *Set) Without(known *Subset) (fresh *Set, repeated int) {
	left := s.All().Without(known)
	if left.Len() == s.Len() {
		return s, 0
	}
	return left.Copy(s.Name), s.Len() - left.Len()
}

// The sums of the CRC-32s of MNIST's pictures, which their order does not change.
const mnistTrainDigest, mnistTestDigest = 128950782958470, 21503845240333

// IsMNIST reports whether the pictures are those of MNIST's training set, its test set, or both, in any order.
func (s *Set) IsMNIST() bool {
	want, ok := map[int]uint64{60_000: mnistTrainDigest, 10_000: mnistTestDigest, 70_000: mnistTrainDigest + mnistTestDigest}[s.Len()]
	if !ok || s.Height != 28 || s.Width != 28 {
		return false
	}
	var digest uint64
	for i := range s.Len() {
		pixels, _ := s.Sample(i)
		digest += uint64(crc32.ChecksumIEEE(pixels))
	}
	return digest == want
}
