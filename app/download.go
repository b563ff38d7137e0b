package app

import (
	"strings"

	ui "github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/inkling/inkling/nn/sweep"
)

// download has the browser save a string or a Uint8Array as a file.
func download(name, mediaType string, content any) {
	const keepMilliseconds = 60_000 // some browsers read the blob only after asking where to save it
	window := ui.Window()
	urls := window.Get("URL")
	url := urls.Call("createObjectURL", window.Get("Blob").New([]any{content}, map[string]any{"type": mediaType}))
	link := window.Get("document").Call("createElement", "a")
	link.Set("href", url)
	link.Set("download", name)
	link.Call("click")
	window.Call("setTimeout", urls.Get("revokeObjectURL").Call("bind", urls, url), keepMilliseconds)
}

func downloadResults(name string, outcomes []sweep.Outcome) {
	var table strings.Builder
	_ = sweep.WriteCSV(&table, outcomes) // a Builder cannot fail
	download("inkling-"+name+".csv", "text/csv", table.String())
}
