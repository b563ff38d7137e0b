package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net"
	"time"
)

// environment is what commands need from outside, so that tests can run them
// without a terminal or a built bundle.
type environment struct {
	out            io.Writer // results
	progress       io.Writer
	slice          time.Duration // how long training runs between looks at the terminal and Ctrl-C
	catchInterrupt func(context.Context) (ctx context.Context, release func())
	listen         func(ctx context.Context, address string) (net.Listener, error)
	site           func() (fs.FS, error)
	starter        func() []byte
	mnist          func() (train, test []byte, err error)
	mnistSamples   map[role]int
}

// note tells the user something that is not a result.
func (e *environment) note(format string, values ...any) {
	_, _ = fmt.Fprintln(e.progress, printable(fmt.Sprintf(format, values...))) // not worth failing a run for
}

type outputFlags struct {
	JSON bool `name:"json" help:"Print one JSON object a line."`
}

// report prints a result, as JSON or in words.
func (f outputFlags) report(env *environment, result fmt.Stringer) error {
	if f.JSON {
		return printJSON(env.out, result)
	}
	_, err := fmt.Fprintln(env.out, printableLines(result.String()))
	return err
}
