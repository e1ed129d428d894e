package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// readerTimeout limits a diff whose reader may be a person at a pager.
const readerTimeout = 24 * time.Hour

// WorkPlace says where to look for a run's work. Its folder and its branch may each be gone.
type WorkPlace struct {
	Worktree
	Start string // Start is the commit at which the work began. If it is empty, that is where the work left HEAD.
	Notes string // Notes is the prefix of the refs that remember its landings.
	// Saved is the last checkpoint. It stands in for a worktree that is gone.
	Saved Point
	// Merged is a tip of the branch that the merge queue has dealt with, and that is no longer work.
	Merged string
}

// Work is all that a run has changed, committed or not. Dir and Branch are empty for what is gone.
type Work struct {
	WorkPlace
	Head string // Head is the last commit, or empty if nothing is left of the work.
	Tip  string // Tip is Head, or a commit on top of it that holds what is not committed.
	// Aside is the tip of the branch, if the worktree has gone on without it.
	Aside string
	// Problem says what the worktree holds that no commit can take, if anything.
	Problem string
}

// ReadWork finds out what the work is now. It changes no file, index or ref.
func (r Repo) ReadWork(ctx context.Context, place WorkPlace) (Work, error) {
	w := Work{WorkPlace: place}
	tip, err := r.resolve(ctx, "refs/heads/"+place.Branch)
	if err != nil {
		return w, err
	}
	if tip == "" {
		w.Branch = ""
	} else if tip != place.Merged {
		w.Head = tip
	}
	var tree string
	if exists(place.Dir) {
		tree, err = r.readWorktree(ctx, &w)
	} else {
		w.Dir = ""
		if saved := place.Saved; saved.Head != "" && (tip == "" || tip == saved.Head) && r.hasObject(ctx, saved.Tree) {
			w.Head, tree = saved.Head, saved.Tree
		}
	}
	if err != nil || w.Head == "" {
		return w, err
	}
	if w.Start == "" || !r.hasObject(ctx, w.Start) {
		w.Start, err = r.MergeBase(ctx, w.Head)
		if err != nil {
			return w, fmt.Errorf("its work has no history in common with your branch: %w", err)
		}
	}
	w.Tip = w.Head
	same, err := r.sameFiles(ctx, w.Head, cmp.Or(tree, w.Head))
	if err == nil && !same {
		w.Tip, err = r.commitTree(ctx, tree, "Uncommitted work", w.Head)
	}
	return w, err
}

// readWorktree fills in what the worktree says of w, and returns its files as a tree.
func (r Repo) readWorktree(ctx context.Context, w *Work) (string, error) {
	tree, err := Find(ctx, w.Dir)
	if err != nil || tree.Top != w.Dir || tree.commonDir != r.commonDir {
		w.Problem = fmt.Sprintf("%s is no longer a worktree of %s; if the project was moved, git worktree repair %[1]s mends that", w.Dir, r.Top)
		return "", ctx.Err()
	}
	tree.hooks = r.hooks
	status, err := tree.status(ctx)
	if err != nil {
		return "", err
	}
	head, err := tree.Head(ctx)
	if err != nil {
		return "", err
	} else if head == "" { // The branch was deleted under the worktree, or has no commit yet.
		head = cmp.Or(w.Head, w.Start)
	}
	if w.Head != "" {
		if has, err := r.contains(ctx, head, w.Head); err != nil {
			return "", err
		} else if !has {
			w.Aside = w.Head
		}
	}
	w.Head = head
	// Unlike a checkpoint, the work has every untracked file, however large.
	files, err := tree.snapshot(ctx, "", func(paths []string) (kept, leftOut []string) {
		return slices.DeleteFunc(paths, isRepository), nil
	})
	if err != nil {
		return "", err
	}
	hidden := tree.checkNothingHidden(ctx, status, cmp.Or(w.Start, head))
	switch unread := slices.Concat(files.LeftOut, files.Stale); {
	case hidden != nil:
		w.Problem = fmt.Sprintf("in %s, %v; move that away, or push it", w.Dir, hidden)
	case len(unread) > 0:
		w.Problem = fmt.Sprintf("git cannot read %s in %s; check the permissions", ListPaths(unread), w.Dir)
	case len(status.unmerged) > 0:
		w.Problem = fmt.Sprintf("%s has conflicts in %s; resolve them and git add them, or go back with git switch --force %s there", w.Dir, ListPaths(status.unmerged), w.Branch)
	}
	return files.Tree, ctx.Err()
}

func (r Repo) hasObject(ctx context.Context, hash string) bool {
	_, err := r.git(ctx, nil, "rev-parse", "--quiet", "--verify", hash+"^{tree}")
	return err == nil
}

// IsEmpty reports whether the work changes no file.
func (r Repo) IsEmpty(ctx context.Context, w Work) (bool, error) {
	if w.Problem != "" || w.Aside != "" {
		return false, nil
	} else if w.Head == "" {
		return true, nil
	}
	return r.sameFiles(ctx, w.Start, w.Tip)
}

// IsBranchOf reports whether a branch has the name that the run with that id gives its own.
func IsBranchOf(branch, runID string) bool {
	return branch == "loopdesk/"+SafeName(runID) || branch == "loopdesk-"+SafeName(runID)
}

// FileStat is how much one file differs between two trees.
type FileStat struct {
	Path           string
	From           string // From is the old path of a file that was renamed.
	Added, Deleted int
	Binary         bool
}

// FileStats returns the files that differ between two trees, with renames found.
func (r Repo) FileStats(ctx context.Context, from, to string) ([]FileStat, error) {
	entries, err := r.gitList(ctx, invocation{args: []string{"diff-tree", "-r", "-z", "--find-renames", "--numstat", from, to, "--"}})
	if err != nil {
		return nil, err
	}
	var stats []FileStat
	for i := 0; i < len(entries); i++ {
		fields := strings.SplitN(entries[i], "\t", 3)
		stat := FileStat{Path: fields[2], Binary: fields[0] == "-"}
		stat.Added, _ = strconv.Atoi(fields[0]) // A binary file has a dash for each count.
		stat.Deleted, _ = strconv.Atoi(fields[1])
		if stat.Path == "" { // The two paths of a rename follow as entries of their own.
			stat.From, stat.Path = entries[i+1], entries[i+2]
			i += 2
		}
		stats = append(stats, stat)
	}
	return stats, nil
}

// WriteDiff writes the patch from one tree to another in a form that git apply takes, or with stat its summary.
func (r Repo) WriteDiff(ctx context.Context, w io.Writer, from, to string, stat bool) error {
	form := []string{"--patch", "--binary", "--src-prefix=a/", "--dst-prefix=b/"}
	if stat {
		form = []string{"--stat"}
	}
	ctx, cancel := context.WithTimeout(ctx, readerTimeout)
	defer cancel()
	_, err := r.run(ctx, invocation{args: slices.Concat([]string{"diff-tree", "-r", "--find-renames"}, form, []string{from, to, "--"}), stdout: w})
	return err
}

// SharesBranchesWith reports whether two working trees belong to one repository.
func (r Repo) SharesBranchesWith(other Repo) bool { return r.commonDir == other.commonDir }

// RemoveWork removes the worktree and the branch of a run, whatever they hold, and what a killed landing has left.
// It returns a sentence for each that it leaves because it is not the run's alone.
func (r Repo) RemoveWork(ctx context.Context, w WorkPlace, keepBranch bool) (left []string, err error) {
	if err := r.discardScratch(ctx, w); err != nil {
		return nil, err
	}
	m := Merge{From: w.Worktree, Into: r, Env: os.Environ()}
	switch {
	case w.Dir == "":
	case exists(w.Dir) && r.registrationOf(w.Dir) == "":
		left = append(left, fmt.Sprintf("%s is left, because it is no worktree of this repository", w.Dir))
	default:
		if err := m.removeWorktree(ctx); err != nil {
			return nil, fmt.Errorf("its worktree cannot be removed: %w", err)
		}
	}
	if keepBranch {
		left = append(left, fmt.Sprintf("the branch %s is left, because its commits are on no other", w.Branch))
	} else if err := m.deleteBranch(ctx, ""); err != nil {
		left = append(left, fmt.Sprintf("the branch %s is left: %v", w.Branch, err))
	}
	return left, ctx.Err()
}

// IsLocked reports whether the user has locked the worktree in dir against removal.
func (r Repo) IsLocked(dir string) bool {
	registration := r.registrationOf(dir)
	return dir != "" && registration != "" && exists(filepath.Join(registration, "locked"))
}
