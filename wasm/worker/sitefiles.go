//go:build js && wasm

package main

import (
	"io"

	"github.com/inkling/inkling/wasm/internal/web"
)

// siteFile fetches a file by its URL from the page, which lies one folder above this worker's script.
func siteFile(url string, fresh bool) (io.Reader, error) {
	cache := "force-cache" // the name holds the content's hash
	if fresh {
		cache = "reload"
	}
	body, err := web.Fetch("../"+url, web.Object{"cache": cache})
	if err != nil {
		return nil, err
	}
	return web.NewReader(body), nil
}
