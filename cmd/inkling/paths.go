package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/inkling/inkling/internal/atomicfile"
)

// checkOutput finds before the work what would otherwise lose it, or one of the user's files, afterwards.
func checkOutput(flag string, path *string, inputs ...string) error {
	switch {
	case path == nil:
		return nil
	case *path == "":
		return fmt.Errorf("%s needs a file name", flag)
	case slices.ContainsFunc(inputs, func(input string) bool { return input != builtIn && sameFile(input, *path) }):
		return fmt.Errorf("%s would overwrite the data in %s", flag, *path)
	}
	return atomicfile.Check(*path)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// expanded replaces patterns such as *.png with their files, which Windows' shells leave to the program.
func expanded(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // a malformed pattern is a plain name
		if _, err := os.Stat(pattern); err == nil || matches == nil {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}
