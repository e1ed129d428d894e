package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/newfile"

	"github.com/spf13/cobra"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
)

func presetCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the presets and their flags", Example: "  loopdesk preset list", Args: arguments(0, 0), Run: listPresets}
	show := &cobra.Command{
		Use: "show NAME", Short: "Print a preset's loop file", Example: "  loopdesk preset show plan --plan docs/search.md", Args: arguments(1, 1),
		RunE: showPreset,
	}
	write := &cobra.Command{
		Use: "init NAME", Short: "Write a preset's loop file, to edit it", Example: "  loopdesk preset init plan -o my.loop.yaml --plan docs/search.md",
		Args: arguments(1, 1), RunE: writePreset,
	}
	write.Flags().StringP("output", "o", "", "the `file` to write (default NAME.loop.yaml)")
	addPresetFlags(show)
	addPresetFlags(write)
	cmd := &cobra.Command{
		Use: "preset list|show|init", Short: "List, print or write the built-in loops", Args: arguments(0, 0), Run: listPresets,
		Example: "  loopdesk preset list\n  loopdesk --preset tasks --tasks TODO.txt --test 'go test ./...'",
	}
	cmd.AddCommand(list, show, write)
	return cmd
}

func listPresets(cmd *cobra.Command, _ []string) {
	for _, p := range examples.Presets() {
		fmt.Fprintf(cmd.OutOrStdout(), "%s\n  %s\n", p.Name, p.Summary)
		for _, param := range p.Params {
			fallback := "required"
			if param.Default != "" {
				fallback = "default: " + param.Default
			}
			fmt.Fprintf(cmd.OutOrStdout(), "    --%-10s %s (%s)\n", param.Name, param.Help, fallback)
		}
	}
}

// showPreset prints a preset's loop file. That of its children follows as a second YAML document.
func showPreset(cmd *cobra.Command, args []string) error {
	path := args[0] + ".loop.yaml"
	files, err := renderPreset(cmd, args[0], path)
	fmt.Fprint(cmd.OutOrStdout(), files[path])
	delete(files, path)
	for child, text := range files {
		fmt.Fprintf(cmd.OutOrStdout(), "---\n# This is a second file, %s. loopdesk preset init writes both.\n%s", child, text)
	}
	return err
}

func writePreset(cmd *cobra.Command, args []string) error {
	files, err := renderPreset(cmd, args[0], cmp.Or(cmd.Flag("output").Value.String(), args[0]+".loop.yaml"))
	if err != nil {
		return err
	}
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s exists; name another file with -o", path)
		}
	}
	for _, path := range paths {
		if err := newfile.Write(path, files[path]); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "wrote", path)
	}
	return nil
}

// addPresetFlags gives a command the flags of every preset.
func addPresetFlags(cmd *cobra.Command) {
	for _, p := range examples.Presets() {
		for _, param := range p.Params {
			if cmd.Flags().Lookup(param.Name) == nil {
				cmd.Flags().String(param.Name, "", "for a preset: "+param.Help)
			}
		}
	}
}

func presetValues(cmd *cobra.Command) map[string]string {
	values := map[string]string{}
	for _, p := range examples.Presets() {
		for _, param := range p.Params {
			if flag := cmd.Flag(param.Name); flag.Changed {
				values[param.Name] = flag.Value.String()
				// The --agent of run may be repeated.
				if all, err := cmd.Flags().GetStringArray(param.Name); err == nil && len(all) > 0 {
					values[param.Name] = all[len(all)-1]
				}
			}
		}
	}
	return values
}

// renderPreset returns the files of a preset whose loop file is at path.
func renderPreset(cmd *cobra.Command, name, path string) (map[string]string, error) {
	var names []string
	for _, p := range examples.Presets() {
		names = append(names, p.Name)
		if p.Name != name {
			continue
		}
		files, err := p.Files(path, presetValues(cmd))
		if err != nil {
			return nil, usage(err.Error())
		}
		return files, nil
	}
	return nil, usage(fmt.Sprintf("there is no preset %q; use one of %s", name, strings.Join(names, ", ")))
}

// requireTaskList refuses a --tasks that names no file. The engine lets a list be missing at the start, since a node
// may write it, but no node of a preset does.
func requireTaskList(cmd *cobra.Command) error {
	path, given := presetValues(cmd)["tasks"]
	if !given {
		return nil
	}
	if _, err := os.Stat(path); err != nil {
		return usage(fmt.Sprintf("the task list %s cannot be read: %v; give --tasks the path of a file", path, errors.Unwrap(err)))
	}
	return nil
}

// loadPreset compiles a preset, under a file name that cannot be confused with one of the user's loops.
func loadPreset(cmd *cobra.Command, name string) (*loop.Loop, error) {
	path, err := filepath.Abs(name + ".preset.yaml")
	if err != nil {
		return nil, err
	}
	files, err := renderPreset(cmd, name, path)
	if err != nil {
		return nil, err
	}
	l, diagnostics := loop.Parse(path, []byte(files[path]), loop.Options{Unsaved: files})
	fmt.Fprint(cmd.ErrOrStderr(), loop.FormatAll(diagnostics, func(file string) []byte { return []byte(files[file]) }))
	if l == nil {
		return nil, exit(exitRefused)
	}
	return l, nil
}
