//go:build go1.27 && goexperiment.simd && (wasm || arm64)

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

type vec = archsimd.Float32x4

const lanes = 4

func splat(x float32) vec   { return archsimd.BroadcastFloat32x4(x) }
func splatBits(x int32) vec { return archsimd.BroadcastInt32x4(x).ToBits().BitsToFloat32() }

// load reads the i-th vector from p.
func load(p unsafe.Pointer, i int) vec {
	return archsimd.LoadFloat32x4Array((*[lanes]float32)(unsafe.Add(p, i*(lanes*floatBytes))))
}

func store(p unsafe.Pointer, i int, v vec) {
	v.StoreArray((*[lanes]float32)(unsafe.Add(p, i*(lanes*floatBytes))))
}

// loadBytes reads the i-th group of bytes from p, one byte to a lane.
func loadBytes(p unsafe.Pointer, i int) vec {
	packed := archsimd.BroadcastUint32x4(*(*uint32)(unsafe.Add(p, i*lanes))).ReshapeToUint8s()
	return packed.ExtendLo8ToUint16().ExtendLo4ToUint32().BitsToInt32().ConvertToFloat32()
}

// storeSum writes the sum of the lanes to the float at p.
func storeSum(p unsafe.Pointer, v vec) {
	*(*float32)(p) = (v.GetElem(0) + v.GetElem(1)) + (v.GetElem(2) + v.GetElem(3))
}

// These two treat lanes as integers.
func addBits(a, b vec) vec      { return a.ToBits().Add(b.ToBits()).BitsToFloat32() }
func subtractBits(a, b vec) vec { return a.ToBits().Sub(b.ToBits()).BitsToFloat32() }

// shiftToExponent moves the low bits of each lane to where a float keeps its exponent.
func shiftToExponent(v vec) vec { return v.ToBits().ShiftAllLeft(23).BitsToFloat32() }

// nonZero has all bits set in the lanes where the i-th vector from p is not zero.
func nonZero(p unsafe.Pointer, i int) vec {
	return load(p, i).NotEqual(vec{}).ToInt32x4().ToBits().BitsToFloat32()
}

var laneBits = [4][lanes]uint32{{1, 2, 4, 8}, {1 << 4, 2 << 4, 4 << 4, 8 << 4}, {1 << 8, 2 << 8, 4 << 8, 8 << 8}, {1 << 12, 2 << 12, 4 << 12, 8 << 12}}

// A laneSet has a bit for some lanes of a block. Here each bit stays in its lane until the end.
type laneSet = archsimd.Uint32x4

// place turns what nonZero gave for the i-th vector of a block into its four bits.
func place(v vec, i int) laneSet { return v.ToBits().And(archsimd.LoadUint32x4Array(&laneBits[i])) }

func join(a, b, c, d laneSet) uint64 {
	halves := a.Or(b).Or(c.Or(d)).ReshapeToUint64s()
	both := halves.GetElem(0) | halves.GetElem(1)
	return uint64(uint32(both | both>>32))
}

// leave ends a kernel.
func leave() {}
