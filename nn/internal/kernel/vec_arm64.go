//go:build go1.27 && goexperiment.simd

package kernel

const pathName = "neon"

func now(v vec) vec { return v }
