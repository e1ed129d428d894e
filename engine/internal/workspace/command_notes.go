package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// Git removes its locks when it gets TERM, but not one that it is just creating. Such a lock would stop the run and the user's own git.
// So each of our commands that takes locks has a note while it runs. The note's name begins with our process id, and it holds
// the path of the index if the command locks that. The next such command finds the notes of those that were cut off.

// cutOffPrefix goes before the name of a note whose command was cancelled.
const cutOffPrefix = "cut-"

// briefLock matches the locks at the top of a git folder that git holds only for a moment. Capitals are names such as HEAD and MERGE_MSG.
var briefLock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(packed-refs|config|[A-Z_]+)\.lock$`)
})

// noteCommand removes the locks that earlier commands have left, and notes a git command that is about to run. Call ended after it.
// ownIndex says that the command works on the repository's index, and not on a scratch one.
func (r Repo) noteCommand(ctx context.Context, command string, ownIndex bool) (ended func(), err error) {
	locksIndex := ownIndex && slices.Contains(strings.Fields("add checkout cherry-pick commit read-tree reset update-index"), command)
	if r.commonDir == "" || !locksIndex && !slices.Contains(strings.Fields("branch symbolic-ref update-ref"), command) {
		return func() {}, nil
	}
	if err := r.cleanUpAfterCutOff(ctx); err != nil {
		return nil, err
	}
	dir := r.commandNotes()
	_ = os.Mkdir(dir, 0o777) // It is usually there. If it cannot be made, neither can the note.
	note, err := os.CreateTemp(dir, strconv.Itoa(os.Getpid())+"-")
	if err != nil {
		return func() {}, nil //nolint:nilerr // Git says best why the repository cannot be written.
	}
	if locksIndex {
		_, _ = note.WriteString(r.index) // Without it, a stale lock of the index is left for the user to remove.
	}
	_ = note.Close()
	return func() {
		if ctx.Err() == nil || os.Rename(note.Name(), filepath.Join(dir, cutOffPrefix+filepath.Base(note.Name()))) != nil {
			_ = os.Remove(note.Name())
		}
	}, nil
}

func (r Repo) commandNotes() string { return filepath.Join(r.commonDir, "loopdesk-commands") }

// cleanUpAfterCutOff removes the locks and the notes of all commands that were cut off.
func (r Repo) cleanUpAfterCutOff(ctx context.Context) error {
	entries, _ := os.ReadDir(r.commandNotes()) // It is not there before the first note.
	for _, entry := range entries {
		if !wasCutOff(entry.Name()) {
			continue
		}
		if err := r.removeLocksOf(ctx, filepath.Join(r.commandNotes(), entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func wasCutOff(note string) bool {
	owner, _, _ := strings.Cut(note, "-")
	pid, err := strconv.Atoi(owner)
	return err != nil || errors.Is(syscall.Kill(pid, 0), syscall.ESRCH)
}

// removeLocksOf removes the locks that the command of a note may have left, and then the note.
func (r Repo) removeLocksOf(ctx context.Context, note string) error {
	unlock, err := lockFile(ctx, filepath.Join(r.commonDir, "loopdesk-commands.guard"))
	if err != nil {
		return err
	}
	defer unlock()
	index, err := os.ReadFile(note)
	if err != nil {
		return nil // Another command has dealt with it, or it is another user's.
	}
	locks := []string{filepath.Join(r.commonDir, "packed-refs.new")}
	if len(index) > 0 {
		locks = append(locks, string(index)+".lock")
	}
	for _, dir := range append(r.registrations(), r.commonDir) {
		entries, _ := os.ReadDir(dir) // A worktree may be removed meanwhile.
		for _, entry := range entries {
			if briefLock().MatchString(entry.Name()) {
				locks = append(locks, filepath.Join(dir, entry.Name()))
			}
		}
	}
	_ = filepath.WalkDir(filepath.Join(r.commonDir, "refs"), func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) == ".lock" {
			locks = append(locks, path)
		}
		return nil
	})
	if err := removeStaleLocks(ctx, note, locks...); err != nil {
		return err
	}
	return os.Remove(note)
}
