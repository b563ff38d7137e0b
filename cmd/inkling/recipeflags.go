package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/inkling/inkling/nn/recipe"
)

// recipeFlags has a flag for every recipe key.
type recipeFlags struct{ kong.Plugins }

func newRecipeFlags() recipeFlags {
	var flags []tableFlag
	for _, key := range recipe.Keys() {
		help := fmt.Sprintf("%s Takes %s.", key.Help, strings.TrimSuffix(key.Accepts, "."))
		flags = append(flags, tableFlag{name: key.Name, help: help, group: "Recipe: " + key.Group})
	}
	return recipeFlags{kong.Plugins{newFlagStruct(flags)}}
}

// lowerC accepts --C, as textbooks write it, for --c. Kong would make an alias of one letter a short flag.
func lowerC(arguments []string) []string {
	arguments = slices.Clone(arguments)
	for i, argument := range arguments {
		if argument == "--C" || strings.HasPrefix(argument, "--C=") {
			arguments[i] = strings.ToLower(argument)
		}
	}
	return arguments
}

func (f recipeFlags) recipe() (recipe.Recipe, error) { return recipe.FromValues(f.values()) }

// given names the keys that have a flag.
func (f recipeFlags) given() []string { return slices.Sorted(maps.Keys(f.values())) }

// noteAdaptation says how a recipe is changed to suit the data, if it is.
func (f recipeFlags) noteAdaptation(env *environment, r recipe.Recipe, data recipe.Data, alsoGiven ...string) {
	if note := r.NoteFor(data.Shape(), append(f.given(), alsoGiven...)...); note != "" {
		env.note("%s", note)
	}
}

// values holds the flags that were given.
func (f recipeFlags) values() map[string]string { return givenFlags(f.Plugins[0]) }
