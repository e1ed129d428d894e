package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// worktreeTimeout limits the making of a worktree, with its submodules and its setup.
const worktreeTimeout = 30 * time.Minute

// WorktreeSpec says what a new worktree holds.
type WorktreeSpec struct {
	Name   string // Name is the last part of the names of its folder and branch.
	Commit string
	Files  string // If Files is set, it is a tree whose differences from Commit become uncommitted changes.
	Prefix string // Prefix is the way from the top to the project's folder.
	// Submodules are cloned from those in the working tree SubmodulesFrom, which is the repository's by default.
	SubmodulesFrom string

	Copy     []string // Copy are patterns of ignored files to bring along, relative to the project's folder.
	Setup    string   // Setup is a command for sh that runs in the project's folder.
	SetupLog string   // SetupLog is the file for its output.
}

// Worktree is a worktree that has just been made.
type Worktree struct {
	Dir      string // Dir is its top as git reports it, with links resolved.
	Branch   string
	Warnings []string // Warnings say what it lacks.
}

// AddWorktree makes a worktree outside the checkout, on a new branch. If it fails, it leaves nothing behind.
// Several may be made at once.
func (r Repo) AddWorktree(ctx context.Context, spec WorktreeSpec) (Worktree, error) {
	ctx, cancel := context.WithTimeout(ctx, worktreeTimeout)
	defer cancel()
	tree, err := r.registerWorktree(ctx, spec)
	if err == nil {
		tree.Warnings, err = r.fillWorktree(ctx, Repo{Top: tree.Dir, hooks: r.hooks}, spec)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it took more than %s", worktreeTimeout)
	}
	if err != nil {
		return Worktree{}, errors.Join(err, r.DiscardWorktree(ctx, tree))
	}
	return tree, nil
}

// registerWorktree makes the branch and an empty worktree. It returns as much as it has made, even if it fails.
func (r Repo) registerWorktree(ctx context.Context, spec WorktreeSpec) (Worktree, error) {
	var tree Worktree
	commonDir, err := r.CommonDir(ctx)
	if err != nil {
		return tree, err
	}
	unlock, err := r.lockWorktrees(ctx)
	if err != nil {
		return tree, err
	}
	defer unlock()
	branch := r.branchFor(ctx, spec.Name)
	if _, err := r.git(ctx, nil, "branch", "--no-track", branch, spec.Commit); err != nil {
		return tree, fmt.Errorf("%w; if its name is taken, give the run another id", err)
	}
	tree.Branch = branch
	tree.Dir, err = r.makeWorktreeFolder(commonDir, spec.Name)
	if err != nil {
		return tree, fmt.Errorf("%w; name a folder that you can write to in %s", err, worktreesVariable)
	}
	_, err = r.git(ctx, nil, "worktree", "add", "--quiet", "--no-checkout", tree.Dir, branch)
	return tree, err
}

// fillWorktree gives an empty worktree its files and submodules, and runs its setup. It returns warnings.
func (r Repo) fillWorktree(ctx context.Context, made Repo, spec WorktreeSpec) ([]string, error) {
	if _, err := made.git(ctx, nil, "read-tree", "--reset", "-u", "--no-recurse-submodules", cmp.Or(spec.Files, spec.Commit)); err != nil {
		return nil, err
	}
	warnings := made.setUpSubmodules(ctx, cmp.Or(spec.SubmodulesFrom, r.Top))
	if spec.Files != "" {
		if _, err := made.git(ctx, nil, "reset", "--quiet"); err != nil {
			return nil, err
		}
	}
	project := Repo{Top: filepath.Join(made.Top, spec.Prefix)}
	if err := os.MkdirAll(project.Top, 0o755); err != nil {
		return nil, err
	}
	for _, pattern := range spec.Copy {
		if found, err := project.copyIgnored(ctx, Repo{Top: filepath.Join(r.Top, spec.Prefix)}, pattern); err != nil {
			return nil, fmt.Errorf("%s cannot be copied: %w", pattern, err)
		} else if !found {
			warnings = append(warnings, fmt.Sprintf("nothing was copied into the worktree for %s: it matches no file that git ignores both here and there", pattern))
		}
	}
	return warnings, runSetup(ctx, project.Top, spec.Setup, spec.SetupLog)
}

// DiscardWorktree removes a worktree that has just been made, with all that it holds and its branch, even if ctx has ended.
func (r Repo) DiscardWorktree(ctx context.Context, tree Worktree) error {
	ctx = context.WithoutCancel(ctx)
	var folderErr, branchErr error
	if tree.Dir != "" {
		folderErr = os.RemoveAll(tree.Dir)
		_, _ = r.git(ctx, nil, "worktree", "remove", "--force", "--force", tree.Dir) // Git may not have registered it yet.
	}
	if tree.Branch != "" {
		branchErr = r.DeleteRef(ctx, "refs/heads/"+tree.Branch)
	}
	return errors.Join(folderErr, branchErr)
}

// Dirty reports whether anything is not committed. With ignored, that includes the files that git ignores.
func (r Repo) Dirty(ctx context.Context, ignored bool) (bool, error) {
	args := []string{"status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"}
	if ignored {
		args = append(args, "--ignored")
	}
	status, err := r.git(ctx, nil, args...)
	return status != "", err
}

// RemoveWorktree removes the worktree in dir, unless it holds anything that is not on a branch.
func (r Repo) RemoveWorktree(ctx context.Context, dir string) error {
	tree := Repo{Top: dir}
	dirty, statusErr := tree.Dirty(ctx, true)
	branch, branchErr := tree.git(ctx, nil, "branch", "--show-current")
	if err := errors.Join(statusErr, branchErr); err != nil || dirty || branch == "" {
		return err
	}
	_, err := r.git(ctx, nil, "worktree", "remove", dir)
	return err
}
