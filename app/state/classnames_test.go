package state

import (
	"strings"
	"testing"
)

func TestAListInOneFieldNamesEveryClass(t *testing.T) {
	longest := strings.Repeat("é", LongestClassName)
	for typed, want := range map[string]string{
		"Coat, Bag, Ankle boot|1|2":         "Coat|Bag|Ankle boot",
		`0|['Coat', "Bag", 'Ankle boot']|2`: "Coat|Bag|Ankle boot",
		"Coat\tBag\tBoot|1|2":               "Coat|Bag|Boot",
		"Coat, long|1|2":                    "Coat, long|1|2",
		longest + "more||2":                 longest + "||2",
	} {
		if got := strings.Join(SpreadNames(strings.Split(typed, "|")), "|"); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
