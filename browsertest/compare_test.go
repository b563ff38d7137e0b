//go:build browser

package browsertest

import (
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/recipe"
)

func TestCompareShowsRunsMadeInTheTab(t *testing.T) {
	tab, url, pace := visitPaced(t)
	tab.Open(url + "#preset=plain")
	tab.WaitState("ready")
	fingerprint := train(tab)
	openView(tab, "compare", "compare-start")
	wantText(t, tab, "contender-plain", "Test accuracy", "kB")
	wantText(t, tab, "contender-rashid", "Not trained yet")
	for _, preset := range recipe.Presets() {
		wanted, id := preset.Name == "rashid" || preset.Name == "svm", "pick-"+preset.Name
		if is(tab, id, `ariaChecked === "true"`) != wanted {
			tab.Click(id)
		}
	}
	pace.hold()
	tab.Click("compare-start")
	pace.finishOne()
	pace.next()
	waitFor(tab, "contender-svm", `dataset.state === "training"`)
	tab.Click("compare-cancel")
	pace.free()
	waitFor(tab, "compare-status", `dataset.state === "stopped"`)
	wantText(t, tab, "contender-rashid", "Test accuracy", "%")
	wantText(t, tab, "contender-svm", "Not trained yet")
	wantText(t, tab, "compare-plot", "rashid", "plain")
	if table := savedBy(tab, "compare-csv"); strings.Count(table, "\n") != 3 || !strings.Contains(table, fingerprint) {
		t.Errorf("the saved table is %s", table)
	}
}
