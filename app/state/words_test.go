package state

import "testing"

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Count(999), "999"}, {Count(1_002_030), "1,002,030"}, {Percent(0.9912, 2), "99.12%"},
		{Duration(3.14), "3.1 s"}, {Duration(59.7), "1 min 0 s"}, {Duration(7380), "2 h 3 min"},
		{sentence("it failed"), "It failed."}, {sentence("It failed."), "It failed."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
