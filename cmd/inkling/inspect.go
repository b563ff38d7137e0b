package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/inkling/inkling/nn/dataset"
)

type inspectCommand struct {
	Files []string `arg:"" name:"file" help:"Data files or folders; mnist is the built-in set."`
	Show  int      `default:"4" placeholder:"N" help:"How many samples to draw, in text."`
	outputFlags
	readingFlags
}

type inspectResult struct {
	File        string            `json:"file"`
	Format      string            `json:"format"`
	Settings    map[string]string `json:"settings"` // by flag
	*partResult                   // the samples, or the training part of them
	Test        *partResult       `json:"test,omitempty"`

	findings []dataset.Finding
	picture  string
}

type partResult struct {
	Samples     int      `json:"samples"`
	Height      int      `json:"height"`
	Width       int      `json:"width"`
	Labelled    bool     `json:"labelled"`
	Classes     []string `json:"classes"`
	LabelCounts []int    `json:"label_counts"`
	Grouped     bool     `json:"grouped_by_label"`
	Checksum    string   `json:"checksum"`
}

func newPartResult(set *dataset.Set) *partResult {
	if set == nil {
		return nil
	}
	return &partResult{
		Samples: set.Len(), Height: set.Height, Width: set.Width, Labelled: set.Labelled(),
		Classes: append([]string{}, set.Classes...), LabelCounts: append([]int{}, set.Counts()...),
		Grouped: set.Labelled() && set.Grouped(), Checksum: set.Checksum(),
	}
}

func (p *partResult) String() string {
	counts := make([]string, len(p.Classes))
	for i, class := range p.Classes {
		counts[i] = fmt.Sprintf("%s: %d", printable(class), p.LabelCounts[i])
	}
	text := fmt.Sprintf("%d samples of %d×%d, checksum %s\n  %s", p.Samples, p.Height, p.Width, p.Checksum, cmp.Or(strings.Join(counts, ", "), "no labels"))
	if p.Grouped {
		text += "\n  grouped by label, so training shuffles them"
	}
	return text
}

func (r inspectResult) String() string {
	text := fmt.Sprintf("%s (%s): %s", r.File, r.Format, r.partResult)
	if r.Test != nil {
		text += fmt.Sprintf("\nIts test part: %s", r.Test)
	}
	for _, finding := range r.findings {
		text += fmt.Sprintf("\n  %-44s --%s %s", printable(finding.Words), finding.Setting, printable(finding.Value))
	}
	return text + r.picture
}

func (c *inspectCommand) Run(env *environment) error {
	if err := c.check(c.Files); err != nil {
		return err
	}
	results, err := c.eachAlone(env)
	if err != nil && len(c.Files) > 1 { // they may belong together, as pictures and labels do
		if contents, togetherErr := c.open(env, c.Files); togetherErr == nil {
			results, err = []inspectResult{c.describe(strings.Join(c.Files, " + "), contents)}, nil
		}
	}
	for _, result := range results {
		if err := c.report(env, result); err != nil {
			return err
		}
	}
	return err
}

func (c *inspectCommand) eachAlone(env *environment) (results []inspectResult, err error) {
	for _, path := range c.Files {
		contents, err := c.load(env, path, forTraining)
		if err != nil {
			return results, err
		}
		results = append(results, c.describe(path, contents))
	}
	return results, nil
}

func (c *inspectCommand) describe(file string, contents *dataset.Contents) inspectResult {
	result := inspectResult{
		File: file, Format: contents.Format, Settings: map[string]string{}, findings: contents.Findings,
		partResult: newPartResult(contents.Set), Test: newPartResult(contents.Test),
	}
	for _, finding := range contents.Findings {
		result.Settings[finding.Setting] = finding.Value
	}
	if _, shown := contents.Set.Split(c.Show, 1); shown.Len() > 0 {
		result.picture = "\n" + sketchOf(shown.Copy(""))
	}
	return result
}
