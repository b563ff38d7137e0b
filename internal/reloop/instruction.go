package reloop

import (
	"encoding/binary"
	"fmt"
)

// opcode is an instruction's byte, or its prefix byte above the number that follows that.
type opcode int

const (
	unreachable opcode = 0x00
	nop         opcode = 0x01
	block       opcode = 0x02
	loop        opcode = 0x03
	ifThen      opcode = 0x04
	end         opcode = 0x0b
	br          opcode = 0x0c
	brIf        opcode = 0x0d
	brTable     opcode = 0x0e
	ret         opcode = 0x0f
	call        opcode = 0x10
	callTable   opcode = 0x11
	localGet    opcode = 0x20
	localSet    opcode = 0x21
	f32Load     opcode = 0x2a
	i32Const    opcode = 0x41
	i64Const    opcode = 0x42
	i64Add      opcode = 0x7c
	i32Wrap     opcode = 0xa7
	bulk        opcode = 0xfc << 16
	simd        opcode = 0xfd << 16
	v128Load    opcode = simd
	v128Store   opcode = simd | 0x0b
	load32Splat opcode = simd | 0x09
	f32x4Splat  opcode = simd | 0x13
	i32x4Shl    opcode = simd | 0xab

	noResult = 0x40 // the type of a block
	signBit  = 0x40 // in the last byte of a signed number
)

type instruction struct {
	op        opcode
	immediate []byte // as encoded
}

func instructionOf(op opcode, numbers ...int) instruction {
	in := instruction{op: op}
	for _, n := range numbers {
		in.immediate = binary.AppendUvarint(in.immediate, uint64(n))
	}
	return in
}

// numbers reads the immediate as unsigned numbers.
func (in instruction) numbers() (all []int) {
	for r := (&reader{in.immediate}); len(r.rest) > 0; {
		all = append(all, r.number())
	}
	return all
}

func (in instruction) append(out []byte) []byte {
	if in.op >= bulk {
		out = binary.AppendUvarint(append(out, byte(in.op>>16)), uint64(in.op&0xffff))
	} else {
		out = append(out, byte(in.op))
	}
	return append(out, in.immediate...)
}

// malformed is what a reader panics with. Rewrite makes an error of it.
type malformed string

type reader struct{ rest []byte }

func (r *reader) take(n int) []byte {
	if uint(n) > uint(len(r.rest)) {
		panic(malformed("the module is cut off"))
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte    { return r.take(1)[0] }
func (r *reader) sized() []byte { return r.take(r.number()) }

// number reads LEB128. It also serves to skip a signed one.
func (r *reader) number() (n int) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if n |= int(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *reader) instructions() (all []instruction) {
	for len(r.rest) > 0 {
		op := opcode(r.byte())
		if op<<16 == bulk || op<<16 == simd {
			op = op<<16 | opcode(r.number())
		}
		before := r.rest
		r.skipImmediate(op)
		if op != nop {
			all = append(all, instruction{op, before[:len(before)-len(r.rest)]})
		}
	}
	return all
}

// skipImmediate knows the instructions of WebAssembly 2.0 that Go emits, and refuses others.
func (r *reader) skipImmediate(op opcode) {
	in := func(low, high opcode) bool { return op >= low && op <= high }
	numbers := 0
	switch {
	case op == brTable:
		numbers = r.number() + 1
	case op == 0x43: // f32.const
		r.take(4)
	case op == 0x44: // f64.const
		r.take(8)
	case in(simd|0x0c, simd|0x0d): // v128.const, shuffle
		r.take(16)
	case in(simd|0x54, simd|0x5b): // a lane to or from memory
		numbers = 3
	case op == callTable, in(0x28, 0x3e), in(v128Load, v128Store), in(simd|0x5c, simd|0x5d), op == bulk|10:
		numbers = 2
	case in(block, ifThen), in(br, brIf), op == call, in(localGet, 0x24), in(0x3f, i64Const), in(simd|0x15, simd|0x22), op == bulk|11:
		numbers = 1
	case in(unreachable, nop), op == 0x05, op == end, op == ret, in(0x1a, 0x1b), in(0x45, 0xc4), in(bulk, bulk|7), in(simd, simd|0xff):
	default:
		panic(malformed(fmt.Sprintf("unknown instruction %#x", int(op))))
	}
	for range numbers {
		r.number()
	}
}
