package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/inkling/inkling/nn/dataset"
)

// role says which part of MNIST, or of a file that holds two, is wanted.
type role int

const (
	forTraining role = iota
	forTesting
)

// readingFlags corrects how data files are read.
type readingFlags struct {
	Labels   string       `placeholder:"FILE" help:"The labels, if they are in a file of their own that is not found by name."`
	Settings settingFlags `embed:""`

	prefix string              // of the flags' names
	shared dataset.Corrections // those that hold unless a flag here says otherwise
	visit  func(dataset.Drawn) // sees the drawings of a stroke file; may be nil
}

func newReadingFlags() readingFlags { return readingFlags{Settings: newSettingFlags("")} }

// settingFlags has a flag for every setting of the readers.
type settingFlags struct{ kong.Plugins }

func newSettingFlags(prefix string) settingFlags {
	var flags []tableFlag
	for _, setting := range dataset.Settings {
		help := setting.Help
		if setting.Choices != nil {
			help += " Takes " + strings.Join(setting.Choices, ", ") + "."
		}
		flags = append(flags, tableFlag{prefix + setting.Name, help, "Reading files (worked out unless given)", prefix != ""})
	}
	return settingFlags{kong.Plugins{newFlagStruct(flags)}}
}

func (f readingFlags) corrections() dataset.Corrections {
	corrections := dataset.Corrections{}
	maps.Copy(corrections, f.shared)
	for flag, value := range givenFlags(f.Settings.Plugins[0]) {
		corrections[strings.TrimPrefix(flag, f.prefix)] = value
	}
	return corrections
}

// open reads files and folders that together make one data set, and passes on what the reader has to say.
func (f readingFlags) open(env *environment, paths []string) (*dataset.Contents, error) {
	if f.Labels != "" {
		paths = append(slices.Clone(paths), f.Labels)
	}
	files, err := filesAt(paths)
	if err != nil {
		return nil, err
	}
	contents, err := dataset.Open(files, dataset.Options{Corrections: f.corrections(), Visit: f.visit, Inflate: inflate})
	if err != nil {
		return nil, f.withAdvice(err)
	}
	for _, note := range contents.Notes {
		env.note("%s", note)
	}
	return contents, nil
}

// withAdvice names the flag that settles an ambiguous file.
func (f readingFlags) withAdvice(err error) error {
	if problem, ok := errors.AsType[*dataset.FileError](err); ok && problem.Setting != "" {
		return fmt.Errorf("%w; settle it with %s", err, strings.TrimSpace("--"+f.prefix+problem.Setting+" "+strings.Join(problem.Choices, "|")))
	}
	return err
}

// filesAt lists a file once, even if it is named and also found beside another.
func filesAt(paths []string) (files []dataset.File, err error) {
	for _, path := range paths {
		found, err := dataset.FilesAt(path)
		if err != nil {
			return nil, err
		}
		if len(found) == 1 && slices.ContainsFunc(files, func(f dataset.File) bool { return f.Name == found[0].Name && f.Size == found[0].Size }) {
			continue
		}
		files = append(files, found...)
	}
	return files, nil
}

// load reads one file or folder, or the built-in set. If a file has a test part, that is its Set for testing.
func (f readingFlags) load(env *environment, path string, use role) (*dataset.Contents, error) {
	if path == builtIn {
		set, err := loadMNIST(env, use)
		return &dataset.Contents{Set: set, Format: "built in"}, err
	}
	contents, err := f.open(env, []string{path})
	if err == nil && use == forTesting && contents.Test != nil {
		contents.Set, contents.Test = contents.Test, nil
	}
	return contents, err
}

// check refuses flags that would have no effect on these paths, or an unclear one.
func (f readingFlags) check(paths []string) error {
	files := len(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == builtIn }))
	if f.Labels != "" && files != 1 {
		return fmt.Errorf("--%slabels needs exactly one file of pictures", f.prefix)
	}
	if given := slices.Sorted(maps.Keys(givenFlags(f.Settings.Plugins[0]))); files == 0 && len(given) > 0 {
		return fmt.Errorf("--%s corrects how a file is read, and none is given", given[0])
	}
	return nil
}

// explain says how a file was understood, as nothing is guessed in silence.
func (e *environment) explain(contents *dataset.Contents) {
	var words []string
	for _, finding := range contents.Findings {
		words = append(words, finding.Words)
	}
	if words != nil {
		e.note("%s: %s.", contents.Set.Name, strings.Join(words, ", "))
	}
}
