package main

import "testing"

func TestCompareTellsWrongFromMissedAndInvented(t *testing.T) {
	for got, want := range map[string]tally{
		"1234": {right: 4}, "1734": {right: 3, wrong: 1}, "134": {right: 3, missed: 1}, "12134": {right: 4, invented: 1}, "": {missed: 4},
	} {
		if counted := compare("1234", got); counted != want {
			t.Errorf("%q counts as %+v, want %+v", got, counted, want)
		}
	}
}
