package mnist

import (
	"testing"

	"github.com/inkling/inkling/nn/dataset"
	"github.com/inkling/inkling/nn/ink"
	"github.com/inkling/inkling/nn/recipe"
)

// Prepare takes some facts about the built-in sets as known. Here they are worked out.
func TestWhatIsKnownOfMNISTIsTrue(t *testing.T) {
	train, test, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	known, err := recipe.Prepare(train, test)
	if err != nil {
		t.Fatal(err)
	}
	if _, repeated := test.Without(train.All()); known.Checksum != train.Checksum() || repeated != 0 || train.Grouped() || train.Frame() != (ink.Frame{}) {
		t.Errorf("checksum %s, %d repeated, grouped: %v, frame %+v", train.Checksum(), repeated, train.Grouped(), train.Frame())
	}
	both, err := dataset.Join(test, train)
	if err != nil {
		t.Fatal(err)
	}
	if !train.IsMNIST() || !both.IsMNIST() || !test.All().Shuffled(1).Copy("").IsMNIST() || both.All().Draw(10_000, 1).Copy("").IsMNIST() {
		t.Error("MNIST is not told from other sets")
	}
}
