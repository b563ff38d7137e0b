package reloop

import (
	"slices"
	"strings"
)

// Go lays a function out like this, with local 0 as the case:
//
//	block (leave: the goroutine is switching)      only if there are calls
//	  loop (again)
//	    block block ... block
//	      local.get 0; br_table
//	    end  CASE 0  end  CASE 1  ...  end  CASE n
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// A jump is "i32.const pc; local.set 0; br again", and br_table maps pc to a case.

// Two made-up instructions stand for branches until their depths are known.
const (
	jump    opcode = -1 // to the case in its immediate
	leaveIf opcode = -2
)

// A node is one case of the switch. It ends in a jump, a return or a trap.
type node struct {
	code       []instruction
	successors []int

	order    int // in reverse postorder; 0 if it is never reached
	parent   int // its immediate dominator
	children []int
	isLoop   bool
}

type flow []node

// readFlow cuts a function into its cases. It fails if the function may resume in its middle, or has no jumps.
func readFlow(code []instruction, names []string) (f flow, ok bool) {
	again := slices.IndexFunc(code, func(in instruction) bool { return in.op != block })
	dispatch := slices.IndexFunc(code, func(in instruction) bool { return in.op == brTable })
	if again > 1 || code[again].op != loop || dispatch < 0 {
		return nil, false
	}
	caseOf := code[dispatch].numbers()[1:]
	cases := dispatch - again - 2
	f = make(flow, cases)
	current, depth, stopped := 0, 0, false
	for _, in := range code[dispatch+2:] {
		n := &f[current]
		switch toAgain := cases - 1 - current + depth; {
		case in.op == end && depth == 0:
			if current++; stopped || current == cases {
				n.code = append(n.code, instruction{op: unreachable})
			} else if last := len(n.code) - 1; last < 0 || n.code[last].op != jump && n.code[last].op != ret {
				n.addJump(current)
			}
			if stopped = false; current == cases {
				return f, true
			}
			continue
		case in.op == br && in.numbers()[0] == toAgain:
			setCase := n.code[len(n.code)-2:]
			if setCase[0].op != i32Const || setCase[1].op != localSet {
				return nil, false
			}
			n.code = n.code[:len(n.code)-2]
			n.addJump(caseOf[min(setCase[0].numbers()[0], len(caseOf)-1)])
			continue
		case in.op == brIf && in.numbers()[0] == toAgain+1:
			in = instruction{op: leaveIf}
		case in.op == call && neverReturns(names[in.numbers()[0]]):
			stopped = stopped || depth == 0
		case in.op == call && current == 0 && strings.HasPrefix(names[in.numbers()[0]], "runtime.morestack"):
			// It resumes the function from its start.
		case in.op == call, in.op == callTable, in.op == br, in.op == brIf, in.op == brTable, in.op == block, in.op == loop:
			return nil, false
		case in.op == ifThen:
			depth++
		case in.op == end:
			depth--
		}
		n.code = append(n.code, in)
	}
	return nil, false
}

func (n *node) addJump(to int) {
	n.code, n.successors = append(n.code, instructionOf(jump, to)), append(n.successors, to)
}

func neverReturns(name string) bool {
	return slices.Contains([]string{"runtime.sigpanic", "runtime.gopanic", "runtime.panicdivide", "runtime.panicshift"}, name) ||
		strings.HasPrefix(name, "runtime.panicBounds") || strings.HasPrefix(name, "runtime.panicunsafeslice") ||
		strings.HasPrefix(name, "runtime.goPanic")
}

// analyse finds the dominator tree and the loops. It fails if a loop has two entrances.
func (f flow) analyse() bool {
	var order []int
	var visit func(int)
	visit = func(i int) {
		f[i].order, f[i].parent = 1, -1
		for _, next := range f[i].successors {
			if f[next].order == 0 {
				visit(next)
			}
		}
		order = append(order, i)
	}
	visit(0)
	slices.Reverse(order)
	for place, i := range order {
		f[i].order = place + 1
	}
	for _, i := range order { // by now every forward edge into i has been seen
		if i != 0 {
			f[f[i].parent].children = append(f[f[i].parent].children, i)
		}
		for _, to := range f[i].successors {
			switch next := &f[to]; {
			case next.order <= f[i].order:
				if next.isLoop = true; f.commonDominator(i, to) != to {
					return false
				}
			case next.parent < 0:
				next.parent = i
			default:
				next.parent = f.commonDominator(i, next.parent)
			}
		}
	}
	return true
}

func (f flow) commonDominator(a, b int) int {
	for a != b {
		if f[a].order < f[b].order {
			a, b = b, a
		}
		a = f[a].parent
	}
	return a
}

// structured writes the function out along its dominator tree: a loop around
// each loop header, and a block that ends where each child begins.
func (f flow) structured() []instruction {
	const leave, other = -1, -2
	var code []instruction
	var labels []int // where a branch to each open construct goes
	open := func(op opcode, label int) {
		code, labels = append(code, instructionOf(op, noResult)), append(labels, label)
	}
	add := func(op opcode) {
		if code = append(code, instruction{op: op}); op == end {
			labels = labels[:len(labels)-1]
		}
	}
	branch := func(op opcode, label int) {
		code = append(code, instructionOf(op, len(labels)-1-slices.Index(labels, label)))
	}
	var write func(int)
	write = func(i int) {
		if f[i].isLoop {
			open(loop, i)
		}
		for _, child := range slices.Backward(f[i].children) {
			open(block, child)
		}
		for _, in := range f[i].code {
			switch in.op {
			case jump:
				branch(br, in.numbers()[0])
			case leaveIf:
				branch(brIf, leave)
			case ifThen:
				open(ifThen, other)
			case end:
				add(end)
			default:
				code = append(code, in)
			}
		}
		for _, child := range f[i].children {
			add(end)
			write(child)
		}
		if f[i].isLoop {
			add(end)
		}
	}
	open(block, leave)
	write(0)
	add(unreachable)
	add(end)
	return append(code, instructionOf(i32Const, 1), instruction{op: end})
}
