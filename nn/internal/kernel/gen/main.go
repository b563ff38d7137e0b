// Command gen writes the AVX2 copy of the kernels: the lanes_*.go files, with
// every name that depends on the lane type given the suffix AVX2.
package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const target = "generated_amd64.go"

func main() {
	source, err := generate(".")
	if err == nil {
		err = os.WriteFile(target, source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate(dir string) ([]byte, error) {
	names, err := filepath.Glob(filepath.Join(dir, "lanes_*.go"))
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	var files []*ast.File
	laneNames := map[string]bool{}
	for _, name := range append(names, filepath.Join(dir, "vec_scalar.go")) {
		file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
		addDeclaredNames(laneNames, file)
	}

	var body bytes.Buffer
	imports := map[string]bool{}
	for _, file := range files[:len(names)] {
		for _, spec := range file.Imports {
			imports[spec.Path.Value] = true
		}
		for _, decl := range file.Decls {
			if general, ok := decl.(*ast.GenDecl); ok && general.Tok == token.IMPORT {
				continue
			}
			rename(decl, laneNames)
			if err := format.Node(&body, positions, decl); err != nil {
				return nil, err
			}
			body.WriteString("\n\n")
		}
	}
	return format.Source(fmt.Appendf(nil, `// Code generated from lanes_*.go by go generate. DO NOT EDIT.

//go:build go1.27 && goexperiment.simd

package kernel

import (%s)

%s`, strings.Join(slices.Sorted(maps.Keys(imports)), "\n"), &body))
}

func addDeclaredNames(names map[string]bool, file *ast.File) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil {
				names[node.Name.Name] = true
			}
			return false
		case *ast.TypeSpec:
			names[node.Name.Name] = true
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names[name.Name] = true
			}
		}
		return true
	})
}

// rename adds the suffix to the given names, but not to fields that are spelled like them.
func rename(root ast.Node, names map[string]bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			rename(node.Value, names)
			return false
		case *ast.SelectorExpr:
			rename(node.X, names)
			return false
		case *ast.Ident:
			if names[node.Name] {
				node.Name += "AVX2"
			}
		}
		return true
	})
}
