package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine"
)

// The groups of commands in the help.
const (
	groupWrite    = "write"
	groupRun      = "run"
	groupProtocol = "protocol"
)

func newRoot() *cobra.Command {
	root := ideCommand()
	root.Version = version()
	root.Long = root.Short + ".\n\nWith -c/--config FILE and no command, it runs that loop: see loopdesk run --help."
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().String("runs-dir", engine.DefaultRunsDir, "the `folder` that holds the runs")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usage(fmt.Sprintf("%v; see %s --help", err, cmd.CommandPath()))
	})
	group := func(id, title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: id, Title: title})
		for _, c := range commands {
			c.GroupID = id
			root.AddCommand(c)
		}
	}
	group(groupWrite, "Write loops:",
		demoCommand(),
		draftCommand(),
		checkCommand(),
		testCommand(),
		graphCommand(),
		tasksCommand(),
		schemaCommand(),
		lspCommand(),
		presetCommand(),
		initCommand(),
		compileCommand(),
		buildLoopCommand(),
	)
	group(groupRun, "Run them:",
		runCommand(),
		resumeCommand(),
		forkCommand(),
		runsCommand(),
		needsCommand(),
		reportCommand(),
		statsCommand(),
		logsCommand(),
		sayCommand(),
		replyCommand(),
		attachCommand(),
		pauseCommand(),
		abortCommand(),
		backgroundCommand(),
		adoptCommand(),
		restoreCommand(),
		diffCommand(),
		landCommand(),
		rmCommand(),
		pruneCommand(),
		viewCommand(),
	)
	group(groupProtocol, "Move a run, one JSON line for each call:",
		newCommand(),
		nextCommand(),
		resultCommand(),
		dispatchCommand(),
		showCommand(),
		validateCommand(),
		answerCommand(),
		gateCommand(),
		transitionCommand(),
		pickCommand(),
		mcpCommand(),
	)
	addCompletion(root)
	return root
}

// asRun puts `run` before a yamloop command line, which names no command.
func asRun(root *cobra.Command, args []string) []string {
	if len(args) > 0 && (args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd) {
		return append([]string{args[0]}, asRun(root, args[1:])...)
	}
	namesLoop := func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return strings.HasPrefix(name, "-c") || slices.Contains([]string{"--config", "--preset", "-i", "--input", "--resume"}, name)
	}
	if len(args) == 0 || !strings.HasPrefix(args[0], "-") || !slices.ContainsFunc(args, namesLoop) {
		return args
	}
	withRun := append([]string{"run"}, args...)
	// Flags may also stand before a command, as in: --runs-dir D new --config F.
	if cmd, _, err := root.Find(args); err == nil && cmd != root && strings.HasPrefix(args[0], "--runs-dir") {
		return args
	}
	return withRun
}

// arguments checks the number of a command's arguments. A negative most is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usage("usage: " + cmd.UseLine())
		}
		return nil
	}
}

// needs fails unless the flags were given.
func needs(cmd *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if !cmd.Flags().Changed(name) {
			return usage(fmt.Sprintf("--%s is missing; see %s --help", name, cmd.CommandPath()))
		}
	}
	return nil
}

// runsDir returns the folder in which new runs are made.
func runsDir(cmd *cobra.Command) string { return cmd.Flag("runs-dir").Value.String() }

// findRunsDir returns the folder in which to look for the run that ref names, or for all runs if ref is empty.
func findRunsDir(cmd *cobra.Command, ref string) string {
	if cmd.Flag("runs-dir").Changed || strings.ContainsRune(ref, filepath.Separator) {
		return runsDir(cmd)
	}
	return engine.FindRunsDir(cmd.Context(), ".", ref)
}

func openRun(cmd *cobra.Command, ref string) (*engine.Run, error) {
	return engine.Open(ref, findRunsDir(cmd, ref))
}
