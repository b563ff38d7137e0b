package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"time"
)

// environment is what commands need from outside, so that tests can run them
// without a terminal or a built bundle.
type environment struct {
	out      io.Writer // results
	progress io.Writer
	slice    time.Duration // how long training runs between looks at the terminal and Ctrl-C
	site     func() (fs.FS, error)
	starter  func() []byte
	mnist    func() (train, test []byte, err error)
}

// note tells the user something that is not a result.
func (e *environment) note(format string, values ...any) {
	_, _ = fmt.Fprintf(e.progress, format+"\n", values...) // not worth failing a run for
}

type outputFlags struct {
	JSON bool `name:"json" help:"Print one JSON object a line."`
}

// report prints a result on one line, as JSON or in words.
func (f outputFlags) report(env *environment, result fmt.Stringer) error {
	if f.JSON {
		return json.NewEncoder(env.out).Encode(result)
	}
	_, err := fmt.Fprintln(env.out, result)
	return err
}
