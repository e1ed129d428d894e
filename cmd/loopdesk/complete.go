package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/examples"
	"github.com/loopdesk/loopdesk/themes"
)

// addCompletion adds the completion command, and registers the completions of every argument and flag.
func addCompletion(root *cobra.Command) {
	registerCompletions(root)
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() != "completion" {
			continue
		}
		cmd.Short = "Print the script that completes commands, runs, presets and files in a shell"
		cmd.Example = "  source <(loopdesk completion bash)"
		for _, shell := range cmd.Commands() {
			shell.Example = "  loopdesk completion " + shell.Name() + " >loopdesk." + shell.Name()
		}
	}
}

// registerCompletions sets the completions of cmd and its subcommands. It chooses them
// by each flag's name, and by the words that stand for arguments in the usage line.
func registerCompletions(cmd *cobra.Command) {
	for name, complete := range map[string]cobra.CompletionFunc{
		"run": completeRunIDs, "resume": completeRunIDs, "config": completeLoopFiles, "preset": completePresetNames, "runs-dir": completeFolders,
		"theme":    completeWords(themes.Names()...),
		"format":   completeWords(slices.Sorted(maps.Keys(graphFormats))...),
		"decision": completeDecisions,
	} {
		if cmd.Flags().Lookup(name) != nil || cmd.PersistentFlags().Lookup(name) != nil {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // Only an unknown or a repeated flag fails.
		}
	}
	cmd.ValidArgsFunction = completeArgument
	for _, sub := range cmd.Commands() {
		registerCompletions(sub)
	}
}

func completeArgument(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	_, arguments, _ := strings.Cut(cmd.Use, " ")
	first, _, _ := strings.Cut(arguments, " ")
	word, repeats := strings.CutSuffix(strings.Trim(first, "[]"), "...")
	switch {
	case cmd.DisableFlagParsing && len(args) > 0 && args[len(args)-1] == "--config":
		return completeLoopFiles(cmd, args, typed)
	case len(args) > 0 && !repeats:
	case !cmd.HasParent():
		// Cobra adds the command names to this list, and a file filter would treat them as extensions.
		return nil, cobra.ShellCompDirectiveDefault
	case word == "RUN":
		return completeRunIDs(cmd, args, typed)
	case word == "FILE", word == "PATH":
		return completeLoopFiles(cmd, args, typed)
	case word == "NAME" && cmd.Parent().Name() == "preset":
		return completePresetNames(cmd, args, typed)
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func completeWords(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

// completeDecisions offers the choices of the gate that the run waits at, or the two that every gate has.
func completeDecisions(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	var s engine.Snapshot
	r, err := openRun(cmd, cmd.Flag("run").Value.String())
	if err == nil {
		s, err = r.Snapshot()
	}
	if err != nil {
		return protocol.Decisions(nil), cobra.ShellCompDirectiveNoFileComp
	}
	return protocol.Decisions(s.Loop.Node(s.At)), cobra.ShellCompDirectiveNoFileComp
}

func completeFolders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// completeLoopFiles lets the shell list files by extension. A loop's name need not contain .loop.
func completeLoopFiles(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
}

func completePresetNames(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, p := range examples.Presets() {
		names = append(names, cobra.CompletionWithDesc(p.Name, p.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// completeRunIDs lists run folders without reading their journals. If no id matches,
// the shell offers paths, because a run can also be named by its folder.
func completeRunIDs(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	entries, _ := os.ReadDir(findRunsDir(cmd, "")) // With no folder there are no runs.
	for _, entry := range entries {
		id := entry.Name()
		if entry.IsDir() && strings.HasPrefix(id, typed) && id[0] != '.' && !strings.ContainsFunc(id, unicode.IsControl) {
			ids = append(ids, id)
		}
	}
	if last := engine.LastRun; len(entries) > 0 && strings.HasPrefix(last, typed) && !slices.Contains(ids, last) {
		ids = append(ids, last)
	}
	return ids, cobra.ShellCompDirectiveDefault
}
