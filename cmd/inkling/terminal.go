package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
)

// steering matches what a terminal would obey and not show: control characters, and those that reorder text.
// Names of files and classes come from users' files, so all output passes through one of the functions below.
var steering = regexp.MustCompile(`[\p{Cc}\x{202A}-\x{202E}\x{2066}-\x{2069}]`)

// printable makes text safe to print as part of one line.
func printable(text string) string {
	return steering.ReplaceAllString(strings.ToValidUTF8(text, "\uFFFD"), "\uFFFD")
}

// printableLines is printable, but keeps the line ends.
func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = printable(lines[i])
	}
	return strings.Join(lines, "\n")
}

// printJSON prints a value on one line. It loses nothing, as it escapes what printable would replace.
func printJSON(w io.Writer, value any) error {
	line, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, steering.ReplaceAllStringFunc(string(line), func(found string) string {
		return fmt.Sprintf(`\u%04x`, []rune(found)[0])
	}))
	return err
}

// catchInterrupt has Ctrl-C end the context and not the program, for work that has something to save or to say.
// Before it, and at a second Ctrl-C, the program ends at once.
func catchInterrupt(parent context.Context) (ctx context.Context, release func()) {
	ctx, release = signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, release)
	return ctx, release
}
