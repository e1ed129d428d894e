package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui"
)

type runFlags struct {
	driveFlags
	config   string
	input    string
	id       string
	sets     []string
	agents   []string
	preset   string
	resume   string
	dryRun   bool
	worktree bool
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a loop",
		Long: `Run a loop.

Exit codes: 0 it ended well, 1 usage, 2 refused, 3 it waits for a person,
4 it ended any other way, 130 interrupted.`,
		Example: `  loopdesk run feature.loop.yaml --set subject="dark mode"
  loopdesk -c dev.loop.yaml -i "add a users page"`,
		Args: arguments(0, 1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.config, "config", "c", "", "the loop `file`, in place of FILE")
	flags.StringVarP(&f.input, "input", "i", "", "the `text` of {{input}}")
	flags.StringArrayVar(&f.sets, "set", nil, "give an input: `NAME=VALUE`")
	flags.StringArrayVar(&f.agents, "agent", nil, "the agent to launch for a preset, for every external agent, or for one: `NAME` or ROLE=NAME")
	flags.StringVar(&f.id, "run-id", "", "the run's `id` (default: the time and a suffix)")
	flags.StringVar(&f.preset, "preset", "", "run the preset of that `name`, in place of FILE")
	flags.StringVar(&f.resume, "resume", "", "resume that `run` on the loop as it is now")
	flags.BoolVar(&f.dryRun, "dry-run", false, "check the loop and print its graph; run nothing")
	flags.BoolVar(&f.worktree, "worktree", false, "work in a git worktree and on a branch of the run's own")
	f.register(cmd)
	presetFlags(cmd)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	l, err := f.load(cmd, args)
	if err != nil {
		return err
	}
	if f.dryRun {
		fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n", ui.Graph(l), l.CallBound())
		return nil
	}
	if f.resume != "" {
		return f.resumeOn(cmd, l)
	}
	inputs, err := pairs("--set", f.sets)
	if err != nil {
		return err
	}
	if l.UsesInput() && !cmd.Flags().Changed("input") {
		return usage("the loop reads {{input}}; give it with -i TEXT")
	}
	if err := needPrograms(cmd, l, ""); err != nil {
		if f.preset != "" {
			fmt.Fprintln(cmd.ErrOrStderr(), "To give the preset another agent: --agent claude, codex, opencode or gemini")
		}
		return err
	}
	r, err := engine.Start(cmd.Context(), l, engine.StartOptions{Input: f.input, Inputs: inputs, RunsDir: runsDir(cmd), ID: f.id, Break: f.breaks, Worktree: f.worktree})
	if errors.As(err, new(*engine.OptionError)) && len(l.Inputs) > 0 {
		return fmt.Errorf("%w\ngive an input with --set NAME=VALUE", err)
	} else if err != nil {
		return err
	}
	return f.drive(cmd, r)
}

func (f *runFlags) load(cmd *cobra.Command, args []string) (*loop.Loop, error) {
	if f.config != "" {
		args = append(args, f.config)
	}
	if f.preset != "" && len(args) == 0 {
		return loadPreset(cmd, f.preset)
	}
	presetOnly := presetValues(cmd)
	delete(presetOnly, "agent")
	for name := range presetOnly {
		return nil, usage(fmt.Sprintf("--%s is for a preset; give a loop's inputs with --set NAME=VALUE", name))
	}
	if len(args) == 0 && f.resume != "" {
		return nil, usage("--resume needs the loop, with -c FILE; to go by the run's own copy: loopdesk resume " + stream.Quote(f.resume))
	}
	if len(args) != 1 || f.preset != "" {
		return nil, usage("name one loop: loopdesk run FILE")
	}
	l, err := loadLoop(cmd.ErrOrStderr(), args[0])
	if err != nil {
		return nil, err
	}
	return bind(cmd.ErrOrStderr(), l, f.agents)
}

// needPrograms names every missing agent program before anything runs.
func needPrograms(cmd *cobra.Command, l *loop.Loop, workDir string) error {
	missing := engine.MissingPrograms(l, workDir)
	if len(missing) == 0 {
		return nil
	}
	fmt.Fprint(cmd.ErrOrStderr(), protocol.Describe(missing))
	return exit(exitRefused)
}

// pairs reads the values of a flag that takes NAME=VALUE.
func pairs(flag string, values []string) (map[string]string, error) {
	all := map[string]string{}
	for _, pair := range values {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, usage(fmt.Sprintf("%s takes NAME=VALUE, not %q", flag, pair))
		}
		all[name] = value
	}
	return all, nil
}
