// Command photos measures how well the starter model reads folders of labelled pictures:
//
//	go run ./internal/cmd/photos DIR...
//
// A folder has a labels.tsv, with a header and then a file and its digits a line, rows separated by "/".
// Without one, every picture in and below it is one digit, and is named DIGIT_ANYTHING.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/photo"
	"github.com/inkling/inkling/nn/photo/picturefile"
	"github.com/inkling/inkling/static"
)

func main() {
	log.SetFlags(0)
	model, err := modelfile.Read(bytes.NewReader(static.Starter()))
	check(err)
	labels := map[string]string{}
	for _, folder := range os.Args[1:] {
		check(addLabels(labels, folder))
	}
	if len(labels) == 0 {
		log.Fatal("Name a folder of labelled pictures.")
	}
	var total tally
	exact := 0
	for _, path := range slices.Sorted(maps.Keys(labels)) {
		picture, err := picturefile.Open(path)
		check(err)
		rows := photo.Read(picture, model)
		want, got := labels[path], strings.Join(photo.Lines(rows), "/")
		if got == want {
			exact++
		} else {
			log.Printf("%s: read %q, not %q", path, got, want)
		}
		total = total.plus(compare(strings.ReplaceAll(want, "/", ""), strings.ReplaceAll(got, "/", "")))
	}
	digits := total.right + total.wrong + total.missed
	fmt.Printf("%d of %d digits right (%.2f%%), %d wrong, %d missed, %d invented; %d of %d pictures exactly right\n",
		total.right, digits, 100*float64(total.right)/float64(max(1, digits)), total.wrong, total.missed, total.invented, exact, len(labels))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func addLabels(labels map[string]string, folder string) error {
	table, err := os.ReadFile(filepath.Join(folder, "labels.tsv"))
	if errors.Is(err, fs.ErrNotExist) {
		return filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if label, _, ok := strings.Cut(filepath.Base(path), "_"); err == nil && ok && !entry.IsDir() {
				labels[path] = label
			}
			return err
		})
	}
	for _, line := range strings.Split(string(table), "\n")[1:] {
		if name, digits, ok := strings.Cut(line, "\t"); ok {
			labels[filepath.Join(folder, name)] = strings.TrimSpace(digits)
		}
	}
	return err
}

type tally struct{ right, wrong, missed, invented int }

func (t tally) plus(u tally) tally {
	return tally{t.right + u.right, t.wrong + u.wrong, t.missed + u.missed, t.invented + u.invented}
}

// compare lines up two strings of digits with the fewest faults.
func compare(want, got string) tally {
	row := make([]tally, len(got)+1)
	for j := range row {
		row[j].invented = j
	}
	for i := range len(want) {
		above := slices.Clone(row)
		row[0].missed++
		for j := range len(got) {
			step := tally{wrong: 1}
			if want[i] == got[j] {
				step = tally{right: 1}
			}
			row[j+1] = slices.MinFunc(
				[]tally{above[j].plus(step), above[j+1].plus(tally{missed: 1}), row[j].plus(tally{invented: 1})},
				func(a, b tally) int { return a.wrong + a.missed + a.invented - b.wrong - b.missed - b.invented })
		}
	}
	return row[len(got)]
}
