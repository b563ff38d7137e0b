package export

import "fmt"

// Field numbers and constants of onnx.proto.
const (
	modelIRVersion, modelProducer, modelDoc, modelGraph, modelOpset, modelMetadata = 1, 2, 6, 7, 8, 14
	graphNode, graphName, graphInitializer, graphInput, graphOutput                = 1, 2, 5, 11, 12
	nodeInput, nodeOutput, nodeName, nodeOperator, nodeAttribute                   = 1, 2, 3, 4, 5
	attributeName, attributeInt, attributeInts, attributeType                      = 1, 3, 8, 20
	tensorDims, tensorType, tensorName, tensorRawData                              = 1, 2, 8, 9
	valueName, valueType                                                           = 1, 2
	typeTensor, typeElement, typeShape, shapeDim, dimValue, dimName                = 1, 1, 2, 1, 1, 2
	opsetVersion                                                                   = 2
	entryKey, entryValue                                                           = 1, 2

	floatTensor, intAttribute, intsAttribute = 1, 2, 7
)

// graph is an ONNX graph under construction. Its values are known by name.
type graph struct {
	encoded message
	values  int // so far, to give each a name of its own
}

func (g *graph) newName(kind string) string {
	g.values++
	return fmt.Sprint(kind, "_", g.values)
}

// constant adds a tensor of floats; without a shape, it is a scalar.
func (g *graph) constant(kind string, values []float32, shape ...int) string {
	name := g.newName(kind)
	tensor := message{}.number(tensorDims, shape...).number(tensorType, floatTensor).text(tensorName, name)
	g.encoded = g.encoded.nested(graphInitializer, tensor.nested(tensorRawData, littleEndian(values)))
	return name
}

func (g *graph) scalar(kind string, value float32) string { return g.constant(kind, []float32{value}) }

// apply adds an operator without attributes, and returns its result.
func (g *graph) apply(operator string, inputs ...string) string {
	return g.node(operator, g.newName(operator), inputs)
}

// applyWith adds an operator with attributes, and returns its result.
func (g *graph) applyWith(operator string, attributes []message, inputs ...string) string {
	return g.node(operator, g.newName(operator), inputs, attributes...)
}

func (g *graph) node(operator, output string, inputs []string, attributes ...message) string {
	node := message{}.text(nodeInput, inputs...).text(nodeOutput, output).text(nodeName, output).text(nodeOperator, operator)
	g.encoded = g.encoded.nested(graphNode, node.nested(nodeAttribute, attributes...))
	return output
}

func integer(name string, value int) message {
	return message{}.text(attributeName, name).number(attributeInt, value).number(attributeType, intAttribute)
}

func integers(name string, values ...int) message {
	return message{}.text(attributeName, name).number(attributeInts, values...).number(attributeType, intsAttribute)
}

// batchOf describes an input or output of floats: any number of samples, each of that shape.
func batchOf(name string, shape ...int) message {
	dims := message{}.nested(shapeDim, message{}.text(dimName, "batch"))
	for _, size := range shape {
		dims = dims.nested(shapeDim, message{}.number(dimValue, size))
	}
	tensor := message{}.number(typeElement, floatTensor).nested(typeShape, dims)
	return message{}.text(valueName, name).nested(valueType, message{}.nested(typeTensor, tensor))
}
