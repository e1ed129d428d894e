package call

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"github.com/google/renameio/v2"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/tasklist"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// taskTick is the task that a commit node ticks.
type taskTick struct {
	path string // that of its list
	task tasklist.Task
}

// prepareTick returns the task of the innermost task list around a node, or else the one that the run's parent gave it, or nil.
func prepareTick(scope render.Scope, n *loop.Node) *taskTick {
	s := scope.State
	var item *machine.Item
	seen := map[string]bool{}
	for list := n.List; list != "" && item == nil && !seen[list]; list = scope.Loop.Node(list).List {
		seen[list] = true
		if current := s.Item(list); current != nil && current.File != "" {
			item = current
		}
	}
	if item == nil && s.Parent != nil && s.Parent.Ticks {
		item = s.Parent.Item
	}
	if item == nil {
		return nil
	}
	return &taskTick{path: tasklist.Path(s.WorkDir, item.File), task: *item.Task}
}

// tickNote is stored before a tick, so that the tick can be taken back if its commit is not made, even after a crash.
type tickNote struct {
	Head, Index    string // Index is the list's entry in the index.
	Before, Ticked []byte
}

// commit commits the work together with the tick. A list that cannot be ticked gives a warning, and the work is committed all the same.
func (t *taskTick) commit(ctx context.Context, step workspace.Step, message string) (committed bool, warning, err error) {
	if err := t.takeBack(ctx, step); err != nil {
		return false, nil, err
	}
	// Git lists nothing for a file that it ignores, and fails for one outside the repository.
	if listed, _ := t.git(ctx, step, "ls-files", "--cached", "--others", "--exclude-standard"); listed == "" {
		committed, err := step.Commit(ctx, message)
		if committed {
			_, warning = tasklist.TickFile(t.path, t.task)
		}
		return committed, warning, err
	}
	if hasWork(ctx, step) {
		warning = t.tickAndNote(ctx, step)
	}
	committed, err = step.Commit(ctx, message)
	if !committed {
		const timeToTakeBack = 30 * time.Second
		cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeToTakeBack)
		defer cancel()
		return false, nil, errors.Join(err, t.takeBack(cleanup, step))
	}
	return true, warning, err
}

// hasWork reports whether the files differ from HEAD. It says yes if it cannot tell, as before the first commit.
func hasWork(ctx context.Context, step workspace.Step) bool {
	files, err := step.Repo.Snapshot(ctx, step.RunFolder)
	if err != nil || len(files.LeftOut) > 0 {
		return true
	}
	changed, err := step.Repo.ChangedPaths(ctx, "HEAD", files.Tree)
	return err != nil || len(changed) > 0
}

func (t *taskTick) tickAndNote(ctx context.Context, step workspace.Step) error {
	before, err := os.ReadFile(t.path)
	if err != nil {
		return err
	}
	ticked, err := tasklist.Tick(t.path, before, t.task)
	if err != nil || bytes.Equal(ticked, before) {
		return err
	}
	head, headErr := step.Repo.Head(ctx)
	index, indexErr := t.git(ctx, step, "ls-files", "--stage")
	note, err := json.Marshal(tickNote{Head: head, Index: index, Before: before, Ticked: ticked})
	if err := cmp.Or(headErr, indexErr, err); err != nil {
		return err
	}
	if err := renameio.WriteFile(step.Files+".tick", note, 0o600); err != nil {
		return err
	}
	return tasklist.WriteFile(t.path, ticked)
}

// takeBack takes a noted tick out of the list and the index, unless its commit was made.
func (t *taskTick) takeBack(ctx context.Context, step workspace.Step) error {
	var note tickNote
	data, err := os.ReadFile(step.Files + ".tick")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err := cmp.Or(err, json.Unmarshal(data, &note)); err != nil {
		return err
	}
	if head, err := step.Repo.Head(ctx); err != nil || head != note.Head {
		return err
	}
	if now, err := os.ReadFile(t.path); err == nil && !bytes.Equal(now, note.Before) {
		if err := tasklist.WriteFile(t.path, note.withoutTick(now)); err != nil {
			return err
		}
	}
	index, err := t.git(ctx, step, "ls-files", "--stage")
	if err == nil && index != note.Index {
		_, err = t.git(ctx, step, "update-index", "--remove")
	}
	return cmp.Or(err, os.Remove(step.Files+".tick"))
}

// withoutTick returns the list without the tick, but with what a hook or a person has changed since. Where the two clash, their change wins.
func (n tickNote) withoutTick(now []byte) []byte {
	if bytes.Equal(now, n.Ticked) {
		return n.Before
	}
	edits, ok := udiff.Merge(udiff.Bytes(n.Ticked, n.Before), udiff.Bytes(n.Ticked, now))
	merged, err := udiff.ApplyBytes(n.Ticked, edits)
	if !ok || err != nil || !utf8.Valid(now) {
		return now
	}
	return merged
}

// git runs a git command on the list, without hooks, and returns its output.
func (t *taskTick) git(ctx context.Context, step workspace.Step, args ...string) (string, error) {
	path, err := filepath.EvalSymlinks(t.path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	var stdout, stderr strings.Builder
	argv := slices.Concat(strings.Fields("git --literal-pathspecs -c core.hooksPath=/dev/null"), args, []string{"--", path})
	result, err := proc.Run(ctx, proc.Spec{Argv: argv, Dir: step.Repo.Top, Env: workspace.WithoutLocalEnv(step.Env), Stdout: &stdout, Stderr: &stderr, Tag: step.Tag})
	if err == nil && result.Exit != 0 {
		err = fmt.Errorf("git %s exited %d. %s", args[0], result.Exit, strings.TrimSpace(stderr.String()))
	}
	return stdout.String(), err
}
