package export

import (
	"encoding/binary"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// This file runs an ONNX graph on one sample, in float64, as the operators'
// specification describes them. It shares no code or constants with the writer.

type fields struct {
	numbers map[protowire.Number][]int
	texts   map[protowire.Number][]string
}

func decode(encoded string) fields {
	f := fields{map[protowire.Number][]int{}, map[protowire.Number][]string{}}
	for rest := []byte(encoded); len(rest) > 0; {
		field, kind, n := protowire.ConsumeTag(rest)
		if rest = rest[n:]; kind == protowire.VarintType {
			value, n := protowire.ConsumeVarint(rest)
			f.numbers[field], rest = append(f.numbers[field], int(value)), rest[n:]
		} else {
			value, n := protowire.ConsumeString(rest)
			f.texts[field], rest = append(f.texts[field], value), rest[n:]
		}
	}
	return f
}

type tensor struct {
	shape  []int
	values []float64
}

func (t tensor) at(index ...int) float64 {
	place := 0
	for axis, size := range t.shape {
		place = place*size + index[axis]
	}
	return t.values[place]
}

func tabulate(value func(index []int) float64, shape ...int) tensor {
	t, index := tensor{shape: shape}, make([]int, len(shape))
	for axis := 0; axis >= 0; {
		t.values = append(t.values, value(index))
		for axis = len(shape) - 1; axis >= 0; axis-- {
			if index[axis] = (index[axis] + 1) % shape[axis]; index[axis] > 0 {
				break
			}
		}
	}
	return t
}

func (t tensor) sum() (sum float64) {
	for _, v := range t.values {
		sum += v
	}
	return sum
}

func runONNX(file []byte, input tensor) tensor {
	graph := decode(decode(string(file)).texts[7][0])
	values := map[string]tensor{decode(graph.texts[11][0]).texts[1][0]: input}
	for _, encoded := range graph.texts[5] {
		constant := decode(encoded)
		raw := make([]float32, len(constant.texts[9][0])/4)
		if _, err := binary.Decode([]byte(constant.texts[9][0]), binary.LittleEndian, raw); err != nil {
			panic(err)
		}
		values[constant.texts[8][0]] = tensor{constant.numbers[1], floats(raw)}
	}
	for _, encoded := range graph.texts[1] {
		node, attributes := decode(encoded), map[string][]int{}
		for _, encoded := range node.texts[5] {
			attribute := decode(encoded)
			attributes[attribute.texts[1][0]] = attribute.numbers[8]
		}
		var inputs []tensor
		for _, name := range node.texts[1] {
			inputs = append(inputs, values[name])
		}
		values[node.texts[2][0]] = operate(node.texts[4][0], inputs, attributes)
	}
	return values[decode(graph.texts[12][0]).texts[1][0]]
}

// elementwise operators take, as their second input, only a single number here.
var elementwise = map[string]func(x, y float64) float64{
	"Add": func(x, y float64) float64 { return x + y }, "Mul": func(x, y float64) float64 { return x * y },
	"Div": func(x, y float64) float64 { return x / y }, "Max": math.Max,
	"Neg": func(x, _ float64) float64 { return -x }, "Reciprocal": func(x, _ float64) float64 { return 1 / x },
	"Exp": func(x, _ float64) float64 { return math.Exp(x) }, "Identity": func(x, _ float64) float64 { return x },
	"Relu": func(x, _ float64) float64 { return max(x, 0) }, "Tanh": func(x, _ float64) float64 { return math.Tanh(x) },
	"Sigmoid": func(x, _ float64) float64 { return 1 / (1 + math.Exp(-x)) },
}

func operate(operator string, in []tensor, attributes map[string][]int) tensor {
	x, bias := in[0], func(unit int) float64 {
		if len(in) < 3 {
			return 0
		}
		return in[2].at(unit)
	}
	switch operator {
	case "Flatten":
		return tensor{[]int{1, len(x.values)}, x.values}
	case "Unsqueeze":
		for _, axis := range attributes["axes"] {
			x.shape = slices.Insert(slices.Clone(x.shape), axis, 1)
		}
		return x
	case "Transpose":
		perm := attributes["perm"]
		return tabulate(func(i []int) float64 {
			return x.at(0, i[slices.Index(perm, 1)], i[slices.Index(perm, 2)], i[slices.Index(perm, 3)])
		}, 1, x.shape[perm[1]], x.shape[perm[2]], x.shape[perm[3]])
	case "Gemm":
		return tabulate(func(i []int) float64 {
			return bias(i[1]) + tabulate(func(k []int) float64 { return x.at(0, k[0]) * in[1].at(k[0], i[1]) }, x.shape[1]).sum()
		}, 1, in[1].shape[1])
	case "Conv":
		w := in[1]
		return tabulate(func(i []int) float64 {
			term := func(k []int) float64 { return x.at(0, k[0], i[2]+k[1], i[3]+k[2]) * w.at(i[1], k[0], k[1], k[2]) }
			return bias(i[1]) + tabulate(term, w.shape[1:]...).sum()
		}, 1, w.shape[0], x.shape[2]-w.shape[2]+1, x.shape[3]-w.shape[3]+1)
	case "MaxPool":
		window, step := attributes["kernel_shape"], attributes["strides"]
		return tabulate(func(i []int) float64 {
			return slices.Max(tabulate(func(k []int) float64 { return x.at(0, i[1], i[2]*step[0]+k[0], i[3]*step[1]+k[1]) }, window...).values)
		}, 1, x.shape[1], (x.shape[2]-window[0])/step[0]+1, (x.shape[3]-window[1])/step[1]+1)
	case "Softmax":
		return tensor{x.shape, normalised(operate("Exp", in, nil).values)}
	case "ReduceSum":
		return tensor{[]int{1, 1}, []float64{x.sum()}}
	case "Mean":
		return tabulate(func(i []int) float64 {
			return tabulate(func(k []int) float64 { return in[k[0]].at(i...) }, len(in)).sum() / float64(len(in))
		}, x.shape...)
	}
	return tabulate(func(i []int) float64 { return elementwise[operator](x.at(i...), in[len(in)-1].values[0]) }, x.shape...)
}
