// Package idb is the site's IndexedDB database as a store.Shelf, for the page and its workers.
// It is empty outside js/wasm, and may import app/store and web.
package idb
