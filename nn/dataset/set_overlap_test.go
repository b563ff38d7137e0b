package dataset

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/inkling/inkling/internal/seeded"
)

func TestWithoutLeavesOutExactlyTheKnownPictures(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		dots := func(name string) *Set {
			pixels := rapid.SliceOf(rapid.ByteMax(20)).Draw(t, name)
			return &Set{Height: 1, Width: 1, Pixels: pixels, Labels: make([]byte, len(pixels))}
		}
		test, known := dots("test"), dots("known")
		want := slices.DeleteFunc(slices.Clone(test.Pixels), func(dot byte) bool { return slices.Contains(known.Pixels, dot) })
		if fresh, repeated := test.Without(known.All()); !slices.Equal(fresh.Pixels, want) || repeated != test.Len()-len(want) {
			t.Fatalf("%v are left and %d repeated, want %v", fresh.Pixels, repeated, want)
		}
	})
}
