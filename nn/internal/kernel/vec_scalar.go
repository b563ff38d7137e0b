//go:build !(go1.27 && goexperiment.simd && (wasm || arm64))

package kernel

import (
	"math"
	"unsafe"
)

// vec is the one-lane stand-in. Its conversions stop the compiler from fusing operations.
type vec float32

const (
	pathName = "scalar"
	lanes    = 1
)

func splat(x float32) vec                   { return vec(x) }
func splatBits(x int32) vec                 { return vec(math.Float32frombits(uint32(x))) }
func load(p unsafe.Pointer, i int) vec      { return *(*vec)(unsafe.Add(p, i*floatBytes)) }
func store(p unsafe.Pointer, i int, v vec)  { *(*vec)(unsafe.Add(p, i*floatBytes)) = v }
func loadBytes(p unsafe.Pointer, i int) vec { return vec(*(*byte)(unsafe.Add(p, i))) }
func storeSum(p unsafe.Pointer, v vec)      { *(*vec)(p) = v }
func place(v vec, i int) uint64             { return uint64(v.bits()&1) << i }
func join(a, b, c, d uint64) uint64         { return a | b | c | d }
func subtractBits(a, b vec) vec             { return splatBits(a.bits() - b.bits()) }
func addBits(a, b vec) vec                  { return splatBits(a.bits() + b.bits()) }
func shiftToExponent(v vec) vec             { return splatBits(v.bits() << 23) }
func now(v vec) vec                         { return v }
func leave()                                {}
func (x vec) bits() int32                   { return int32(math.Float32bits(float32(x))) }
func (x vec) Add(y vec) vec                 { return x + y }
func (x vec) Sub(y vec) vec                 { return x - y }
func (x vec) Mul(y vec) vec                 { return vec(float32(x * y)) }
func (x vec) Div(y vec) vec                 { return x / y }
func (x vec) MulAdd(y, z vec) vec           { return vec(float32(x*y)) + z }
func (x vec) Sqrt() vec                     { return vec(math.Sqrt(float64(x))) }
func (x vec) Greater(y vec) bool            { return x > y }
func (x vec) Masked(keep bool) vec          { return x.IfElse(keep, 0) }

func (x vec) IfElse(keep bool, y vec) vec {
	if keep {
		return x
	}
	return y
}

func nonZero(p unsafe.Pointer, i int) vec { return splatBits(-int32(intAt(p, i)&math.MaxInt32) >> 31) }
