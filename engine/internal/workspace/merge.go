package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Merge brings the work of a worktree onto the branch of another checkout of the same repository.
// Replay prepares the commits in the worktree, where they can be checked and mended, and Land takes them in.
// Keep gives up and leaves the work on its branch. After a kill, each can be called again with the same arguments.
type Merge struct {
	From Worktree
	Into Repo
	// Branch is the one that Into must have checked out. It is empty for a detached HEAD.
	Branch string

	Subject string // Subject is the message for what the worktree has left uncommitted.
	Edit    *Edit  // Edit may be nil.

	// Files is a path to which a call adds extensions for its own files. Only a repeat of that call may have the same.
	Files          string
	Env            []string
	Tag            string
	Stdout, Stderr io.Writer
}

// Edit is a change to one file that goes with the work, such as a tick in a list. It is made after the replay, so it cannot conflict.
type Edit struct {
	Path string // Path is absolute, and names the user's own file.
	// Apply changes the file at a path, and reports whether it did. A second call must change nothing.
	Apply func(path string) (bool, error)
}

// Candidate is how far a Merge has come. At first only Base is set, to the commit at which the worktree began.
type Candidate struct {
	Start, Work string // The original work is the commits after Start up to Work. The worktree's branch keeps it.
	Base, Tip   string // The commits after Base up to Tip are ready to land. Tip is empty while there are conflicts.
	Unedited    string // Unedited is Tip without the Edit.
	Edited      bool   // Edited says that Tip has the Edit. Otherwise it is for ApplyEditInPlace.

	Conflicts []string // Conflicts are the files that are left in conflict in the worktree, on top of Base.
	Unchanged bool     // Unchanged says that there is nothing to land.
}

func (m Merge) stepIn(r Repo, branch string) Step {
	return Step{Repo: r, Branch: branch, Files: m.Files, Env: m.Env, Tag: m.Tag, Stdout: m.Stdout, Stderr: m.Stderr}
}

// openWorktree returns a step in the worktree. Whoever worked there has ended, so any lock that it has is stale, and is removed.
func (m Merge) openWorktree(ctx context.Context) (Step, error) {
	// Without its .git, git would take the folder for a part of any repository that encloses it.
	if _, err := os.Stat(filepath.Join(m.From.Dir, ".git")); err != nil {
		return Step{}, fmt.Errorf("%s is no longer a git worktree", m.From.Dir)
	}
	r, err := Find(ctx, m.From.Dir)
	if err != nil {
		return Step{}, err
	} else if r.commonDir != m.Into.commonDir {
		return Step{}, fmt.Errorf("%s belongs to another repository than %s", m.From.Dir, m.Into.Top)
	}
	r.hooks = m.Into.hooks
	entries, err := os.ReadDir(r.gitDir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".lock" {
			err = errors.Join(err, os.Remove(filepath.Join(r.gitDir, entry.Name())))
		}
	}
	return m.stepIn(r, m.From.Branch), errors.Join(err, os.RemoveAll(r.branchLock(m.From.Branch)))
}

func (r Repo) branchLock(branch string) string {
	return filepath.Join(r.commonDir, "refs", "heads", branch+".lock")
}

// target returns the commit that the work is to follow, even while the user has another branch checked out.
func (m Merge) target(ctx context.Context) (string, error) {
	name := "HEAD"
	if m.Branch != "" {
		name = "refs/heads/" + m.Branch
	}
	commit, err := m.Into.resolve(ctx, name)
	if err == nil && commit == "" {
		err = fmt.Errorf("the branch %s is gone; make it again", m.Branch)
	}
	return commit, err
}

// once returns what find returns, and notes it in the file with that extension. A repeat after a kill gets the noted value.
func (m Merge) once(extension string, find func() (string, error)) (string, error) {
	if noted, err := os.ReadFile(m.Files + extension); !errors.Is(err, fs.ErrNotExist) {
		return string(noted), err
	}
	value, err := find()
	if err != nil || value == "" {
		return "", err
	}
	return value, renameio.WriteFile(m.Files+extension, []byte(value), 0o600)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
