package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/snapshot"
	"github.com/inkling/inkling/static"
)

func TestReadPrintsTheRowsOfEachPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, rows := range map[string][]string{"two.jpg": {"305", "27"}, "blank.jpg": nil} {
		if err := os.WriteFile(name, snapshot.JPEG(snapshot.Page{Width: 400, Height: 300, DigitHeight: 50, Rows: rows}.Photo(), 6), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	env := testEnvironment(&out)
	env.starter = static.Starter

	err := run(t.Context(), env, strings.Fields("read two.jpg missing.jpg blank.jpg"))
	if want := "two.jpg: 305 / 27\nblank.jpg: no digits found\n"; out.String() != want || err == nil || !strings.Contains(err.Error(), "missing.jpg") {
		t.Errorf("printed %q and %v, want %q and the missing file", &out, err, want)
	}
	lines := results(t, env, "read t*.jpg blank.jpg")
	if got := fmt.Sprintln(lines[0]["file"], lines[0]["rows"], lines[1]["rows"]); got != "two.jpg [305 27] []\n" {
		t.Errorf("the JSON has %s", got)
	}
}
