package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/inkling/inkling/nn/recipe"
)

// recipeFlags has a flag for every recipe key. Kong reads flags from struct
// fields, so the struct is made at run time from the table of keys.
type recipeFlags struct{ kong.Plugins }

func newRecipeFlags() recipeFlags {
	var fields []reflect.StructField
	for i, key := range recipe.Keys() {
		help := fmt.Sprintf("%s Takes %s.", key.Help, strings.TrimSuffix(key.Accepts, "."))
		tag := fmt.Sprintf(`name:%q help:%q placeholder:"VALUE" group:%q`, key.Name, help, "Recipe: "+key.Group)
		fields = append(fields, reflect.StructField{
			Name: fmt.Sprint("Key", i),
			Type: reflect.TypeFor[*string](),
			Tag:  reflect.StructTag(tag),
		})
	}
	return recipeFlags{kong.Plugins{reflect.New(reflect.StructOf(fields)).Interface()}}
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

// values holds the flags that were given.
func (f recipeFlags) values() map[string]string {
	flags := reflect.ValueOf(f.Plugins[0]).Elem()
	values := map[string]string{}
	for i, key := range recipe.Keys() {
		if flag := flags.Field(i); !flag.IsNil() {
			values[key.Name] = flag.Elem().String()
		}
	}
	return values
}
