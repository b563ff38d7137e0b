package docs

import (
	"os"
	"strings"
	"testing"

	"github.com/inkling/inkling/nn/recipe"
)

func TestRecipesHasARowForEveryKeyAndPreset(t *testing.T) {
	page, err := os.ReadFile("recipes.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, key := range recipe.Keys() {
		names = append(names, key.Name)
	}
	for _, preset := range recipe.Presets() {
		names = append(names, preset.Name)
	}
	for _, name := range names {
		if !strings.Contains(string(page), "\n| `"+name+"` |") {
			t.Errorf("recipes.md has no row for %s", name)
		}
	}
}
