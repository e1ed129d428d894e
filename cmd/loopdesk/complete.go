package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/examples"
	"github.com/loopdesk/loopdesk/themes"
)

// addCompletion adds the command that prints a shell's script, and says what each argument and flag can be.
func addCompletion(root *cobra.Command) {
	offer(root)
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

// offer goes by the names of flags, and by the words for arguments in a command's usage line.
func offer(cmd *cobra.Command) {
	for name, complete := range map[string]cobra.CompletionFunc{
		"run": runIDs, "resume": runIDs, "config": loopFiles, "preset": presetNames, "runs-dir": folders,
		"theme":    oneOf(themes.Names()...),
		"format":   oneOf(slices.Sorted(maps.Keys(graphFormats))...),
		"decision": oneOf("approved", "rejected"),
	} {
		if cmd.Flags().Lookup(name) != nil || cmd.PersistentFlags().Lookup(name) != nil {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // Only an unknown or a repeated flag fails.
		}
	}
	cmd.ValidArgsFunction = completeArgument
	for _, sub := range cmd.Commands() {
		offer(sub)
	}
}

func completeArgument(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	_, arguments, _ := strings.Cut(cmd.Use, " ")
	first, _, _ := strings.Cut(arguments, " ")
	word, repeats := strings.CutSuffix(strings.Trim(first, "[]"), "...")
	switch {
	case cmd.DisableFlagParsing && len(args) > 0 && args[len(args)-1] == "--config":
		return loopFiles(cmd, args, typed)
	case len(args) > 0 && !repeats:
	case !cmd.HasParent():
		// The names of commands are in this list too, and a filter would take them for extensions.
		return nil, cobra.ShellCompDirectiveDefault
	case word == "RUN":
		return runIDs(cmd, args, typed)
	case word == "FILE", word == "PATH":
		return loopFiles(cmd, args, typed)
	case word == "NAME" && cmd.Parent().Name() == "preset":
		return presetNames(cmd, args, typed)
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func oneOf(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// loopFiles leaves the search to the shell. A loop's name need not have .loop in it.
func loopFiles(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
}

func presetNames(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, p := range examples.Presets() {
		names = append(names, cobra.CompletionWithDesc(p.Name, p.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// runIDs reads no journal. Where no id fits, the shell offers paths, since a run can be named by its folder.
func runIDs(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	entries, _ := os.ReadDir(runsDir(cmd)) // With no folder there are no runs.
	for _, entry := range entries {
		id := entry.Name()
		if entry.IsDir() && strings.HasPrefix(id, typed) && id[0] != '.' && !strings.ContainsFunc(id, unicode.IsControl) {
			ids = append(ids, id)
		}
	}
	return ids, cobra.ShellCompDirectiveDefault
}
