package main

import (
	"bytes"
	"context"
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inkling/inkling/internal/manual"
	"github.com/inkling/inkling/internal/server"
)

var invocation = regexp.MustCompile(`^\s*(?:\./|bin/)?inkling (.*)`)

// A page's commands run in order, in a folder of its own that has the files they name.
func TestTheManualsCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	for _, page := range manual.Pages(t, "../..") {
		commands := slices.DeleteFunc(page.Commands(), func(line string) bool { return !invocation.MatchString(line) })
		if len(commands) == 0 {
			continue
		}
		t.Run(filepath.Base(page.Path), func(t *testing.T) {
			env := inFolderOfAReader(t)
			for _, command := range commands {
				if printed, err := runBriefly(t, *env, shellWords(t, invocation.FindStringSubmatch(command)[1])); err != nil {
					t.Errorf("%s\nprinted %q and ended with %v", command, printed, err)
				}
			}
		})
	}
}

// shellWords has a real shell deal with quotes, patterns, comments and redirection.
func shellWords(t *testing.T, arguments string) []string {
	t.Helper()
	words, err := exec.Command("sh", "-c", `exec 3>&1; words() { printf '%s\n' "$@" >&3; }; words `+arguments).Output()
	if err != nil {
		t.Fatalf("%s: %v", arguments, err)
	}
	return strings.Split(strings.TrimSuffix(string(words), "\n"), "\n")
}

// runBriefly shortens training, and stops a server once it has started, on a free port of this computer.
func runBriefly(t *testing.T, env environment, arguments []string) (printed string, err error) {
	t.Helper()
	if arguments[0] == "train" || arguments[0] == "sweep" {
		arguments = slices.Insert(arguments, 1, "--samples=20", "--epochs=1") // the command's own flags win
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var out bytes.Buffer
	env.out = &out
	env.listen = func(ctx context.Context, address string) (net.Listener, error) {
		defer stop()
		if _, _, err := net.SplitHostPort(address); err != nil {
			return nil, err
		}
		return server.Listen(ctx, "127.0.0.1:0")
	}
	err = run(ctx, &env, arguments)
	return out.String(), err
}
