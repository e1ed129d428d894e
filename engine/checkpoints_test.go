package engine_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const writing = `
name: writing
entry: one
nodes:
  one: { type: prompt, agent: claude, prompt: one, on: { default: touch } }
  touch: { type: command, cmd: touch by-command, on: { default: two } }
  two: { type: prompt, agent: claude, prompt: two, on: { default: ask } }
  ask: { type: gate, on: { approve: done, reject: two } }
  done: { type: stop }
`

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// inRepository starts a run whose agent appends to a file named after its node.
func inRepository(t *testing.T, dir string, opts engine.StartOptions) *play {
	t.Helper()
	t.Setenv("LOOPDESK_WORKTREES", t.TempDir())
	p := &play{t: t, dir: dir}
	opts.WorkDir = dir
	var err error
	p.Run, err = engine.Start(t.Context(), compile(t, dir, writing), opts)
	must(t, err)
	p.opts.Agents = map[string]engine.Agent{"claude": func(_ context.Context, r engine.Request) (engine.Reply, error) {
		old, _ := os.ReadFile(filepath.Join(r.Dir, r.Node+".txt"))
		return engine.Reply{}, os.WriteFile(filepath.Join(r.Dir, r.Node+".txt"), append(old, "line\n"...), 0o600)
	}}
	return p
}

func TestChangesOfAVisitAndSinceTheLastHumanMove(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a répo")
	must(t, os.Mkdir(dir, 0o700))
	git(t, dir, "init", "-q") // It has no commit, and the run's folder is not ignored.
	p := inRepository(t, dir, engine.StartOptions{RunsDir: filepath.Join(dir, "runs")})
	files := func(diff string, err error) string {
		t.Helper()
		must(t, err)
		var names []string
		for line := range strings.Lines(diff) {
			if name, ok := strings.CutPrefix(line, "diff --git a/"); ok {
				names = append(names, strings.Fields(name)[0])
			}
		}
		return strings.Join(names, " ")
	}
	s := p.reaches("one touch two ask gate")
	if got := files(p.Changes(t.Context(), s, s.Visit(3))); got != "two.txt" {
		t.Errorf("two changed %q; warnings: %q", got, s.Warnings)
	}
	if _, err := p.Changes(t.Context(), s, s.Visit(2)); !errors.Is(err, engine.ErrNoCheckpoint) {
		t.Errorf("a command's changes: %v", err)
	}
	if got := files(p.ChangesSinceHuman(t.Context(), s)); got != "by-command one.txt two.txt" {
		t.Errorf("since the start: %q", got)
	}
	_, err := p.Decide(t.Context(), engine.Decision{Gate: "ask", Note: "again"})
	must(t, err)
	s = p.reaches("one touch two ask two ask gate")
	if got := files(p.ChangesSinceHuman(t.Context(), s)); got != "two.txt" {
		t.Errorf("since the rejection: %q", got)
	}
}

func TestDeletingARunDeletesItsRefsAndNoWork(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	git(t, dir, "init", "-q")
	git(t, dir, "commit", "-q", "--allow-empty", "-m", "first")
	first := inRepository(t, dir, engine.StartOptions{Worktree: true, ID: "first"})
	s := first.reaches("one touch two ask gate")
	fork, err := first.Fork(ctx, s.Loop, s.Visit(3), engine.ForkOptions{ID: "a fork"})
	must(t, err)
	remove := func(r *engine.Run) {
		t.Helper()
		_, err := r.Abort(ctx)
		must(t, errors.Join(err, r.Delete(ctx)))
	}
	remove(first.Run)
	if _, err := os.Stat(filepath.Join(s.Worktree.Dir, "two.txt")); err != nil {
		t.Errorf("work that was not committed is gone: %v", err)
	}

	git(t, dir, "gc", "-q", "--prune=now")
	forked, err := fork.Snapshot()
	must(t, err)
	if diff, err := fork.Changes(ctx, forked, forked.Visit(1)); !strings.Contains(diff, "one.txt") {
		t.Errorf("the fork lost what it inherited: %q, %v", diff, err)
	}
	git(t, forked.WorkDir, "add", ".")
	git(t, forked.WorkDir, "commit", "-qm", "work")
	remove(fork)
	if _, err := os.Stat(forked.Worktree.Dir); err == nil {
		t.Error("a clean worktree was kept")
	}
	if refs := git(t, dir, "for-each-ref"); strings.Contains(refs, "refs/loopdesk") || !strings.Contains(refs, "refs/heads/loopdesk/a-fork") {
		t.Errorf("the refs are:\n%s", refs)
	}
}
