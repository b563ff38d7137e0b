package main

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"log"
	"strconv"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/internal/browser"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

//go:embed probe.js
var probe string

const warmUpSeconds = 1

// open shows a recipe in a new browser, so that no heap or compiled code carries over, and waits until it is idle.
func (b *bench) open(r recipe.Recipe) *browser.Tab {
	tab := browser.Start(log.Fatal)
	tab.Inject(probe)
	tab.Open(b.url + "#" + r.String())
	tab.WaitState("ready")
	tab.WaitStored()
	return tab
}

// parse returns the recipe of a fragment, with one key replaced.
func parse(fragment, key, value string) recipe.Recipe {
	r, err := recipe.Parse(fragment)
	check(err)
	r, err = r.With(key, value)
	check(err)
	return r
}

// endless returns a recipe that outlasts any measurement.
func endless(fragment string) recipe.Recipe { return parse(fragment, "epochs", "1000") }

// train presses Train in the real page, and counts the samples that the worker reports against the page's clock.
func (b *bench) train(fragment string) measurement {
	tab := b.open(endless(fragment))
	defer tab.Close()
	tab.Click("train")
	speed := b.speed(tab)
	m := b.stop(tab)
	m.SamplesPerSecond = speed
	return m
}

func (b *bench) speed(tab *browser.Tab) float64 {
	speed := browser.Eval[float64](tab, "probe.samplesPerSecond(%d, %g)", warmUpSeconds, b.Seconds)
	if speed <= 0 {
		tab.Close()
		log.Fatal("The worker reported no samples.")
	}
	return speed
}

// stop ends the run, and scores the weights that it reached.
func (b *bench) stop(tab *browser.Tab) measurement {
	tab.Click("stop")
	tab.WaitState("ready")
	return b.score(tab)
}

func (b *bench) score(tab *browser.Tab) measurement {
	file, err := base64.StdEncoding.DecodeString(browser.Eval[string](tab, "probe.model.toBase64()"))
	check(err)
	model, err := modelfile.Read(bytes.NewReader(file))
	check(err)
	return measurement{Accuracy: model.Evaluate(b.test).Accuracy(), SamplesSeen: browser.Eval[int](tab, "probe.samples")}
}

// predict trains for an epoch, and times the page's own copy of the model on 1,000 different images.
func (b *bench) predict(fragment string) measurement {
	tab := b.open(parse(fragment, "epochs", "1"))
	defer tab.Close()
	tab.Train()
	m := b.score(tab)
	m.MedianMicros = browser.Eval[float64](tab, "probe.predictMicros(Uint8Array.fromBase64(%q), %d, %g)",
		base64.StdEncoding.EncodeToString(b.test.Pixels), warmUpSeconds, b.Seconds)
	return m
}

// clickToResult times a first run in a new browser, from the click until the page shows the test accuracy.
func (b *bench) clickToResult(fastest map[string]measurement) {
	header := "Seed\tClick to result\tTest accuracy"
	peer, known := fastest["cnn"]
	if b.Peers && !known {
		peer = b.fastestPeer("cnn")
	}
	const epochSamples = 60_000
	peerEpoch := epochSamples / peer.SamplesPerSecond
	if b.Peers {
		header += fmt.Sprintf("\tOf one cnn epoch of %s (%.1f s)", peer.Peer, peerEpoch)
	}
	var rows []string
	for _, seed := range b.Seeds {
		tab := b.open(parse(b.Quick, "seed", strconv.Itoa(seed)))
		tab.Train()
		seconds := browser.Eval[float64](tab, "probe.shown.done - probe.clicked.train") / 1000
		accuracy, err := strconv.ParseFloat(tab.Data("status", "accuracy"), 64)
		tab.Close()
		check(err)
		row := fmt.Sprintf("%d\t%.2f s\t%s", seed, seconds, state.Percent(accuracy, 2))
		if b.Peers {
			row += fmt.Sprintf("\t%.2f", seconds/peerEpoch)
		}
		log.Print("quick, seed ", row)
		rows = append(rows, row)
	}
	table(header, rows)
}
