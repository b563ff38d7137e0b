package dataset

import (
	"reflect"
	"slices"
	"testing"
)

// penLike is digitLike with most of its ink at full strength, as a pen leaves it.
func penLike(samples int) *Set {
	set := digitLike(samples)
	for i, pixel := range set.Pixels {
		set.Pixels[i] = byte(min(2*int(pixel), 255-int(pixel)%3))
	}
	return set
}

// shoeLike makes wide, grey things that span the frame.
func shoeLike(samples int) *Set {
	set := digitLike(samples)
	set.Classes, set.Labels = []string{"7"}, make([]byte, samples)
	for i := range set.Pixels {
		if set.Pixels[i] = 0; i%784/28 >= 12 && i%784/28 < 19 {
			set.Pixels[i] = byte(100 + i%156)
		}
	}
	return set
}

func TestOnlyStrongEvidenceTurnsPictures(t *testing.T) {
	for _, c := range []struct {
		name             string
		set              *Set
		stored, expected bool // transposed
	}{
		{"digits.csv", penLike(40), false, false},
		{"digits.csv", penLike(40), true, true},
		{"ten grey classes.csv", digitLike(40), true, true},
		{"few.csv", penLike(10), true, false},
		{"emnist-letters.csv", penLike(10), true, true},
		{"emnist-upright.csv", penLike(40), false, false},
		{"shoes.csv", shoeLike(40), false, false},
	} {
		text := form{spelling: "whole", label: "first", separator: ",", ending: "\n", transposed: c.stored}.write(c.set)
		contents := mustOpen(t, nil, fileOf(c.name, text))
		found := correctionsOf(contents.Findings)
		if found["transposed"] != yesIf(c.expected) || found["inverted"] != "no" || slices.Equal(contents.Set.Pixels, c.set.Pixels) != (c.stored == c.expected) {
			t.Errorf("%s, stored transposed %t: %v", c.name, c.stored, found)
		}
	}
}

func TestCorrectionsTurnAnyPicture(t *testing.T) {
	got := mustOpen(t, Corrections{"size": "2x3", "transposed": "Yes", "inverted": "yes"}, fileOf("f", "label,a,b,c,d,e,f\n7,0,1,2,3,4,255"))
	want := &Set{Name: "f", Height: 3, Width: 2, Classes: []string{"7"}, Labels: []byte{0}, Pixels: []byte{255, 252, 254, 251, 253, 0}}
	if !reflect.DeepEqual(got.Set, want) {
		t.Errorf("got %+v", got.Set)
	}
}
