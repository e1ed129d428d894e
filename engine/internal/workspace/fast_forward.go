package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// forwardHook updates the index and the files while git update-ref holds the locks on HEAD and its branch, and has seen
// that they are where they were. If the hook fails, the branch does not move. Git merge --ff-only takes those locks only
// after it has written the files, and then moves the branch even if a commit has arrived meanwhile.
const forwardHook = `#!/bin/sh
test "$1" = prepared || exit 0
test "$(git branch --show-current)" = "$LOOPDESK_BRANCH" || exit 1
git update-index -q --ignore-submodules --refresh
exec git read-tree -m -u "$LOOPDESK_FROM" "$LOOPDESK_TO"
`

// errRefused says that git has not made a fast-forward, for a reason that may pass.
var errRefused = errors.New("git refuses to update your checkout")

// forwardNote is the file that exists while a fast-forward is under way. It holds the two commits and the branch.
func (r Repo) forwardNote() string { return filepath.Join(r.gitDir, "loopdesk-landing") }

// fastForward moves the branch and the checkout from one commit to a later one. No path that differs between them may have changes.
func (s Step) fastForward(ctx context.Context, from, to string) error {
	hooks, err := s.Repo.installForwardHook()
	if err != nil {
		return err
	}
	if err := renameio.WriteFile(s.Repo.forwardNote(), []byte(from+" "+to+" "+s.Branch), 0o600); err != nil {
		return err
	}
	call := gitCall{ownHooks: hooks, env: []string{"LOOPDESK_BRANCH=" + s.Branch, "LOOPDESK_FROM=" + from, "LOOPDESK_TO=" + to}}
	_, err = s.git(ctx, call, "update-ref", "-m", "loopdesk: fast-forward", "HEAD", to, from)
	if err == nil {
		return os.Remove(s.Repo.forwardNote())
	} else if ctx.Err() != nil {
		return errors.Join(err, s.undoCutOffForward(context.WithoutCancel(ctx)))
	}
	// Git has ended by itself, so any lock is someone else's. But it may have failed among the files, as on a full disk.
	if err := s.undoFiles(context.WithoutCancel(ctx), from, to); err != nil {
		return err
	}
	if err := os.Remove(s.Repo.forwardNote()); err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", errRefused, strings.Join(strings.Fields(err.Error()), " "))
}

// installForwardHook returns the folder that holds forwardHook.
func (r Repo) installForwardHook() (string, error) {
	dir := filepath.Join(r.gitDir, "loopdesk-hooks")
	hook := filepath.Join(dir, "reference-transaction")
	if text, _ := os.ReadFile(hook); string(text) != forwardHook || unix.Access(hook, unix.X_OK) != nil {
		if err := errors.Join(os.MkdirAll(dir, 0o755), renameio.WriteFile(hook, []byte(forwardHook), 0o755, renameio.WithStaticPermissions(0o755))); err != nil {
			return "", err
		}
	}
	if unix.Access(hook, unix.X_OK) != nil { // Git would skip it, and move the branch without the files.
		return "", fmt.Errorf("git cannot run hooks in %s; keep the repository on a file system that allows programs", r.gitDir)
	}
	return dir, nil
}

// undoCutOffForward takes back what a fast-forward that was killed has left: its locks, and its files if the branch has not moved.
func (s Step) undoCutOffForward(ctx context.Context) error {
	note := s.Repo.forwardNote()
	data, err := os.ReadFile(note)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if fields := strings.SplitN(string(data), " ", 3); len(fields) == 3 {
		if err := removeStaleLocks(ctx, note, s.Repo.index+".lock", filepath.Join(s.Repo.gitDir, "HEAD.lock"), s.Repo.branchLock(fields[2])); err != nil {
			return err
		}
		if err := s.undoFiles(ctx, fields[0], fields[1]); err != nil {
			return err
		}
	}
	return os.Remove(note)
}

// undoFiles puts back the files and the entries of the index that an unfinished fast-forward has written.
// A path that has been edited, staged or committed since stays as it is.
func (s Step) undoFiles(ctx context.Context, from, to string) error {
	changes, changesErr := s.Repo.changesBetween(ctx, from, to)
	committed, committedErr := s.Repo.ChangedPaths(ctx, from, "HEAD")
	status, statusErr := s.Repo.status(ctx, "--untracked-files=no", "--ignore-submodules=dirty")
	staged, stagedErr := s.stagedPaths(ctx, "", "--no-renames")
	unlikeTip, tipErr := s.stagedPaths(ctx, "", "--no-renames", to, "--")
	if err := errors.Join(changesErr, committedErr, statusErr, stagedErr, tipErr); err != nil {
		return err
	}
	isCommitted, isChanged, isStaged, isUnlikeTip := setOf(committed), setOf(status.changed), setOf(staged), setOf(unlikeTip)
	var unstage, restore []string
	for _, c := range changes {
		if isCommitted[c.path] || isStaged[c.path] && isUnlikeTip[c.path] || !isChanged[c.path] && !c.added {
			continue
		}
		if isStaged[c.path] {
			unstage = append(unstage, c.path)
		}
		if !c.submodule && s.Repo.removeIfWritten(ctx, c, to) && !c.added {
			restore = append(restore, c.path)
		}
	}
	err := s.resetPaths(ctx, "", "HEAD", unstage)
	if err != nil {
		return fmt.Errorf("%w: %w", errRefused, err)
	} else if len(restore) > 0 {
		_, err = s.git(ctx, gitCall{stdin: strings.Join(restore, "\x00")}, "checkout-index", "--quiet", "-z", "--stdin")
	}
	return err
}

// removeIfWritten removes a file if it holds what a commit has for it, or the beginning of that. It reports whether no file is left.
func (r Repo) removeIfWritten(ctx context.Context, c change, commit string) bool {
	file := filepath.Join(r.Top, c.path)
	have, err := contentOf(file)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR)
	} else if c.deleted {
		return false
	}
	var want strings.Builder
	_, err = r.run(ctx, invocation{args: []string{"cat-file", "--filters", commit + ":" + c.path}, stdout: &want})
	if err != nil || !strings.HasPrefix(want.String(), string(have)) || os.Remove(file) != nil {
		return false
	}
	for dir := filepath.Dir(file); c.added && dir != filepath.Join(r.Top, r.Prefix) && syscall.Rmdir(dir) == nil; {
		dir = filepath.Dir(dir)
	}
	return true
}
