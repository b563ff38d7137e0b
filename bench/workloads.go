package main

import (
	"fmt"
	"log"

	"github.com/inkling/inkling/app/state"
)

const (
	sigmoidSGD = "preset=plain&activation=sigmoid&loss=squared&optimizer=sgd"
	reluAdam   = "preset=plain&activation=relu&loss=cross-entropy&optimizer=adam&rate=0.001"
	mlp        = reluAdam + "&layers=128&batch=64"
	cnn        = reluAdam + "&layers=conv5x8,pool,conv5x16,pool&batch=64"
)

// workloads are the networks of peers/page/workloads.js.
var workloads = []struct{ name, recipe string }{
	{"online", sigmoidSGD + "&layers=100&rate=0.1&batch=1"},
	{"minibatch", sigmoidSGD + "&layers=30&rate=3&batch=10"},
	{"mlp", mlp},
	{"wide", reluAdam + "&layers=512,256&batch=128"},
	{"cnn", cnn},
	{"predict", mlp},
}

var shapes = []string{
	"preset=rashid", "preset=nielsen", "preset=quick&augment=none", "preset=quick&augment=affine",
	reluAdam + "&layers=7&batch=64", reluAdam + "&layers=33&batch=64", reluAdam + "&layers=1000&batch=64",
	reluAdam + "&layers=128&batch=1", reluAdam + "&layers=128&batch=3", reluAdam + "&layers=128&batch=500",
	reluAdam + "&layers=conv3x8,pool,conv3x16,pool&batch=64", reluAdam + "&layers=conv7x8,pool,conv7x16,pool&batch=64",
	reluAdam + "&layers=conv3x8,conv3x8,pool,conv3x16,pool&batch=64",
	"preset=plain&activation=tanh&optimizer=adam&rate=0.001&layers=128&batch=64",
}

// measurement is one library on one workload. Its JSON is a line of the peers' harness.
type measurement struct {
	Peer             string  `json:"peer"`
	Status           string  `json:"status"`
	Error            string  `json:"error"`
	SamplesPerSecond float64 `json:"samplesPerSecond"`
	MedianMicros     float64 `json:"medianMicros"` // of predict
	Accuracy         float64 `json:"accuracy"`
	SamplesSeen      int     `json:"samplesSeen"`
}

func (m measurement) perSecond() float64 {
	if m.MedianMicros > 0 {
		return 1e6 / m.MedianMicros
	}
	return m.SamplesPerSecond
}

// String gives two cells: speed and accuracy.
func (m measurement) String() string {
	speed := state.Count(int(m.SamplesPerSecond)) + "/s"
	if m.MedianMicros > 0 {
		speed = fmt.Sprintf("%.1f µs", m.MedianMicros)
	}
	return fmt.Sprintf("%s\t%s after %s", speed, state.Percent(m.Accuracy, 1), state.Count(m.SamplesSeen))
}

// compare prints Inkling beside the fastest peer for the chosen workloads, and returns those peers.
func (b *bench) compare(chosen func(string) bool) map[string]measurement {
	fastest := map[string]measurement{}
	var rows []string
	for _, workload := range workloads {
		if !chosen(workload.name) {
			continue
		}
		measure := b.train
		if workload.name == "predict" {
			measure = b.predict
		}
		ours := measure(workload.recipe)
		log.Printf("%s, Inkling: %v", workload.name, ours)
		row := fmt.Sprintf("%s\t%v", workload.name, ours)
		if b.Peers {
			peer := b.fastestPeer(workload.name)
			fastest[workload.name] = peer
			row += fmt.Sprintf("\t%s\t%v\t%.1fx", peer.Peer, peer, ours.perSecond()/peer.perSecond())
		}
		rows = append(rows, row)
	}
	header := "Workload\tInkling\tAccuracy"
	if b.Peers {
		header += "\tFastest peer\tSpeed\tAccuracy\tRatio"
	}
	table(header, rows)
	return fastest
}

func (b *bench) timeRecipes() {
	var rows []string
	for _, fragment := range b.Recipe {
		ours := b.train(fragment)
		log.Printf("%s: %v", fragment, ours)
		rows = append(rows, fmt.Sprintf("%v\t%s", ours, fragment))
	}
	table("Speed\tAccuracy\tRecipe", rows)
}
