//go:build go1.27 && goexperiment.simd && (wasm || arm64)

package kernel

import (
	"math/bits"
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

func sum(v vec) float32 { return (v.GetElem(0) + v.GetElem(1)) + (v.GetElem(2) + v.GetElem(3)) }

// addBits adds lanes as integers.
func addBits(a, b vec) vec { return a.ToBits().Add(b.ToBits()).BitsToFloat32() }

// shiftToExponent moves the low bits of each lane to where a float keeps its exponent.
func shiftToExponent(v vec) vec { return v.ToBits().ShiftAllLeft(23).BitsToFloat32() }

var laneBits = [lanes]uint32{1, 2, 4, 8}

// nonZeroLanes returns a set of lanes, a bit for each.
func nonZeroLanes(v vec) int {
	halves := v.NotEqual(splat(0)).ToInt32x4().ToBits().And(archsimd.LoadUint32x4Array(&laneBits)).ReshapeToUint64s()
	set := halves.GetElem(0) | halves.GetElem(1)
	return int((set | set>>32) & 15)
}

func countLanes(set int) int { return bits.OnesCount64(uint64(set)) }

// squeezeOrder lists, for each set of lanes, the bytes of those lanes.
var squeezeOrder = func() (orders [1 << lanes][16]uint8) {
	for set := range orders {
		for i, lane := range lanesOf(set) {
			for b := range floatBytes {
				orders[set][i*floatBytes+b] = uint8(lane*floatBytes + b)
			}
		}
	}
	return orders
}()

// squeeze moves a set of lanes to the front.
func squeeze(v vec, set int) vec {
	order := archsimd.LoadUint8x16Array(&squeezeOrder[set&15])
	return shuffle(v.ToBits().ReshapeToUint8s(), order).ReshapeToUint32s().BitsToFloat32()
}

func leave() {}
