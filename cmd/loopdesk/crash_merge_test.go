package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/loopdesk/loopdesk/engine"
)

const mergeCrashItems = 12

// Every item adds a file of its own. Every third also adds a line to one shared file, so those conflict, and every fourth waits at a gate.
// Items 5 and 7 each pass verify alone, but not together. Item 11 never passes. Agents can be called twice for an item.
const mergeCrashFiles = `-- crash.loop.yaml --
name: crash
entry: many
agents: { mender: { bin: sh, new_session_args: [mend.sh, "{{prompt}}"] } }
nodes:
  many:
    type: subloop
    loop: item.loop.yaml
    tasks: TODO.md
    with: { n: "{{nodes.many.index}}" }
    max: 4
    worktree: true
    merge: { verify: sh verify.sh, resolve: mender }
    on: { default: done }
  done: { type: stop }
-- item.loop.yaml --
name: item
entry: work
inputs: { required: [n] }
agents: { worker: { bin: sh, new_session_args: [-c, "{{prompt}}"] } }
defaults: { on_error: park }
nodes:
  work:
    type: prompt
    agent: worker
    prompt: |
      n={{inputs.n}}; echo $n >item$n
      [ $((n % 3)) != 0 ] || grep -qx $n shared || echo $n >>shared
    next: risky
  risky: { type: if, test: "int(inputs.n) % 4 == 0", then: ask, else: keep }
  ask: { type: gate, on: { approve: keep, reject: work } }
  keep: { type: commit, message: "item {{inputs.n}}", next: done }
  done: { type: stop }
-- verify.sh --
! grep -q '^[<=>]' shared && [ ! -e item11 ] && { [ ! -e item5 ] || [ ! -e item7 ] || [ -e glue ]; }
-- mend.sh --
sed -i '/^[<=>|]/d' shared
[ ! -e item5 ] || [ ! -e item7 ] || touch glue
-- shared --
0
-- notes --
committed
-- .gitignore --
.tools
.local
secret
run*
-- secret --
the user's own
`

func TestKillsDuringAMergeQueueLoseAndRepeatNoItem(t *testing.T) {
	repeatCrashes(t, func(c *crash, _ int) {
		for _, file := range txtar.Parse([]byte(mergeCrashFiles)).Files {
			c.write(file.Name, string(file.Data))
		}
		c.write("TODO.md", numbered(mergeCrashItems, "- [ ] Task number %[2]d\n"))
		c.exits(0, "git init -q -b main && git config user.name Tester && git config user.email t@example.com && git add . && git commit -qm begin")
		c.exits(0, "loopdesk new --config crash.loop.yaml --run ./run && echo unfinished >>notes && echo mine >untracked")
		var commits int
		// The delay is long, so that kills also fall inside the many git commands of one step.
		c.playToEnd(killAim{fewest: 1, most: 3, delay: 250 * time.Millisecond}, func(ctx context.Context) { commits = c.workBeside(ctx) })
		c.auditMerges(commits)
	})
}

// workBeside is the user, who approves the gates, commits now and then, and never has an edit in a merge's way. It returns how many commits it made.
func (c *crash) workBeside(ctx context.Context) (commits int) {
	r, err := engine.Open(c.path("run"), "")
	for ; err == nil && ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		var s engine.Snapshot
		s, err = r.Snapshot()
		if err != nil {
			break
		}
		needs, _ := r.Needs(ctx, s) // A child that is being made cannot be read for a moment.
		for _, need := range needs {
			switch need.Kind {
			case engine.NeedGate:
				cmd, _ := c.command("loopdesk", "gate", "ask", "--run", "./"+need.Run, "--decision", "approve", "--note", "for "+need.Run)
				_ = cmd.Run() // The audit finds a gate that was not decided.
			case engine.NeedParked:
				c.Errorf("%s has parked: %s", need.Run, need.Text)
				_, err = r.Abort(ctx)
			default:
			}
		}
		// The commits are spread over the run's visits. They are few, because each can send an item back to its replay.
		if commits < 8 && len(s.Visits) > 7*commits && c.moveRandom.IntN(10) == 0 {
			// Git refuses while the merge queue holds its lock, and then the user tries again later.
			cmd, _ := c.command("sh", "-c", fmt.Sprintf("echo x >user%[1]d && git add user%[1]d && git commit -qm 'user %[1]d' user%[1]d", commits))
			if cmd.Run() == nil {
				commits++
			}
		}
	}
	if err != nil && ctx.Err() == nil {
		c.Errorf("the user: %v", err)
	}
	return commits
}

func (c *crash) auditMerges(userCommits int) {
	for command, want := range map[string]string{
		"git log --format=%s | grep ^item | cut -c6- | sort -n":                                           "1,2,3,4,5,6,7,8,9,10,12",
		"git log --format=%s | grep -c ^user || true":                                                     strconv.Itoa(userCommits),
		"git log --merges --oneline; git stash list":                                                      "",
		"sort -n shared; grep -F '[ ]' TODO.md":                                                           "0,3,6,9,12,- [ ] Task number 11",
		"git status --porcelain | grep -v ' user'":                                                        "M notes,?? untracked",
		"cat notes untracked secret":                                                                      "committed,unfinished,mine,the user's own",
		"git branch --format='%(refname:short)'":                                                          "loopdesk/run-11,main",
		"git show loopdesk/run-11:item11":                                                                 "11",
		"git worktree list | wc -l; find .local -mindepth 5 ! -name .gitignore; find .git -name '*.lock'": "1",
		// Each commit passes verify, and ticks a box exactly if it is an item's.
		`git clone -q . run-audit && cd run-audit && for c in $(git rev-list HEAD); do git checkout -q $c && sh verify.sh &&
			[ $(grep -cF '[x]' TODO.md) = $(ls | grep -c '^item[0-9]') ] || echo bad $c; done`: "",
	} {
		cmd, out := c.command("sh", "-c", command)
		if err := cmd.Run(); err != nil || strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", ",") != want {
			c.Errorf("%s: %v, got %q, want %q", command, err, out, want)
		}
	}
	listings, err := engine.List(c.dir)
	c.must(err)
	children := 0
	for _, l := range listings {
		if s := l.Snapshot; l.Err == nil && s.Parent != nil {
			children++
			if last, decided := s.Gates["ask"].Last(); s.Parent.Number%4 == 0 && (!decided || last.Note != "for "+s.ID) {
				c.Errorf("%s passed its gate with %+v", s.ID, last)
			}
		}
	}
	if children != mergeCrashItems {
		c.Errorf("there are %d children", children)
	}
	c.auditProcesses()
}
