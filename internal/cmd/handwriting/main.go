// Command handwriting measures the pad on real pen strokes:
//
//	go run ./internal/cmd/handwriting STROKEFILE
//
// The file needs a label from 0 to 9 and a writer on each line.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"github.com/inkling/inkling/internal/mnist"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/reading"
	"github.com/inkling/inkling/nn/recipe"
)

func main() {
	starter := flag.String("starter", "static/starter.safetensors", "the model file to measure beside quick")
	flag.Parse()
	if err := run(*starter, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "handwriting:", err)
		os.Exit(1)
	}
}

func run(starterPath string, args []string) error {
	if len(args) != 1 {
		return errors.New("name one stroke file")
	}
	writers, err := readWriters(args[0])
	if err != nil {
		return err
	}
	file, err := os.ReadFile(starterPath)
	if err != nil {
		return err
	}
	starter, err := modelfile.Read(bytes.NewReader(file))
	if err != nil {
		return err
	}
	train, test, err := mnist.Load()
	if err != nil {
		return err
	}
	quick, _, err := recipe.Train(recipe.Default(), recipe.Data{Train: train})
	if err != nil {
		return err
	}
	measure("The starter", starter, writers)
	measure("quick", quick, writers)
	withoutForms := recipe.Default()
	withoutForms.Forms = 0
	pupil, _, err := recipe.Train(withoutForms, recipe.Data{Train: train})
	if err != nil {
		return err
	}
	return measureTeaching(pupil, writers, recipe.Data{Train: train, Test: test})
}

// A writer is the digits of one hand.
type writer []dataset.Drawn

func readWriters(path string) (writers []writer, err error) {
	places := map[string]int{}
	files, err := dataset.FilesAt(path)
	if err != nil {
		return nil, err
	}
	_, err = dataset.Open(files, dataset.Options{Visit: func(d dataset.Drawn) {
		if _, known := places[d.Writer]; !known {
			places[d.Writer], writers = len(writers), append(writers, nil)
		}
		writers[places[d.Writer]] = append(writers[places[d.Writer]], d)
	}})
	if err == nil && writers == nil {
		err = fmt.Errorf("%s is not a stroke file", path)
	}
	return writers, err
}

func show(what string, count, of int) {
	fmt.Printf("  %-40s %6.2f%%  (%d of %d)\n", what, 100*float64(count)/float64(of), count, of)
}

func measure(name string, model *recipe.Model, writers []writer) {
	const numbersEach, scribblesEach = 200, 200
	reader, random := reading.NewReader(model), rand.New(rand.NewPCG(1, 1))
	var digits, numbers reading.Tally
	var calibration calibration
	splitRight := 0
	for _, hand := range writers {
		for _, d := range hand {
			read := reader.Read(d.Strokes)
			digits.Add(read, d.Label, 1)
			calibration.add(read.Confidence, read.Text == d.Label)
		}
		for i := range numbersEach {
			number := compose(hand, 2+i%5, random)
			read := reader.Read(number.strokes())
			if numbers.Add(read, number.text, len(number.digits)); number.splitAs(read) {
				splitRight++
			}
		}
	}
	fmt.Println(name)
	show("digits right", digits.Correct, digits.Samples)
	show("digits wrongly split", digits.Split, digits.Samples)
	show("digits not sure", digits.NotSure, digits.Samples)
	fmt.Printf("  %-40s %6.2f points\n", "calibration error", 100*calibration.expectedError())
	show("numbers of 2 to 6 digits split right", splitRight, numbers.Samples)
	show("numbers read right", numbers.Correct, numbers.Samples)

	notSure := make([]int, len(scribbles))
	total := 0
	for i, kind := range scribbles {
		for range scribblesEach {
			if !reader.Read(kind.scribble(random)).Sure {
				notSure[i], total = notSure[i]+1, total+1
			}
		}
	}
	show("scribbles not sure", total, scribblesEach*len(scribbles))
	for i, kind := range scribbles {
		show("  "+kind.name, notSure[i], scribblesEach)
	}
}

// calibration compares confidence with accuracy, in bins of confidence.
type calibration struct {
	excess  [15]float64
	samples int
}

func (c *calibration) add(confidence float64, right bool) {
	bin := &c.excess[min(int(confidence*float64(len(c.excess))), len(c.excess)-1)]
	if *bin += confidence; right {
		*bin--
	}
	c.samples++
}

func (c *calibration) expectedError() (sum float64) {
	for _, excess := range c.excess {
		sum += math.Abs(excess)
	}
	return sum / float64(c.samples)
}
