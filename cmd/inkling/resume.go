package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/inkling/inkling/internal/atomicfile"
	"github.com/inkling/inkling/nn/modelfile"
	"github.com/inkling/inkling/nn/recipe"
)

const checkpointSuffix = ".checkpoint"

// resumeFlag is --resume, with or without a file.
type resumeFlag struct {
	given bool
	path  string
}

// IsBool implements kong.BoolMapperValue, so that the value may be left out.
func (*resumeFlag) IsBool() bool { return true }

// Decode implements kong.MapperValue.
func (f *resumeFlag) Decode(ctx *kong.DecodeContext) error {
	if f.given = true; ctx.Scan.Peek().IsValue() {
		f.path = ctx.Scan.Pop().String()
	}
	return nil
}

// checkpointStem begins the names of this command's checkpoints.
func (c *trainCommand) checkpointStem() string {
	if c.Out == nil {
		return "inkling"
	}
	return *c.Out
}

// newCheckpointPath is that of no file, as one that is there holds another run.
func (c *trainCommand) newCheckpointPath() string {
	path := c.checkpointStem() + checkpointSuffix
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s%s%d", c.checkpointStem(), checkpointSuffix, n)
	}
}

// latestCheckpointPath is the one that a bare --resume means.
func (c *trainCommand) latestCheckpointPath() (string, error) {
	folder, name := filepath.Split(c.checkpointStem() + checkpointSuffix)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // then there is none
	var path string
	var latest time.Time
	for _, entry := range entries {
		number, named := strings.CutPrefix(entry.Name(), name)
		if info, err := entry.Info(); err == nil && named && strings.Trim(number, "0123456789") == "" && !info.ModTime().Before(latest) {
			path, latest = folder+entry.Name(), info.ModTime()
		}
	}
	if path == "" {
		return "", fmt.Errorf("there is no %s%s to resume; name a checkpoint with --resume FILE", folder, name)
	}
	return path, nil
}

// openCheckpoint reads the one that --resume names, and holds any recipe flags to its recipe.
func (c *trainCommand) openCheckpoint() (checkpoint *recipe.Checkpoint, err error) {
	if c.Resume.path == "" {
		if c.Resume.path, err = c.latestCheckpointPath(); err != nil {
			return nil, err
		}
	}
	file, err := os.Open(c.Resume.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if checkpoint, err = modelfile.ReadCheckpoint(file); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Resume.path, err)
	}
	asked, err := c.recipe()
	for _, key := range c.given() {
		if had := checkpoint.Recipe.Get(key); err == nil && asked.Get(key) != had {
			err = fmt.Errorf("%s has %s=%s, and a resumed run cannot change that", c.Resume.path, key, had)
		}
	}
	return checkpoint, err
}

// suspend saves an interrupted run, and returns the error that says how to go on.
func (c *trainCommand) suspend(training *recipe.Run) error {
	path := c.Resume.path
	if path == "" {
		path = c.newCheckpointPath()
	}
	var content bytes.Buffer
	checkpoint, err := training.Checkpoint()
	if err == nil {
		err = modelfile.WriteCheckpoint(&content, checkpoint)
	}
	if err == nil {
		err = atomicfile.Write(path, content.Bytes())
	}
	if err != nil {
		return fmt.Errorf("training was interrupted, and could not be saved: %w", err)
	}
	return errors.New("training was interrupted and saved to " + path + "; to go on, repeat the command with --resume")
}

// dropCheckpoint removes that of a finished run, unless a model was once asked for and has not been saved.
func (c *trainCommand) dropCheckpoint(env *environment) {
	switch {
	case !c.Resume.given:
	case c.Out == nil && !strings.HasPrefix(c.Resume.path, c.checkpointStem()+checkpointSuffix):
		env.note("Without --out no model is saved, so %s is kept.", c.Resume.path)
	default:
		_ = os.Remove(c.Resume.path) // one that stays only repeats the end of the run
	}
}
