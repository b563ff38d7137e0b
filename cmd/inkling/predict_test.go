package main

import (
	"fmt"
	"testing"
)

func TestPredictPrintsAnObjectForEachPicture(t *testing.T) {
	inFolderWithData(t)
	expect(t, "train --data both.csv --out model "+smallRecipe, nil)
	lines := results(t, testEnvironment(nil), "predict --model model --data both.csv")
	if got, want := fmt.Sprint(len(lines), lines[0], lines[len(lines)-1]), "100 map[image_id:1 label:3] map[image_id:100 label:7]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	results(t, testEnvironment(nil), "predict --model model --data seven.csv --out guesses")
	if got := contentOf("guesses"); got != `{"image_id":1,"label":"7"}`+"\n" {
		t.Errorf("the file has %q", got)
	}
}
