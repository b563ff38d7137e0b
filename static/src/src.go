// Package src holds the two files of the site that have no hash in their names. They are apart from
// package static so that a worker can write them without holding the whole bundle.
package src

import _ "embed" // for the two files

// Index is index.html, with a {{NAME}} for each thing that differs between sites.
//
//go:embed index.html
var Index string

// ServiceWorker is the script that keeps the site for use offline.
//
//go:embed service-worker.js
var ServiceWorker []byte
