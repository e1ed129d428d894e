//go:build realcli

package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The resolve agent's prompt quotes the task, so the mock model runs this script for it too. The script adds a line to a
// clean file, and takes the markers out of a file that has a conflict.
const realWorkScript = `conflict= kept=
while read -r line; do
	case $line in
	'<<<<<<<'* | '=======' | '>>>>>>>'*) conflict=yes ;;
	*) kept="$kept$line
" ;;
	esac
done <shared.txt
if [ "$conflict" ]; then printf %s "$kept" >shared.txt; else echo "$1" >>shared.txt; fi
`

// TestRealCLIsResolveAConflict has two tasks add to the end of one file at the same time.
func TestRealCLIsResolveAConflict(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		git := func(args ...string) string {
			cmd := exec.CommandContext(c.Context(), "git", args...)
			cmd.Dir, cmd.Env = c.dir, c.env
			out, err := cmd.CombinedOutput()
			if err != nil {
				c.Fatalf("git %s: %v\n%s", args, err, out)
			}
			return string(out)
		}
		c.write(c.dir+"/work.sh", realWorkScript)
		c.write(c.dir+"/shared.txt", "first\n")
		c.write(c.dir+"/TODO.md", "- [ ] Add one [[run sh work.sh one]]\n- [ ] Add two [[run sh work.sh two]]\n")
		git("init", "-q")
		git("config", "user.name", "Test")
		git("config", "user.email", "test@example.com")
		git("add", ".")
		git("commit", "-qm", "Start")

		d := c.drive("--preset", "tasks", "--tasks", "TODO.md", "--test", "test -s shared.txt", "--jobs", "2", "--run-id", realRunID)
		c.finish(d)

		lines := strings.Fields(git("show", "HEAD:shared.txt"))
		slices.Sort(lines)
		if !slices.Equal(lines, []string{"first", "one", "two"}) {
			c.Errorf("the merged file has the lines %q", lines)
		}
		if !strings.Contains(d.output.String(), "✓ task.resolve") {
			c.Error("the resolve agent was not called")
		}
		if ticked := strings.Count(git("show", "HEAD:TODO.md"), "[x]"); ticked != 2 {
			c.Errorf("%d tasks are ticked, want 2", ticked)
		}
		if merges := git("log", "--merges", "--oneline"); merges != "" {
			c.Errorf("the branch is not linear:\n%s", merges)
		}
	}, "claude")
}
