package state

import "testing"

func TestSuggestedRatesFollowThePresetUntilTheyAreTypedOver(t *testing.T) {
	p := building("preset=rashid")
	p.PickPreset("nielsen")
	if p.Lab.Values != "0.3, 3, 30" {
		t.Errorf("round a rate of 3, it suggests %q", p.Lab.Values)
	}
	p.Lab.Values = "1, 2"
	p.PickPreset("quick")
	if p.Lab.Values != "1, 2" {
		t.Errorf("typed values became %q", p.Lab.Values)
	}
}
