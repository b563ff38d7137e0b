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
func sum(v vec) float32                     { return float32(v) }
func squeeze(v vec, _ int) vec              { return v }
func countLanes(set int) int                { return set }
func nonZeroLanes(v vec) int                { return int((uint64(v.bits()&math.MaxInt32) + math.MaxInt32) >> 31) }
func addBits(a, b vec) vec                  { return splatBits(a.bits() + b.bits()) }
func shiftToExponent(v vec) vec             { return splatBits(v.bits() << 23) }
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
