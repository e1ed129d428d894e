package workspace

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Tree stores the files as they are, untracked ones too, and returns their tree. It
// leaves out what git ignores, and the folder without. The work is done in a copy of the index.
func (r Repo) Tree(ctx context.Context, without string) (string, error) {
	scratch, err := os.MkdirTemp("", "loopdesk-index-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	index := filepath.Join(scratch, "index")
	if err := copyIndex(r.index, index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	env, add := []string{"GIT_INDEX_FILE=" + index}, []string{"add", "--all", "--", "."}
	if inside, ok := r.relativePath(without); ok {
		// Git refuses even to exclude a path that it ignores.
		if _, err := r.git(ctx, nil, "check-ignore", "--quiet", "--", inside+"/"); err != nil {
			add = append(add, ":(exclude,literal)"+inside)
		}
	}
	if _, err := r.git(ctx, env, add...); err != nil {
		return "", err
	}
	return r.git(ctx, env, "write-tree")
}

// copyIndex keeps the time of the index, by which git tells which of its entries it can trust.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

func (r Repo) relativePath(path string) (string, bool) {
	resolved, err := filepath.EvalSymlinks(path)
	inside, ok := strings.CutPrefix(resolved, r.Top+"/")
	return inside, ok && err == nil
}

// Commit makes a commit of a tree, and points ref at it. Empty parents are left out.
func (r Repo) Commit(ctx context.Context, ref, tree, message string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", message, tree}
	for _, parent := range parents {
		if parent != "" {
			args = append(args, "-p", parent)
		}
	}
	identity := []string{"GIT_AUTHOR_NAME=loopdesk", "GIT_AUTHOR_EMAIL=loopdesk@localhost", "GIT_COMMITTER_NAME=loopdesk", "GIT_COMMITTER_EMAIL=loopdesk@localhost"}
	commit, err := r.git(ctx, identity, args...)
	if err != nil {
		return "", err
	}
	return commit, r.SetRef(ctx, ref, commit)
}

// SetRef points a ref at a commit.
func (r Repo) SetRef(ctx context.Context, ref, commit string) error {
	_, err := r.git(ctx, nil, "update-ref", ref, commit)
	return err
}

// DeleteRef deletes a ref, if it is there.
func (r Repo) DeleteRef(ctx context.Context, ref string) error {
	_, err := r.git(ctx, nil, "update-ref", "-d", ref)
	return err
}

// Diff returns the summary and the patch from one tree to another.
func (r Repo) Diff(ctx context.Context, from, to string) (string, error) {
	diff, err := r.git(ctx, nil, "diff-tree", "-r", "--find-renames", "--stat", "--patch", from, to)
	if len(diff) >= maxOutput-1 {
		diff += "\n… cut at 4 MiB; for all of it: git diff " + from + " " + to
	}
	return diff, err
}
