package workspace

import (
	"context"
	"slices"
	"strings"
)

// treeStatus is what git status says of a working tree.
type treeStatus struct {
	head      string
	branch    string   // It is empty for a detached HEAD.
	changed   []string // These are tracked, and differ from HEAD in the index or on disk.
	unmerged  []string
	untracked []string // A nested repository is one path, which ends in a slash.
	// dirtySubmodules hold changes that are not committed.
	dirtySubmodules []string
}

func (s treeStatus) dirty() bool { return len(s.changed)+len(s.unmerged)+len(s.untracked) > 0 }

func (s treeStatus) nestedRepositories() []string {
	return slices.DeleteFunc(slices.Clone(s.untracked), func(path string) bool { return !isRepository(path) })
}

// status takes no lock, so it never gets in the way of the user's own git.
func (r Repo) status(ctx context.Context, options ...string) (treeStatus, error) {
	args := strings.Fields("status --porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=all --ignore-submodules=none")
	entries, err := r.gitList(ctx, invocation{args: append(args, options...)})
	var s treeStatus
	for _, entry := range entries {
		switch kind, rest, _ := strings.Cut(entry, " "); kind {
		case "#":
			if key, value, _ := strings.Cut(rest, " "); key == "branch.oid" {
				s.head = value
			} else if key == "branch.head" && value != "(detached)" {
				s.branch = value
			}
		case "1":
			fields := strings.SplitN(rest, " ", 8)
			s.changed = append(s.changed, fields[7])
			if submodule := fields[1]; strings.ContainsAny(submodule, "MU") {
				s.dirtySubmodules = append(s.dirtySubmodules, fields[7])
			}
		case "u":
			s.unmerged = append(s.unmerged, strings.SplitN(rest, " ", 10)[9])
		case "?":
			s.untracked = append(s.untracked, rest)
		}
	}
	return s, err
}

// resolve returns the commit that a name stands for, or "" if there is none.
func (r Repo) resolve(ctx context.Context, name string) (string, error) {
	return r.git(ctx, nil, "rev-list", "--ignore-missing", "--max-count=1", name, "--")
}

// contains reports whether a commit is among the ancestors of tip, or is tip itself.
func (r Repo) contains(ctx context.Context, tip, commit string) (bool, error) {
	if tip == commit {
		return true, nil
	}
	beyond, err := r.git(ctx, nil, "rev-list", "--max-count=1", commit, "^"+tip, "--")
	return beyond == "" && err == nil, err
}

// sameFiles reports whether two commits or trees hold the same files.
func (r Repo) sameFiles(ctx context.Context, a, b string) (bool, error) {
	if a == b {
		return true, nil
	}
	paths, err := r.ChangedPaths(ctx, a, b)
	return len(paths) == 0 && err == nil, err
}
