package nn

import (
	"bytes"
	"testing"
)

type pipe struct{ out, in chan []byte }

func (p pipe) Exchange(mine, theirs [][]byte) error {
	p.out <- bytes.Join(mine, nil)
	received := <-p.in
	for _, piece := range theirs {
		received = received[copy(piece, received):]
	}
	return nil
}

func TestPartnersEndOnTheWeightsOfOneTrainer(t *testing.T) {
	for name, run := range map[string]struct {
		hidden   string
		offset   float32
		training Training
	}{
		"conv":                  {"conv5x8,pool,conv3x9,pool,33", 0, Training{Rate: 0.01, Batch: 50, Optimizer: Adam{0.9, 0.99}}},
		"halved layers":         {"300,700", 0, Training{Rate: 0.01, Batch: 73, Optimizer: Momentum{Beta: 0.9}}},
		"offset, in place last": {"300", 0.01, Training{Rate: 0.1, Batch: 70}},
		"long batch":            {"conv5x32,conv5x32,pool", 0, Training{Rate: 0.01, Batch: 75}},
	} {
		if name == "long batch" && testing.Short() {
			continue // it takes minutes under the race detector
		}
		c := Config{Height: 28, Width: 28, Classes: 10, Hidden: layers(run.hidden), InputOffset: run.offset, Dropout: 0.1}
		samples := randomPictures(c, 150, 0.1, 1)
		run.training.NewAugmenter = func() Augmenter { return jitter{} }
		type outcome struct {
			fingerprint string
			score       Score
		}
		train := func(partner Partner, leads bool) (o outcome) {
			n := must(New(c))
			trainer := must(NewTrainer(n, samples, run.training))
			if partner != nil {
				trainer.SetPartner(partner, leads)
			}
			for !trainer.Done() {
				if o.score = o.score.Add(must(trainer.Step())); leads && trainer.Seen() > 0 {
					trainer.SetRate(0.02)
				}
			}
			o.fingerprint = Fingerprint(n.Tensors())
			return o
		}
		there, back, followed := make(chan []byte, 2), make(chan []byte, 2), make(chan outcome)
		go func() { followed <- train(pipe{back, there}, false) }()
		if leader, follower, alone := train(pipe{there, back}, true), <-followed, train(nil, true); leader != alone || follower != alone {
			t.Errorf("%s: leader %v, follower %v, alone %v", name, leader, follower, alone)
		}
	}
}
