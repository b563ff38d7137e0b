package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/inkling/inkling/nn"
)

// release is set by the linker, to the tag or commit that the Makefile finds.
var release string

// version is the release, or else the one that Go recorded. A source tree without git is "devel".
func version() string {
	var recorded string
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = strings.Trim(info.Main.Version, "()")
	}
	return fmt.Sprintf("inkling %s (%s kernels)", cmp.Or(release, recorded, "devel"), nn.KernelPath())
}
