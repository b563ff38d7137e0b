//go:build go1.27 && goexperiment.simd && (wasm || arm64 || amd64)

package kernel

import "math/bits"

// lanesOf lists the members of a set of lanes, lowest first.
func lanesOf(set int) (members []int) {
	for ; set != 0; set &= set - 1 {
		members = append(members, bits.TrailingZeros(uint(set)))
	}
	return members
}
