package modelfile

import (
	"bytes"
	"errors"
	"math"
	"os"
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/recipe"
)

// stripes is 6×6 pictures of two classes: stripes across, and stripes down.
func stripes(t testing.TB) recipe.Data {
	set := &dataset.Set{Name: "stripes", Height: 6, Width: 6, Classes: []string{"across", "down"}}
	for i := range 40 {
		for p := range 36 {
			set.Pixels = append(set.Pixels, byte([]int{p / 6, p % 6}[i%2]%2*(255-i)))
		}
		set.Labels = append(set.Labels, byte(i%2))
	}
	data, err := recipe.Prepare(set, nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// checkpointFile is a run on stripes, saved after so many pieces of work.
func checkpointFile(t testing.TB, fragment string, pieces int) []byte {
	r, err := recipe.Parse(fragment)
	var run *recipe.Run
	if err == nil {
		run, err = recipe.Start(r, stripes(t))
	}
	for ; err == nil && pieces > 0; pieces-- {
		_, err = run.Advance(0)
	}
	var checkpoint *recipe.Checkpoint
	if err == nil {
		checkpoint, err = run.Checkpoint()
	}
	var file bytes.Buffer
	if err != nil || WriteCheckpoint(&file, checkpoint) != nil {
		t.Fatal("no checkpoint:", err)
	}
	return file.Bytes()
}

const convolving = "preset=plain&layers=conv3x2,pool,3&optimizer=adam&rate=0.02&batch=4&epochs=6&validation=6"

func finish(file []byte, data recipe.Data) (recipe.Progress, error) {
	checkpoint, err := ReadCheckpoint(bytes.NewReader(file))
	if err != nil {
		return recipe.Progress{}, err
	}
	run, err := recipe.Resume(checkpoint, data)
	if err != nil {
		return recipe.Progress{}, err
	}
	return run.Advance(math.MaxInt64)
}

func TestACheckpointFileEndsOnTheSameWeights(t *testing.T) {
	for _, fragment := range []string{convolving, convolving + "&patience=2", convolving + "&members=2", "preset=svm"} {
		want, err := finish(checkpointFile(t, fragment, 0), stripes(t))
		for _, pieces := range []int{1, 4, 15} {
			file := checkpointFile(t, fragment, pieces)
			if got, resumeErr := finish(file, stripes(t)); err != nil || resumeErr != nil || got.Result.Fingerprint != want.Result.Fingerprint {
				t.Errorf("%s after %d: %+v, %v; want %+v, %v", fragment, pieces, got.Result, resumeErr, want.Result, err)
			}
			if _, err := Read(bytes.NewReader(file)); !errors.Is(err, ErrCheckpoint) {
				t.Errorf("as a model: %v", err)
			}
			if _, err := finish(file[:len(file)-1], stripes(t)); !errors.Is(err, ErrCutOff) {
				t.Errorf("cut off: %v", err)
			}
		}
	}
}

// The files in testdata were written by format version 1. Every later release must open them, so never write them again.
func TestFilesOfFormatOneOpen(t *testing.T) {
	file, err := os.ReadFile("testdata/format-1.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	if progress, err := finish(file, stripes(t)); err != nil || len(progress.Ended) != 6 || progress.Result.Test.Accuracy() != 1 {
		t.Errorf("the checkpoint ended on %+v, %v", progress, err)
	}
	for name, fingerprint := range map[string]string{"network": "fc213ea6e35709db", "ensemble": "68bb35313ed30dbd", "svm": "c81256c9a5086386"} {
		model, err := Open("testdata/format-1-" + name + ".safetensors")
		if err != nil {
			t.Fatal(err)
		}
		if score := model.Evaluate(stripes(t).Train); model.Fingerprint() != fingerprint || score.Accuracy() != 1 || model.Classes[1] != "down" {
			t.Errorf("%s: fingerprint %s, score %+v, classes %v", name, model.Fingerprint(), score, model.Classes)
		}
	}
}

func FuzzCheckpoint(f *testing.F) {
	f.Add(checkpointFile(f, convolving+"&patience=2", 4))
	f.Add(checkpointFile(f, "preset=rashid&layers=2&members=2", 2))
	f.Add(checkpointFile(f, "preset=svm", 9))
	data := stripes(f)
	f.Fuzz(func(t *testing.T, file []byte) {
		checkpoint, err := ReadCheckpoint(bytes.NewReader(file))
		if err != nil {
			return
		}
		run, err := recipe.Resume(checkpoint, data)
		for i := 0; err == nil && i < 8; i++ {
			var progress recipe.Progress
			if progress, err = run.Advance(0); progress.Samples > progress.TotalSamples {
				t.Fatalf("%d of %d samples", progress.Samples, progress.TotalSamples)
			}
		}
	})
}
