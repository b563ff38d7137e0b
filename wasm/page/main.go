//go:build js && wasm

// Command page is the program behind index.html: it joins the components, the page state and a worker.
package main

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"github.com/inkling/inkling/app"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
	"github.com/inkling/inkling/wasm/client"
	"github.com/inkling/inkling/wasm/internal/web"
	"github.com/inkling/inkling/wasm/message"
)

func main() {
	debug.SetGCPercent(50) // wasm memory never shrinks, so the default would keep twice the live heap for good
	if err := run(); err != nil {
		js.Global().Call("showStartFailure", err.Error())
	}
}

func run() error {
	var site message.Site
	description := js.Global().Get("document").Call("querySelector", `meta[name="inkling-site"]`).Get("content")
	if err := json.Unmarshal([]byte(description.String()), &site); err != nil {
		return err
	}
	starter, err := readStarter()
	if err != nil {
		return fmt.Errorf("the starter model did not load: %w", err)
	}
	mnist := site.MNIST
	mnist.Train.URL, mnist.Test.URL = absolute(mnist.Train.URL), absolute(mnist.Test.URL)

	worker := &worker{url: site.Worker}
	page := state.New(starter, client.Client{Source: mnist, Send: worker.send}, site.MNIST.DownloadBytes)
	page.Build = site.Build
	page.Site = state.Site{Title: site.Title, NewTitle: site.Title, Published: site.Published}
	if app.PadOnly() {
		app.RunPadOnly(page)
	}
	shell := app.NewShell(page)
	worker.deliver = func(event message.Event) {
		shell.Change(func() { client.Deliver(page, event) })
		if event.Kind == message.Loaded {
			js.Global().Call("dataHasArrived")
		}
	}
	shell.ConnectStorage = func() { connectStorage(page, shell) }
	connectPhotos(&page.Photo, shell, site.Worker)
	connectPublishing(&page.Site, shell, site)
	acceptFiles(page, shell)
	exposePredictTimer(page)
	shell.Run()
	return nil
}

// readStarter takes up the request that the loader script has made.
func readStarter() (*recipe.Model, error) {
	body, err := web.Body(js.Global().Get("starterResponse"))
	if err != nil {
		return nil, err
	}
	return modelfile.Read(web.NewReader(body))
}

// absolute resolves a URL against the page, as a worker would resolve it against its own script.
func absolute(url string) string {
	return js.Global().Get("URL").New(url, js.Global().Get("document").Get("baseURI")).Get("href").String()
}
