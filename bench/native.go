package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/inkling/inkling/nn"
	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

//go:embed native.py
var nativeScript string

// python runs native.py on MNIST, and reads its one line of JSON into result.
func (b *bench) python(result any, args ...string) {
	dir, err := os.MkdirTemp("", "inkling-bench")
	check(err)
	for name, content := range map[string][]byte{
		"train-pixels": b.mnist.Train.Pixels, "train-labels": b.mnist.Train.Labels,
		"test-pixels": b.mnist.Test.Pixels, "test-labels": b.mnist.Test.Labels,
	} {
		check(os.WriteFile(filepath.Join(dir, name), content, 0o644))
	}
	command := exec.Command(b.Python, append([]string{"-c", nativeScript, dir}, args...)...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	check(os.RemoveAll(dir))
	if err != nil {
		log.Fatalf("%s failed; it needs PyTorch and scikit-learn: %v", b.Python, err)
	}
	check(json.Unmarshal(out, result))
}

// compareNative times the command line's trainer beside PyTorch. Both may use
// every core, and PyTorch is also tried on one, in case that is faster.
func (b *bench) compareNative() {
	var rows []string
	for _, workload := range workloads {
		ours := b.trainNatively(workload.recipe, workload.name == "predict")
		var best measurement
		for _, threads := range []int{1, runtime.GOMAXPROCS(0)} {
			var torch measurement
			b.python(&torch, "torch", workload.name, strconv.Itoa(threads), fmt.Sprint(b.Seconds))
			if torch.perSecond() > best.perSecond() {
				best = torch
			}
		}
		row := fmt.Sprintf("%s\t%v\t%s\t%v\t%.1fx", workload.name, ours, best.Peer, best, ours.perSecond()/best.perSecond())
		log.Print(row)
		rows = append(rows, row)
	}
	table("Workload\tInkling, "+nn.KernelPath()+"\tAccuracy\tPeer\tSpeed\tAccuracy\tRatio", rows)
}

func (b *bench) trainNatively(fragment string, timePredict bool) (m measurement) {
	run, err := recipe.Start(endless(fragment), recipe.Data{Train: b.mnist.Train})
	check(err)
	warm, err := run.Advance(warmUpSeconds * time.Second)
	check(err)
	timed, err := run.Advance(time.Duration(b.Seconds * float64(time.Second)))
	check(err)
	m.SamplesPerSecond = float64(timed.Samples-warm.Samples) / (timed.Seconds - warm.Seconds)
	m.SamplesSeen, m.Accuracy = timed.Samples, run.Model().Evaluate(b.test).Accuracy()
	if timePredict {
		m.MedianMicros = predictMicros(run.Model(), b.test)
	}
	return m
}

// predictMicros is the median, over passes through the images, of the mean time for one.
func predictMicros(model *recipe.Model, images *dataset.Set) float64 {
	passes, probabilities := make([]float64, 101), make([]float32, len(model.Classes))
	for pass := range passes {
		began := time.Now()
		for i := range images.Len() {
			pixels, _ := images.Sample(i)
			model.Predict(pixels, probabilities)
		}
		passes[pass] = time.Since(began).Seconds() * 1e6 / float64(images.Len())
	}
	slices.Sort(passes)
	return passes[len(passes)/2]
}
