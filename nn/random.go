package nn

import "math/rand/v2"

// purpose keeps the random numbers of one job apart from those of the others.
type purpose uint64

const (
	forWeights purpose = iota
	forOrder
	forAugmentation
	forDropout // and onwards, one for each stage
)

// stream returns the n-th stream of random numbers for a purpose. No stream
// depends on another having been used, so threads and pauses change nothing.
func stream(seed uint64, p purpose, n int) (source rand.PCG) {
	high := mix(mix(seed) + uint64(p))
	source.Seed(high, mix(high+uint64(n)))
	return source
}

// mix spreads a change in any bit over all the bits, as SplitMix64 does.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
