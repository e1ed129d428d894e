package workspace

import (
	"context"
	"regexp"
	"strings"
)

// CurrentBranch returns the branch that is checked out, or "" if there is none.
func (r Repo) CurrentBranch(ctx context.Context) (string, error) {
	return r.git(ctx, nil, "branch", "--show-current")
}

// CommonDir returns the folder that holds the repository's branches, which all its worktrees share.
func (r Repo) CommonDir(ctx context.Context) (string, error) {
	if r.commonDir != "" {
		return r.commonDir, nil
	}
	return r.git(ctx, nil, "rev-parse", "--path-format=absolute", "--git-common-dir")
}

// GitDir returns the folder in which git keeps what belongs to this working tree alone.
func (r Repo) GitDir(ctx context.Context) (string, error) {
	if r.gitDir != "" {
		return r.gitDir, nil
	}
	return r.git(ctx, nil, "rev-parse", "--absolute-git-dir")
}

// RepairWorktree connects the worktree in dir to the repository again, after either was moved.
func (r Repo) RepairWorktree(ctx context.Context, dir string) error {
	_, err := r.git(ctx, nil, "worktree", "repair", dir)
	return err
}

// Checkouts returns the top folder of each working tree of the repository, the main one first.
func (r Repo) Checkouts(ctx context.Context) ([]string, error) {
	out, err := r.git(ctx, nil, "worktree", "list", "--porcelain")
	var tops []string
	for line := range strings.Lines(out) {
		if top, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "worktree "); ok {
			tops = append(tops, top)
		}
	}
	return tops, err
}

// Uncommitted returns the paths in dir's working tree that differ from HEAD or are new, but for ignored ones and the folders of runs.
func Uncommitted(ctx context.Context, dir, runFolder string) ([]string, error) {
	r, err := Find(ctx, dir)
	if err != nil {
		return nil, err
	}
	out, err := r.git(ctx, nil, "status", "--porcelain", "-z", "--no-branch", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	own, inTree := r.relativePath(runFolder)
	inRunFolder := r.inRunFolder()
	var paths []string
	for entry := range strings.SplitSeq(out, "\x00") {
		path := entry[min(len(entry), len("XY ")):]
		ofRun := inTree && strings.HasPrefix(path, own+"/") || strings.HasPrefix(entry, "??") && inRunFolder(path)
		if path != "" && !ofRun {
			paths = append(paths, path)
		}
	}
	return paths, err
}

// MergeBase returns the commit at which HEAD left ref.
func (r Repo) MergeBase(ctx context.Context, ref string) (string, error) {
	return r.git(ctx, nil, "merge-base", "--end-of-options", ref, "HEAD")
}

// SwitchToNewBranch makes a branch for the run with that id at HEAD, checks it out and returns its name. No file changes.
func (r Repo) SwitchToNewBranch(ctx context.Context, runID string) (string, error) {
	branch := r.branchFor(ctx, runID)
	_, err := r.git(ctx, nil, "switch", "--quiet", "--no-track", "--create", branch)
	return branch, err
}

// branchFor returns the name of a run's branch.
func (r Repo) branchFor(ctx context.Context, name string) string {
	name = SafeName(name)
	if _, err := r.git(ctx, nil, "show-ref", "--verify", "--quiet", "refs/heads/loopdesk"); err == nil {
		return "loopdesk-" + name // Git cannot have both a branch and a folder of branches of one name.
	}
	return "loopdesk/" + name
}

// SafeName returns a run's id with nothing in it that a branch or a folder cannot have.
func SafeName(runID string) string {
	return regexp.MustCompile(`[^\pL\pN_-]+`).ReplaceAllString(runID, "-")
}
