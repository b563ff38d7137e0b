package dataset

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestAlign(t *testing.T) {
	aligned, err := cleanSet.Align(2, 2, []string{"10", "3", "7"})
	if err != nil || !slices.Equal(aligned.Labels, []byte{2, 0, 2}) {
		t.Errorf("got %+v, %v", aligned, err)
	}
	if _, err := cleanSet.Align(2, 2, []string{"7"}); err == nil || !strings.Contains(err.Error(), `class "10"`) {
		t.Errorf("unknown class: %v", err)
	}
	if _, err := cleanSet.Align(28, 28, cleanSet.Classes); err == nil || !strings.Contains(err.Error(), "2×2") {
		t.Errorf("other size: %v", err)
	}
}

func TestJoinMatchesClassesByName(t *testing.T) {
	other := &Set{Name: "g", Height: 2, Width: 2, Classes: []string{"a", "10", "2"}, Pixels: make([]byte, 12), Labels: []byte{0, 1, 2}}
	want := &Set{
		Name: "f + g", Height: 2, Width: 2, Classes: []string{"2", "7", "10", "a"},
		Pixels: slices.Concat(cleanSet.Pixels, other.Pixels), Labels: []byte{1, 2, 1, 3, 2, 0},
	}
	if got, err := Join(cleanSet, other); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := Join(cleanSet, digitLike(1)); err == nil {
		t.Error("joined images of two sizes")
	}
}

func TestSplitIsASeededFairPartition(t *testing.T) {
	set := &Set{Height: 1, Width: 1, Pixels: []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, Labels: make([]byte, 10)}
	var timesHeld [10]int
	for seed := range uint64(2000) {
		rest, held := set.Split(3, seed)
		_, again := set.Split(3, seed)
		kept, out := rest.Copy("").Pixels, held.Copy("").Pixels
		all := slices.Sorted(slices.Values(slices.Concat(kept, out)))
		if len(out) != 3 || !slices.Equal(all, set.Pixels) || !slices.IsSorted(kept) || !slices.Equal(out, again.Copy("").Pixels) {
			t.Fatalf("seed %d: %v and %v", seed, kept, out)
		}
		for _, sample := range out {
			timesHeld[sample]++
		}
	}
	if slices.Min(timesHeld[:]) < 520 || slices.Max(timesHeld[:]) > 680 {
		t.Errorf("each sample should be held out about 600 times: %v", timesHeld)
	}
}

func TestRenamedNeedsANameForEachClass(t *testing.T) {
	set := &Set{Height: 1, Width: 1, Classes: []string{"a", "b"}, Pixels: []byte{0, 9}, Labels: []byte{0, 1}}
	for _, names := range [][]string{nil, {"x"}, {"x", "y", "z"}} {
		if _, err := set.Renamed(names); err == nil {
			t.Errorf("%q was accepted for two classes", names)
		}
	}
}
