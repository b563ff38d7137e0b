//go:build go1.27 && goexperiment.simd

package kernel

import "simd/archsimd"

const pathName = "wasm-simd128"

func shuffle(v, order archsimd.Uint8x16) archsimd.Uint8x16 {
	return v.BitsToInt8().LookupOrZero(order.BitsToInt8()).ToBits()
}
