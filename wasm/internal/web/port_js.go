package web

import (
	"encoding/json"
	"syscall/js"
)

// Post sends {header, payload} to a worker or, from inside one, to its page.
// The header travels as JSON; the payload, which may be nil, is moved and not copied again.
// So are any message ports. The attached values are JavaScript's own, such as files.
func Post(port js.Value, header any, payload []byte, attached map[int]any, ports ...any) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	posted := Object{"header": string(text)}
	if payload != nil {
		array := ToJS(payload)
		posted["payload"], ports = array, append(ports, array.Get("buffer"))
	}
	var pairs []any
	for number, value := range attached {
		if value != nil {
			pairs = append(pairs, []any{number, value})
		}
	}
	if pairs != nil {
		posted["attached"] = pairs
	}
	port.Call("postMessage", posted, ports)
	return nil
}

// Attached returns the values that were attached to the message event that Post caused.
func Attached(event js.Value) map[int]any {
	attached := map[int]any{}
	if pairs := event.Get("data").Get("attached"); pairs.Truthy() {
		for i := range pairs.Length() {
			attached[pairs.Index(i).Index(0).Int()] = pairs.Index(i).Index(1)
		}
	}
	return attached
}

// Open decodes the message event that Post caused.
func Open(event js.Value, header any) (payload []byte, err error) {
	data := event.Get("data")
	if array := data.Get("payload"); array.Truthy() {
		payload = ToGo(array)
		Free(array)
	}
	return payload, json.Unmarshal([]byte(data.Get("header").String()), header)
}
