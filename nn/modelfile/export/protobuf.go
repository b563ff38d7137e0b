package export

import (
	"encoding/binary"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. Its methods append a field; to repeat a field, append it again.
type message []byte

func (m message) number(field protowire.Number, values ...int) message {
	for _, value := range values {
		m = protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
	}
	return m
}

func (m message) text(field protowire.Number, values ...string) message {
	for _, value := range values {
		m = protowire.AppendString(protowire.AppendTag(m, field, protowire.BytesType), value)
	}
	return m
}

func (m message) nested(field protowire.Number, values ...message) message {
	for _, value := range values {
		m = protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
	}
	return m
}

func littleEndian[T float32 | int32 | int64](values []T) []byte {
	encoded, _ := binary.Append(nil, binary.LittleEndian, values) // fails only for types of no fixed size
	return encoded
}
