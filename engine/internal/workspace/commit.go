package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// conflictMarker matches the first and the last line of a conflict. The middle one also underlines headings.
const conflictMarker = `^(<{7}|>{7})( |$)`

// Commit commits all that has changed, with the user's hooks, identity and signing.
// It reports false if there was nothing to commit. What it refuses leaves the user's index as it was.
func (s Step) Commit(ctx context.Context, message string) (committed bool, err error) {
	if err := s.checkBranch(ctx); err != nil {
		return false, err
	}
	index, err := s.copyOfIndex()
	if err != nil {
		return false, err
	}
	defer func() { _ = os.Remove(index) }()
	newPaths, changed, err := s.tryStaging(ctx, index)
	if err != nil {
		return false, err
	}
	if done, err := s.committedBeforeCrash(ctx, message, changed); done || err != nil {
		return done, err
	}
	if _, err := s.git(ctx, gitCall{}, "rev-parse", "--quiet", "--verify", "MERGE_HEAD"); err != nil && !changed {
		return false, ctx.Err()
	}
	if err := s.stage(ctx, "", newPaths); err != nil {
		return false, err
	}
	_, err = s.git(ctx, gitCall{stdin: message, hooks: true}, "commit", "--cleanup=whitespace", "--file=-")
	if err != nil {
		return false, fmt.Errorf("%wA hook or the signing has refused it, as the output says", err)
	}
	return true, nil
}

// tryStaging stages all changes in a scratch index, and returns an error if they must not be committed.
func (s Step) tryStaging(ctx context.Context, index string) (newPaths []string, changed bool, err error) {
	unmerged, err := s.paths(ctx, index, "diff-files", "-z", "--name-only", "--diff-filter=U")
	if err != nil {
		return nil, false, err
	} else if len(unmerged) > 0 {
		return nil, false, fmt.Errorf("these paths are unmerged: %s. Resolve them and git add them, or abort the merge", ListPaths(unmerged))
	}
	newPaths, err = s.untracked(ctx, index, nil)
	if err == nil {
		err = s.checkNestedRepositories(ctx, index, newPaths)
	}
	if err == nil {
		err = s.stage(ctx, index, newPaths)
	}
	if err == nil {
		err = s.checkConflictMarkers(ctx, index)
	}
	if err != nil {
		return nil, false, err
	}
	staged, err := s.stagedPaths(ctx, index)
	return newPaths, len(staged) > 0, err
}

// stagedPaths returns the paths in which the index differs from HEAD, and that meet git diff's filters.
func (s Step) stagedPaths(ctx context.Context, index string, filters ...string) ([]string, error) {
	args := strings.Fields("diff --cached -z --name-only --find-renames --no-ext-diff --no-textconv --no-relative --ignore-submodules=none")
	return s.paths(ctx, index, append(args, filters...)...)
}

// checkNestedRepositories refuses a repository that git would commit as a bare link, without any of its files.
func (s Step) checkNestedRepositories(ctx context.Context, index string, newPaths []string) error {
	added, err := s.stagedPaths(ctx, index, "--diff-filter=AT")
	if err != nil {
		return err
	}
	// Without a .gitmodules this fails, and then no path is a submodule.
	declared, _ := s.git(ctx, gitCall{}, "config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	var links []string
	for _, path := range slices.Concat(newPaths, added) {
		path = strings.TrimSuffix(path, "/")
		info, err := os.Lstat(filepath.Join(s.Repo.Top, path))
		if _, gitErr := os.Lstat(filepath.Join(s.Repo.Top, path, ".git")); err == nil && gitErr == nil && info.IsDir() && !strings.Contains(declared, "\n"+path+"\x00") {
			links = append(links, path)
		}
	}
	if len(links) > 0 {
		return fmt.Errorf("%s is a nested repository, which git would commit as a link without its files. Remove its .git, ignore it, or add it as a submodule", ListPaths(links))
	}
	return nil
}

func (s Step) checkConflictMarkers(ctx context.Context, index string) error {
	marked, err := s.newlyMarked(ctx, index)
	if len(marked) > 0 {
		return fmt.Errorf("there are new conflict markers in %s. Resolve the conflicts first", ListPaths(marked))
	}
	return err
}

// newlyMarked returns the files in an index that have new conflict markers since HEAD, or since the commit that is given.
func (s Step) newlyMarked(ctx context.Context, index string, since ...string) ([]string, error) {
	touched, err := s.stagedPaths(ctx, index, append([]string{"-G" + conflictMarker}, since...)...)
	if err != nil || len(touched) == 0 {
		return nil, err
	}
	// Git grep exits 1 if the changes only took markers out.
	marked, _ := s.paths(ctx, index, "grep", "--cached", "--no-color", "-z", "-l", "-I", "-E", conflictMarker)
	return slices.DeleteFunc(marked, func(path string) bool { return !slices.Contains(touched, path) }), ctx.Err()
}

// committedBeforeCrash reports whether an earlier call of this visit made the commit. If not, it notes HEAD for the next one.
func (s Step) committedBeforeCrash(ctx context.Context, message string, changed bool) (bool, error) {
	note := s.Files + ".head"
	head, err := s.Repo.Head(ctx)
	if err != nil {
		return false, err
	}
	if before, err := os.ReadFile(note); err == nil && string(before) != head && head != "" {
		args := []string{"log", "--no-show-signature", "--format=%B", head}
		if len(before) > 0 {
			args = append(args, "^"+string(before))
		}
		messages, err := s.git(ctx, gitCall{}, args...)
		subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
		if err != nil || !changed || strings.Contains(messages, strings.TrimSpace(subject)) {
			fmt.Fprintf(s.Stdout, "The commit was made before the run stopped; the branch is at %.12s.\n", head)
			return err == nil, err
		}
	}
	return false, os.WriteFile(note, []byte(head), 0o600)
}
