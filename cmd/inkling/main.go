// Inkling trains a digit recogniser in a browser tab. This command serves that
// page, writes it out as a static site, and trains and scores models natively.
//
// It may import any package of Inkling but wasm and app, of which it takes only app/chart.
package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/inkling/inkling/internal/server"
	"github.com/inkling/inkling/nn/modelfile/export"
	"github.com/inkling/inkling/static"
)

type commandLine struct {
	Serve   serveCommand     `cmd:"" help:"Serve the page on this computer."`
	Site    siteCommand      `cmd:"" help:"Write the page into a folder, for any static host."`
	Train   trainCommand     `cmd:"" help:"Train a model, and score it on a test set."`
	Sweep   sweepCommand     `cmd:"" help:"Train once for each value of a key, and compare the runs."`
	Eval    evalCommand      `cmd:"" help:"Score a model on labelled data."`
	Inspect inspectCommand   `cmd:"" help:"Say what data files hold, and how they were understood."`
	Read    readCommand      `cmd:"" help:"Read the handwritten digits in pictures."`
	Predict predictCommand   `cmd:"" help:"Label pictures, as a Kaggle submission."`
	Export  exportCommand    `cmd:"" help:"Write a model in the format of another tool."`
	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	env := &environment{
		out: os.Stdout, progress: os.Stderr, slice: 100 * time.Millisecond,
		catchInterrupt: catchInterrupt, listen: server.Listen,
		site: static.Site, starter: static.Starter, mnist: static.MNIST, mnistSamples: map[role]int{forTraining: 60_000, forTesting: 10_000},
	}
	if err := run(context.Background(), env, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "inkling:", printableLines(err.Error()))
		os.Exit(1)
	}
}

func run(ctx context.Context, env *environment, arguments []string) error {
	var commands commandLine
	commands.Train.recipeFlags, commands.Train.dataFlags = newRecipeFlags(), newDataFlags()
	commands.Sweep.recipeFlags, commands.Sweep.dataFlags = newRecipeFlags(), newDataFlags()
	commands.Eval.readingFlags, commands.Inspect.readingFlags = newReadingFlags(), newReadingFlags()
	commands.Predict.readingFlags = newReadingFlags()
	parser, err := kong.New(&commands,
		kong.Name("inkling"),
		kong.Description("Train a digit recogniser, in a browser tab or right here. To begin, run `inkling serve` and open the address that it prints."),
		kong.Vars{"version": version(), "formats": export.Names()},
		kong.Writers(env.out, env.progress),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if err != nil {
		return err
	}
	switch {
	case len(arguments) == 0:
		arguments = []string{"--help"}
	case arguments[0] == "help":
		arguments = slices.Concat(arguments[1:], []string{"--help"})
	}
	command, err := parser.Parse(lowerC(arguments))
	if err != nil {
		return err
	}
	return command.Run(env)
}
