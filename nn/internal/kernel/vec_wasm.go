//go:build go1.27 && goexperiment.simd

package kernel

const pathName = "wasm-simd128"

// now returns v, but makes the compiler work it out here. Go puts off a value
// that only the next turn of a loop uses, and meanwhile holds both its operands:
// twice the registers that a tile has. The shift is such a use, and costs
// nothing once the bundle builder has taken it out.
func now(v vec) vec { return v.ToBits().ShiftAllLeft(0).BitsToFloat32() }
