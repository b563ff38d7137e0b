package recipe

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
)

// story is all that a run reports, apart from times.
type story struct {
	points []Point
	ended  []EpochResult
	result Result
}

func (s *story) hear(p Progress) (done bool) {
	s.points = append(s.points, p.Points...)
	for _, epoch := range p.Ended {
		epoch.SamplesPerSecond = 0
		s.ended = append(s.ended, epoch)
	}
	if p.Result != nil {
		s.result = *p.Result
		s.result.Seconds = 0
	}
	return p.Result != nil
}

// stored is what a file would give back.
func stored(c *Checkpoint) *Checkpoint {
	copied := &Checkpoint{Description: c.Description, Tensors: c.Tensors}
	if err := json.Unmarshal(must(json.Marshal(c.Place)), &copied.Place); err != nil {
		panic(err)
	}
	return copied
}

func TestARunResumedAtEveryMomentEndsAsAnUndisturbedOne(t *testing.T) {
	for _, fragment := range []string{
		"layers=conv5x3,pool,conv3x9,11&epochs=2&dropout=0.2&validation=50&augment=elastic",
		"preset=rashid&layers=13&epochs=2&rate-changes=700:0.3",
		"preset=rashid&layers=13&batch=40&optimizer=nesterov&activation=tanh",
		"preset=plain&layers=7&members=3&epochs=2&optimizer=momentum&validation=9",
		"preset=plain&layers=7&epochs=40&rate=0.9&patience=2&validation=30",
		"preset=sklearn&epochs=30&patience=1",
		"preset=svm&validation=50",
	} {
		r := must(Parse(fragment))
		var want story
		want.hear(must(must(Start(r, small)).Advance(math.MaxInt64)))

		run, resumes := must(Start(r, small)), 0
		for ; ; resumes++ {
			checkpoint := stored(must(run.Checkpoint()))
			if run = must(Resume(checkpoint, small)); run.teacher != nil {
				run.teacher.steps = 1 + 100/r.Batch
			}
			var got story
			done := got.hear(must(run.Advance(0)))
			// Half-done scoring, or half a pair of classes, is not kept, so let that end.
			for !done && reflect.DeepEqual(must(run.Checkpoint()).Tensors, checkpoint.Tensors) && must(run.Checkpoint()).Place.Stage == checkpoint.Place.Stage {
				done = got.hear(must(run.Advance(0)))
			}
			if done {
				if !reflect.DeepEqual(got, want) || resumes < 5 {
					t.Errorf("%s: after %d resumes\n%+v, want\n%+v", fragment, resumes, got.result, want.result)
				}
				break
			}
		}
	}
}

type pipe struct{ out, in chan []byte }

func (p pipe) Exchange(mine, theirs [][]byte) error {
	p.out <- bytes.Join(mine, nil)
	received, open := <-p.in
	if !open {
		return errors.New("closed")
	}
	for _, piece := range theirs {
		received = received[copy(piece, received):]
	}
	return nil
}

func TestACheckpointHasThePartnersHalfOfTheOptimizer(t *testing.T) {
	r := must(Parse("preset=plain&layers=900&optimizer=adam&rate=0.001&batch=100&epochs=2"))
	want := train(t, r.String(), small).Fingerprint
	checkpoint := must(must(Start(r, small)).Checkpoint())
	for range 4 {
		leader, follower := must(Resume(checkpoint, small)), must(Resume(checkpoint, small))
		there, back := make(chan []byte, 2), make(chan []byte, 2)
		leader.SetPartner(pipe{there, back}, true)
		follower.SetPartner(pipe{back, there}, false)
		var following sync.WaitGroup
		following.Go(func() { _, _ = follower.Advance(math.MaxInt64) })
		must(leader.Advance(0))
		checkpoint = stored(must(leader.Checkpoint()))
		close(there)
		following.Wait()
	}
	if seen := checkpoint.Place.Trainer.Seen; seen < 600 || seen >= 1200 {
		t.Fatalf("the last checkpoint is at %d samples, not in the second epoch", seen)
	}
	if got := must(must(Resume(checkpoint, small)).Advance(math.MaxInt64)).Result.Fingerprint; got != want {
		t.Errorf("fingerprint %s, want %s", got, want)
	}
}

func TestACheckpointRefusesOtherData(t *testing.T) {
	data, other := must(Prepare(bands(100, 1), nil)), must(Prepare(bands(100, 2), nil))
	checkpoint := must(must(Start(must(Parse("preset=plain")), data)).Checkpoint())
	if _, err := Resume(checkpoint, other); err == nil || !strings.Contains(err.Error(), "this data is different") {
		t.Errorf("got %v", err)
	}
}
