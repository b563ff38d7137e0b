//go:build go1.27 && goexperiment.simd

package kernel

import "simd/archsimd"

const pathName = "neon"

func shuffle(v, order archsimd.Uint8x16) archsimd.Uint8x16 { return v.LookupOrZero(order) }
