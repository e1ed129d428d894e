package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

func shownCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			all = append(all, shownCommands(sub)...)
		}
	}
	return all
}

// commandsIn checks the flags and arguments of each call of loopdesk in a script, and returns the commands called.
func commandsIn(t *testing.T, script string) (paths []string) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%v in %s", err, script)
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		// Another program may be given the call to make, after two dashes.
		words := call.Args[1+slices.IndexFunc(call.Args, func(w *syntax.Word) bool { return w.Lit() == "--" }):]
		if len(words) == 0 || words[0].Lit() != "loopdesk" {
			continue
		}
		var args []string
		for _, word := range words[1:] {
			arg, err := expand.Literal(nil, word)
			if err != nil {
				arg = "output"
			}
			args = append(args, arg)
		}
		root := newRoot()
		cmd, rest, err := root.Find(asRun(root, args))
		if err == nil {
			err = cmd.ParseFlags(rest)
		}
		if err == nil {
			err = cmd.ValidateArgs(cmd.Flags().Args())
		}
		if err != nil {
			t.Errorf("loopdesk %q: %v", args, err)
		}
		paths = append(paths, cmd.CommandPath())
	}
	return paths
}

func TestEveryCommandHasHelpWithAnExampleThatParses(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range shownCommands(newRoot()) {
		path := cmd.CommandPath()
		called := commandsIn(t, cmd.Example)
		if cmd.Short == "" || !slices.ContainsFunc(called, func(c string) bool { return strings.HasPrefix(c, path) }) {
			t.Errorf("%s needs a summary and an example of itself; its examples call %q", path, called)
		}
		if cmd.Parent() == cmd.Root() && !strings.Contains(string(page), "`"+cmd.Name()) {
			t.Errorf("docs/commands.md does not name %s", path)
		}
		var out strings.Builder
		root := newRoot()
		root.SetOut(&out)
		root.SetArgs(append(strings.Fields(path)[1:], "--help"))
		if err := root.Execute(); err != nil || !strings.Contains(out.String(), "Examples:\n"+cmd.Example) {
			t.Errorf("%s --help gave %v and\n%s", path, err, &out)
		}
	}
}

func TestTheReleaseIsTheVersion(t *testing.T) {
	release = "v1.2.3"
	t.Cleanup(func() { release = "" })
	var out strings.Builder
	root := newRoot()
	root.SetOut(&out)
	root.SetArgs([]string{"--version"})
	if err := root.Execute(); err != nil || out.String() != "loopdesk version v1.2.3\n" {
		t.Errorf("got %q, %v", &out, err)
	}
}
