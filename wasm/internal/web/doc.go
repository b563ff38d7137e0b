// Package web makes the browser's promises, streams and message ports look like plain Go.
// It is empty outside js/wasm, and imports only the standard library.
package web
