package main

import (
	"fmt"
	"reflect"
)

// A tableFlag is a flag that comes from a table of the library, and not from a struct field.
type tableFlag struct {
	name, help, group string
	hidden            bool
}

// newFlagStruct returns a kong plugin. Kong reads flags from struct fields, so the struct is made at run time.
func newFlagStruct(flags []tableFlag) any {
	var fields []reflect.StructField
	for i, flag := range flags {
		tag := fmt.Sprintf(`name:%q help:%q placeholder:"VALUE" group:%q`, flag.name, flag.help, flag.group)
		if flag.hidden {
			tag += ` hidden:""`
		}
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("Flag", i), Type: reflect.TypeFor[*string](), Tag: reflect.StructTag(tag)})
	}
	return reflect.New(reflect.StructOf(fields)).Interface()
}

// givenFlags returns, by name, the values of those flags of such a struct that were given.
func givenFlags(plugin any) map[string]string {
	values := map[string]string{}
	for field, flag := range reflect.ValueOf(plugin).Elem().Fields() {
		if !flag.IsNil() {
			values[field.Tag.Get("name")] = flag.Elem().String()
		}
	}
	return values
}
