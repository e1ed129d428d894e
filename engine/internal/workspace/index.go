package workspace

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// scratchIndex is a copy of the index in which a snapshot is put together.
type scratchIndex struct {
	repo Repo
	env  []string
}

// list returns the tracked paths that may have changed, and the untracked ones that git does not ignore.
// It also clears the marks with which a user has git overlook changes to a tracked file.
func (x scratchIndex) list(ctx context.Context) (changed, untracked []string, err error) {
	entries, err := x.repo.gitList(ctx, invocation{args: strings.Fields("ls-files -z -v --cached --modified --others --exclude-standard"), env: x.env})
	if err != nil {
		return nil, nil, err
	}
	var overlooked []string
	for _, entry := range entries {
		switch tag, path, _ := strings.Cut(entry, " "); tag {
		case "?":
			untracked = append(untracked, path)
		case "C", "M": // It is changed or unmerged.
			changed = append(changed, path)
		case "h": // It is marked assume-unchanged.
			overlooked = append(overlooked, path)
		case "S", "s": // It is marked skip-worktree. If it is absent, a sparse checkout has left it out, and it is not deleted.
			if _, err := os.Lstat(filepath.Join(x.repo.Top, path)); err == nil {
				overlooked = append(overlooked, path)
			}
		}
	}
	if len(overlooked) > 0 {
		_, assumeErr := x.update(ctx, overlooked, "--no-assume-unchanged")
		_, skipErr := x.update(ctx, overlooked, "--no-skip-worktree")
		err = cmp.Or(assumeErr, skipErr)
	}
	return append(slices.Compact(changed), overlooked...), untracked, err
}

// addTracked brings the tracked files up to date, and returns those that git cannot read.
func (x scratchIndex) addTracked(ctx context.Context, changed []string) ([]string, error) {
	if len(changed) == 0 {
		return nil, nil
	}
	if _, err := x.repo.git(ctx, x.env, "add", "--update"); err == nil {
		return nil, nil
	}
	return x.add(ctx, changed)
}

// add adds paths, and returns those that git does not take. One such path fails the whole command, so they are found by halving.
func (x scratchIndex) add(ctx context.Context, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	said, err := x.update(ctx, paths, "--add", "--remove", "--replace")
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil && !strings.Contains(said, "Ignoring path"): // Git skips a name such as .GIT, but exits with 0.
		return nil, nil
	case len(paths) == 1:
		return slices.Clone(paths), nil
	}
	first, firstErr := x.add(ctx, paths[:len(paths)/2])
	second, secondErr := x.add(ctx, paths[len(paths)/2:])
	return append(first, second...), cmp.Or(firstErr, secondErr)
}

func (x scratchIndex) update(ctx context.Context, paths []string, options ...string) (string, error) {
	return x.repo.run(ctx, invocation{args: slices.Concat([]string{"update-index"}, options, []string{"-z", "--stdin"}), env: x.env, paths: paths})
}
