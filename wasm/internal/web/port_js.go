package web

import (
	"encoding/json"
	"syscall/js"
)

// Post sends {header, payload} to a worker or, from inside one, to its page.
// The header travels as JSON; the payload, which may be nil, is moved and not copied again.
// So are any message ports.
func Post(port js.Value, header any, payload []byte, ports ...any) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	if payload == nil {
		port.Call("postMessage", Object{"header": string(text)}, ports)
		return nil
	}
	array := ToJS(payload)
	port.Call("postMessage", Object{"header": string(text), "payload": array}, append(ports, array.Get("buffer")))
	return nil
}

// Open decodes the message event that Post caused.
func Open(event js.Value, header any) (payload []byte, err error) {
	data := event.Get("data")
	if array := data.Get("payload"); array.Truthy() {
		payload = ToGo(array)
		free(array)
	}
	return payload, json.Unmarshal([]byte(data.Get("header").String()), header)
}
