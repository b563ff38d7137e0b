package reloop

import "slices"

// tidy uses three short forms that Go's compiler does not.
func tidy(code []instruction) (out []instruction) {
	endsWith := func(ops ...opcode) bool {
		return len(out) >= len(ops) && slices.EqualFunc(out[len(out)-len(ops):], ops, func(in instruction, op opcode) bool { return in.op == op })
	}
	for _, in := range code {
		out = append(out, in)
		n := len(out)
		switch {
		case (in.op == v128Load || in.op == f32Load) && endsWith(i64Const, i64Add, i32Wrap, in.op):
			// A small constant that is added to an address can be part of the load.
			if constant := out[n-4].immediate; len(constant) <= 2 && constant[len(constant)-1]&signBit == 0 {
				alignment, offset := in.numbers()[0], in.numbers()[1]+out[n-4].numbers()[0]
				out = append(out[:n-4], out[n-2], instructionOf(in.op, alignment, offset))
			}
		case endsWith(f32Load, f32x4Splat):
			out = append(out[:n-2], instruction{load32Splat, out[n-2].immediate})
		case endsWith(i64Const, i32Wrap, i32x4Shl) && out[n-3].numbers()[0] == 0:
			out = out[:n-3]
		}
	}
	return out
}
