//go:build browser

package browsertest

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/internal/snapshot"
)

// sidewaysPhoto is stored turned, with a rotation tag.
func sidewaysPhoto(rows ...string) []byte {
	page := snapshot.Page{Width: 1800, Height: 1300, DigitHeight: 130, Rows: rows, Tilt: -0.05, Noise: 3, Ruled: true, Shadow: true, Desk: true}
	return snapshot.JPEG(page.Photo(), 6)
}

// give drops or pastes a file on the page.
func give(tab *browser.Tab, how string, file []byte) {
	event := map[string]string{"drop": `new DragEvent("drop", {dataTransfer: data, %s})`, "paste": `new ClipboardEvent("paste", {clipboardData: data, %s})`}[how]
	browser.Eval[bool](tab, `((data) => {
		data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], "notes.jpg"));
		return document.body.dispatchEvent(%s);
	})(new DataTransfer())`, base64.StdEncoding.EncodeToString(file), fmt.Sprintf(event, "bubbles: true, cancelable: true"))
}

func awaitRows(tab *browser.Tab, rows string) {
	waitFor(tab, "photo-status", fmt.Sprintf(`matches('[data-state=done][data-rows="%s"]')`, rows))
	tab.Wait(fmt.Sprintf(`document.querySelectorAll(".photo-tiles canvas").length == %d`, len(strings.ReplaceAll(rows, "/", ""))))
}

func TestPhotosAreReadWhileMNISTIsStillOnItsWay(t *testing.T) {
	tab, url := visit(t, withholdingMNIST(t))
	tab.Open(url)
	give(tab, "drop", sidewaysPhoto("40213", "98576"))
	awaitRows(tab, "40213/98576")
	if boxes := browser.Eval[int](tab, `document.querySelectorAll(".photo-stage .frame").length`); boxes != 10 {
		t.Errorf("there are %d boxes, want 10", boxes)
	}
	browser.Eval[bool](tab, `addEventListener("copy", (event) => { window.copied = event.target.value }), true`)
	tab.Click("photo-copy")
	tab.Wait(`window.copied == "40213\n98576"`)

	give(tab, "paste", []byte("not a picture"))
	awaitText(tab, "photo-status", "cannot open")
	give(tab, "paste", []byte("GIF89a\xe0\x2e\xe0\x2e\x00\x00\x00,\x00\x00\x00\x00\x01\x00\x01\x00\x80\x00\x00\x00\xff\xff\xff\x02\x02D\x01\x00;"))
	awaitText(tab, "photo-status", "120 megapixels")
	give(tab, "paste", sidewaysPhoto())
	awaitText(tab, "photo-status", "No digits found")
}

func TestAChosenPhotoIsReadDuringTraining(t *testing.T) {
	rows := []string{"0123456789", "9876543210", "2468013579", "1357924680"}
	path := filepath.Join(t.TempDir(), "wide.jpg")
	if err := os.WriteFile(path, snapshot.JPEG(snapshot.Page{Width: 4500, Height: 1500, DigitHeight: 150, Pitch: 2.8, Rows: rows}.Photo(), 1), 0o600); err != nil {
		t.Fatal(err)
	}
	tab, url := visit(t, shipped(t))
	tab.Open(url + endless)
	tab.Click("train")
	tab.WaitState("training")
	openView(tab, "photo", "photo-file")
	browser.Run(tab, chromedp.SetUploadFiles("#photo-file", []string{path}))
	awaitRows(tab, strings.Join(rows, "/"))
	tab.Click("view-train")
	tab.WaitState("training")
}
