package main

import (
	"os"
	"strings"
	"testing"
	"time"
)

// Every third item is reverted, and every second has a commit of the agent's own. The agent can be called twice for an item.
const gitCrashLoop = `name: crash
entry: task
agents: { worker: { bin: sh, new_session_args: [-c, "{{prompt}}"] } }
defaults: { on_error: park }
nodes:
  task: { type: each, items: ["1", "2", "3", "4", "5", "6"], on: { item: work, done: done } }
  work:
    type: prompt
    agent: worker
    visits_per: task
    prompt: |
      n={{nodes.task.item}}; mkdir -p dir$n; echo $n >dir$n/new; echo $n >README
      [ $((n % 2)) = 1 ] || [ -f own$n ] || { touch own$n; git add own$n; git commit -qm "own $n"; }; true
    next: test
  test: { type: command, visits_per: task, cmd: '[ $(($(cat README) % 3)) != 0 ]', on: { exit_0: keep, exit_non_zero: drop } }
  keep: { type: commit, visits_per: task, message: "item {{nodes.task.item}}", next: task }
  drop: { type: revert, visits_per: task, to: task, next: task }
  done: { type: stop }
`

func TestKillsDuringCommitsRevertsAndCheckpointsHarmNoRepository(t *testing.T) {
	repeatCrashes(t, func(c *crash, _ int) {
		c.write("crash.loop.yaml", gitCrashLoop)
		c.write(".gitignore", ".tools\nsecret\n")
		c.write("secret", "the user's own")
		c.exits(0, "git init -q && git config user.name Tester && git config user.email t@example.com && git add . && git commit -qm begin")
		c.exits(0, "loopdesk new --config crash.loop.yaml --run ./run")
		c.playToEnd(killAim{most: 3, delay: 20 * time.Millisecond}, nil)
		c.auditRepository()
	})
}

func (c *crash) auditRepository() {
	for command, want := range map[string]string{
		"git log --format=%s | grep -v ^own":                 "item 5,item 4,item 2,item 1,begin",
		"git ls-files | grep -e ^dir -e ^own":                "dir1/new,dir2/new,dir4/new,dir5/new,own2,own4",
		"git stash list --format=%s | sed 's/.*gave up: //'": "6,3",
		"git show stash:dir6/new stash@{1}:dir3/new":         "6,3",
		"git status --porcelain; cat README secret":          "?? run/,5,the user's own",
	} {
		cmd, out := c.command("sh", "-c", command)
		if err := cmd.Run(); err != nil || strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", ",") != want {
			c.Errorf("%s: %v, got %q, want %q", command, err, out, want)
		}
	}
	if _, err := os.Stat(c.path(".git/index.lock")); err == nil {
		c.Error("git's index is still locked")
	}
}
