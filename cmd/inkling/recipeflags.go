package main

import (
	"fmt"
	"reflect"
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
		fields = append(fields, reflect.StructField{
			Name: fmt.Sprint("Key", i),
			Type: reflect.TypeFor[*string](),
			Tag:  reflect.StructTag(fmt.Sprintf(`name:%q help:%q placeholder:"VALUE" group:%q`, key.Name, help, "Recipe: "+key.Group)),
		})
	}
	return recipeFlags{kong.Plugins{reflect.New(reflect.StructOf(fields)).Interface()}}
}

func (f recipeFlags) recipe() (recipe.Recipe, error) {
	flags := reflect.ValueOf(f.Plugins[0]).Elem()
	values := map[string]string{}
	for i, key := range recipe.Keys() {
		if flag := flags.Field(i); !flag.IsNil() {
			values[key.Name] = flag.Elem().String()
		}
	}
	return recipe.FromValues(values)
}
