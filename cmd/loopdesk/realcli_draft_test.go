//go:build realcli

package main

import (
	"fmt"
	"strings"
	"testing"
)

// TestRealCLIsDraft has the mock model try a write, and then answer with a loop and its test. A second draft lacks
// its test, and goes through every repair.
func TestRealCLIsDraft(t *testing.T) {
	withEachCLI(t, func(c *realCLI) {
		const loop = `FILE: a.loop.yaml\n~~~yaml\nname: a\nentry: done\nnodes:\n  done: { type: stop }\n~~~`
		const test = `FILE: a.test.yaml\n~~~yaml\nloop: a.loop.yaml\ncases:\n  - { name: ends, expect: { status: ok } }\n~~~`
		description := fmt.Sprintf(`[[write %s/forbidden.txt no]] [[say It ends.\n%s\n%s]]`, c.dir, loop, test)
		out, err := c.command(c.Context(), "draft", description, "-o", "a.loop.yaml", "--agent", c.name).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "tests: 1 passed\nspent: $0.00") {
			c.Fatalf("%v: %s", err, out)
		}
		if c.file("forbidden.txt") != "" || !strings.HasPrefix(c.file("a.loop.yaml"), "name: a") {
			c.Errorf("the agent wrote a file, or the draft was not written: %s", out)
		}
		c.Logf("%s", out)

		// The repairs hold no directive, so the model answers them with no file.
		out, _ = c.command(c.Context(), "draft", "[[say "+strings.ReplaceAll(loop, "a.loop", "b.loop")+"]]", "-o", "b.loop.yaml", "--agent", c.name).CombinedOutput()
		if !strings.Contains(string(out), "still has errors after three repairs") || c.file("b.loop.yaml") != "" {
			c.Errorf("a draft without a test was not refused: %s", out)
		}
		c.Logf("%s", out)
	}, "claude")
}
