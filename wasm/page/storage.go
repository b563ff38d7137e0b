//go:build js && wasm

package main

import (
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/inkling/inkling/app"
	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/app/store"
	"github.com/inkling/inkling/wasm/internal/idb"
	"github.com/inkling/inkling/wasm/internal/web"
)

// connectStorage has the page keep its work, and follow the site's other tabs. The shell must be mounted.
func connectStorage(page *state.Page, shell *app.Shell) {
	shelf := idb.New(".")
	tabs := joinTabs(shelf.Name)
	document := js.Global().Get("document")
	look := func() {
		if !document.Get("hidden").Bool() {
			shell.Change(page.LookAgain)
		}
	}
	web.Listen(document, "visibilitychange", func(js.Value) { look() })
	web.Listen(tabs.channel, "message", func(event js.Value) {
		const reloadTime = 10 * time.Second // a tab that is only reloading takes its own job back
		switch word, rest, _ := strings.Cut(event.Get("data").String(), "\n"); {
		case word == "wrote":
			shell.Change(func() { page.Heard(strings.Split(rest, "\n")) })
		case word == "left":
			time.AfterFunc(reloadTime, look)
		case word == "ask" && rest == tabs.id:
			tabs.say("here", tabs.id)
		case word == "here":
			tabs.answered[rest] = true
		}
	})

	turn := make(chan struct{})
	go func(first chan struct{}) {
		web.Hold(tabs.lock(tabs.id)) // before anything is stored under this tab's id
		close(first)
	}(turn)
	page.Restore(state.Storage{
		Shelf: shelf, Tab: tabs.id, Gone: tabs.gone,
		Announce: func(keys []string) { tabs.say("wrote", keys...) },
		Later: func(work func() func()) {
			before, done := turn, make(chan struct{})
			turn = done
			go func() {
				<-before
				shell.Change(work())
				close(done)
			}()
		},
	})
}

// tabs is this tab among the site's others.
type tabs struct {
	site, id    string
	predecessor string // the id that this tab had before it was reloaded
	channel     js.Value
	answered    map[string]bool
}

func joinTabs(site string) *tabs {
	t := &tabs{site: site, id: strconv.Itoa(store.NewNumber(0)), channel: js.Global().Get("BroadcastChannel").New(site), answered: map[string]bool{}}
	// The note is there only between two pages, so a duplicate of a living tab does not inherit it.
	if note := session("getItem", site); note.Truthy() {
		t.predecessor = note.String()
	}
	session("removeItem", site)
	web.Listen(js.Global(), "pageshow", func(js.Value) { session("removeItem", site) })
	web.Listen(js.Global(), "pagehide", func(js.Value) {
		session("setItem", site, t.id)
		t.say("left")
	})
	return t
}

// session calls sessionStorage. If that is blocked or full it throws, which Go sees as a panic.
func session(method string, args ...any) js.Value {
	defer func() { _ = recover() }()
	return js.Global().Get("Reflect").Call("get", js.Global(), "sessionStorage").Call(method, args...)
}

func (t *tabs) lock(id string) string { return t.site + "tab " + id }

func (t *tabs) say(word string, lines ...string) {
	t.channel.Call("postMessage", word+"\n"+strings.Join(lines, "\n"))
}

// gone implements state.Storage.Gone. Without Web Locks it asks the tab, which answers even while its timers are throttled.
func (t *tabs) gone(id string) (gone, orderly bool) {
	if id == t.predecessor {
		return true, true
	}
	if locks := web.Locks(); locks.Truthy() {
		if free, err := web.Await(locks.Call("request", t.lock(id), web.Object{"ifAvailable": true}, js.Global().Get("Boolean"))); err == nil {
			return free.Bool(), false
		}
	}
	const looks, between = 60, 50 * time.Millisecond
	delete(t.answered, id)
	t.say("ask", id)
	for i := 0; i < looks && !t.answered[id]; i++ {
		time.Sleep(between)
	}
	return !t.answered[id], false
}
