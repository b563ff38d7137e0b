package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/inkling/inkling/app/state"
	"github.com/inkling/inkling/nn/recipe"
)

// svcResult is what native.py reports of scikit-learn's classifier.
type svcResult struct {
	Peer         string
	Fit, Predict float64 // seconds
	Labels       []int   // for the test set
}

func (b *bench) scikitLearn(r recipe.Recipe, samples int) (result svcResult) {
	b.python(&result, "svc", r.Get("c"), r.Get("gamma"), strconv.Itoa(samples))
	return result
}

func (b *bench) compareSVM() {
	var rows figures
	tuned, oldDefaults := parse("preset=svm", "seed", "1"), parse("preset=svm&c=1", "gamma", fmt.Sprint(1.0/784))
	b.svmAgreement(&rows, tuned)
	b.svmAgreement(&rows, oldDefaults)

	tab := b.open(tuned)
	tab.Train()
	fit, predict := number(tab, "probe.shown.scoring - probe.clicked.train")/1000, number(tab, "probe.shown.done - probe.shown.scoring")/1000
	private, _ := tabMegabytes(tab)
	rows.add("Test accuracy in the tab", "%s", tab.Data("status", "accuracy"))
	rows.add("Tab memory afterwards", "%.0f MB private", private)
	tab.Close()
	rows.add("In the tab", "%.1f s to fit, %.1f s to predict", fit, predict)
	if b.Peers {
		peer := b.scikitLearn(tuned, b.mnist.Train.Len())
		rows.add(peer.Peer, "%.1f s to fit (%.1fx), %.1f s to predict (%.1fx)", peer.Fit, peer.Fit/fit, peer.Predict, peer.Predict/predict)
	}
	table("svm\tMeasured", rows)
}

// svmAgreement fits both on the first samples of MNIST, natively, and counts equal test predictions.
func (b *bench) svmAgreement(rows *figures, r recipe.Recipe) {
	const samples = 5000
	few, test := *b.mnist.Train, b.mnist.Test
	few.Labels, few.Pixels = few.Labels[:samples], few.Pixels[:samples*few.Height*few.Width]
	model, _, err := recipe.Train(r, recipe.Data{Train: &few})
	check(err)
	theirs, equal := b.scikitLearn(r, samples).Labels, 0
	model.PredictRange(test, 0, test.Len(), func(i int, shares []float32) {
		if shares[theirs[i]] == slices.Max(shares) {
			equal++
		}
	})
	rows.add(fmt.Sprintf("Predictions equal on %d samples, c=%v, gamma=%.4g", samples, r.C, r.Gamma), "%s", state.Percent(float64(equal)/float64(test.Len()), 2))
}
