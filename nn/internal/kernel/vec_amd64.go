//go:build go1.27 && goexperiment.simd

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

// The eight-lane twins of the definitions in vec_128.go, for the generated kernels.

func init() {
	if archsimd.X86.AVX2() && archsimd.X86.FMA() {
		active = &lanePathAVX2
	}
}

type vecAVX2 = archsimd.Float32x8

const (
	pathNameAVX2 = "avx2"
	lanesAVX2    = 8
)

func splatAVX2(x float32) vecAVX2   { return archsimd.BroadcastFloat32x8(x) }
func splatBitsAVX2(x int32) vecAVX2 { return archsimd.BroadcastInt32x8(x).ToBits().BitsToFloat32() }

func loadAVX2(p unsafe.Pointer, i int) vecAVX2 {
	return archsimd.LoadFloat32x8Array((*[lanesAVX2]float32)(unsafe.Add(p, i*(lanesAVX2*floatBytes))))
}

func storeAVX2(p unsafe.Pointer, i int, v vecAVX2) {
	v.StoreArray((*[lanesAVX2]float32)(unsafe.Add(p, i*(lanesAVX2*floatBytes))))
}

func loadBytesAVX2(p unsafe.Pointer, i int) vecAVX2 {
	packed := archsimd.BroadcastUint64x2(*(*uint64)(unsafe.Add(p, i*lanesAVX2))).ReshapeToUint8s()
	return packed.ExtendLo8ToUint32().BitsToInt32().ConvertToFloat32()
}

func storeSumAVX2(p unsafe.Pointer, v vecAVX2) {
	four := v.GetLo().Add(v.GetHi())
	two := four.Add(four.ConcatPermuteScalars(2, 3, 2, 3, four))
	*(*uint32)(p) = two.Add(two.ConcatPermuteScalars(1, 1, 1, 1, two)).ToBits().GetElem(0)
}

func addBitsAVX2(a, b vecAVX2) vecAVX2      { return a.ToBits().Add(b.ToBits()).BitsToFloat32() }
func shiftToExponentAVX2(v vecAVX2) vecAVX2 { return v.ToBits().ShiftAllLeft(23).BitsToFloat32() }
func subtractBitsAVX2(a, b vecAVX2) vecAVX2 { return a.ToBits().Sub(b.ToBits()).BitsToFloat32() }

func nonZeroAVX2(p unsafe.Pointer, i int) vecAVX2 {
	return loadAVX2(p, i).NotEqual(vecAVX2{}).ToInt32x8().ToBits().BitsToFloat32()
}

func placeAVX2(v vecAVX2, i int) uint64 {
	return uint64(v.ToBits().BitsToInt32().Less(archsimd.Int32x8{}).ToBits()) << (i * lanesAVX2)
}

func joinAVX2(a, b, c, d uint64) uint64 { return a | b | c | d }

// leaveAVX2 ends a kernel: Go's scalar code is SSE, which dirty upper lanes slow down.
func leaveAVX2() { archsimd.ClearAVXUpperBits() }

func nowAVX2(v vecAVX2) vecAVX2 { return v }
