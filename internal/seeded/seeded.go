// Package seeded runs property tests on the same cases every time. To try
// others, pass -rapid.seed=N to go test, or 0 for a random seed. It imports nothing else of Inkling.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Check is [rapid.Check] with that seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
