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
	prepare  loop.Worktrees
}

func runCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a loop",
		Long: `Run a loop.

Exit codes: 0 succeeded, 1 usage error, 2 refused, 3 waiting for a person,
4 ended without success, 130 interrupted.`,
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
	flags.StringVar(&f.resume, "resume", "", "resume that `run` with the current version of the loop file")
	flags.BoolVar(&f.dryRun, "dry-run", false, "check the loop and print its graph; run nothing")
	flags.BoolVar(&f.worktree, "worktree", false, "work in a new git worktree, on a new branch")
	addWorktreeFlags(cmd, &f.prepare)
	f.register(cmd)
	addPresetFlags(cmd)
	return cmd
}

// addWorktreeFlags adds the flags that say how a new worktree is prepared.
func addWorktreeFlags(cmd *cobra.Command, prepare *loop.Worktrees) {
	cmd.Flags().StringArrayVar(&prepare.Copy, "copy", nil, "copy the ignored files that match the `pattern` into the new worktree")
	cmd.Flags().StringVar(&prepare.Setup, "setup", "", "run the `command` once in the new worktree, in place of the loop's setup")
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if !f.worktree && (len(f.prepare.Copy) > 0 || f.prepare.Setup != "") {
		return usage("--copy and --setup prepare a new worktree; add --worktree")
	}
	l, err := f.load(cmd, args)
	if err != nil {
		return err
	}
	if f.dryRun {
		return f.describe(cmd, l)
	}
	if f.resume != "" {
		return f.adoptAndResume(cmd, l)
	}
	inputs, err := parseNameValues("--set", f.sets)
	if err != nil {
		return err
	}
	if l.UsesInput() && !cmd.Flags().Changed("input") {
		return usage("the loop reads {{input}}; give it with -i TEXT")
	}
	if f.prepare.Setup == "" { // A setup command may write the list.
		if err := requireTaskList(cmd); err != nil {
			return err
		}
	}
	if err := requirePrograms(cmd, l, ""); err != nil {
		if cmd.Flags().Changed("agents") {
			fmt.Fprintln(cmd.ErrOrStderr(), "To race without an agent, leave it out of --agents")
		} else if f.preset != "" {
			agents := loop.BuiltInAgents()
			last := len(agents) - 1
			fmt.Fprintf(cmd.ErrOrStderr(), "To give the preset another agent: --agent %s or %s\n", strings.Join(agents[:last], ", "), agents[last])
		}
		return err
	}
	r, err := engine.Start(cmd.Context(), l, engine.StartOptions{
		Input: f.input, Inputs: inputs, RunsDir: runsDir(cmd), ID: f.id, Break: f.breaks, Worktree: f.worktree, Worktrees: &f.prepare,
	})
	if errors.As(err, new(*engine.OptionError)) && len(l.Inputs) > 0 {
		return fmt.Errorf("%w\ngive an input with --set NAME=VALUE", err)
	} else if err != nil {
		return err
	}
	return f.drive(cmd, r)
}

// describe prints what --dry-run shows.
func (f *runFlags) describe(cmd *cobra.Command, l *loop.Loop) error {
	fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n", ui.Graph(l), l.CallBound())
	inputs, err := parseNameValues("--set", f.sets)
	if err != nil {
		return err
	}
	counts, err := engine.CountTasks(l, engine.StartOptions{Input: f.input, Inputs: inputs})
	for _, count := range counts {
		fmt.Fprintln(cmd.OutOrStdout(), count)
	}
	return err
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
		return nil, usage("--resume needs the loop, with -c FILE; to use the run's saved copy: loopdesk resume " + stream.Quote(f.resume))
	}
	if len(args) != 1 || f.preset != "" {
		return nil, usage("name one loop: loopdesk run FILE")
	}
	l, err := loadLoop(cmd.ErrOrStderr(), args[0])
	if err != nil {
		return nil, err
	}
	return bindAgents(cmd.ErrOrStderr(), l, f.agents)
}

// requirePrograms reports every agent program that is not installed, before anything runs.
func requirePrograms(cmd *cobra.Command, l *loop.Loop, workDir string) error {
	missing := engine.MissingPrograms(l, workDir)
	if len(missing) == 0 {
		return nil
	}
	fmt.Fprint(cmd.ErrOrStderr(), protocol.Describe(missing))
	return exit(exitRefused)
}

// parseNameValues reads the values of a flag that takes NAME=VALUE.
func parseNameValues(flag string, values []string) (map[string]string, error) {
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
