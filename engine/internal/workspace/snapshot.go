package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Snapshot is the files of a working tree at one moment.
type Snapshot struct {
	Tree string
	// LeftOut are the untracked paths that Tree lacks though git does not ignore them: files that are too
	// large or cannot be read, and nested repositories. They are sorted, and a folder has no slash at its end.
	LeftOut []string
	Stale   []string // Stale are the tracked files that could not be read. Tree has them as the index does.
	Without string   // Without is the path of the folder that was to be left out, if git does not ignore it.
	Size    int64    // Size is how many bytes of changed and untracked files were read.
}

// CheckTracked returns an error if the snapshot lacks the present content of a tracked file.
func (s Snapshot) CheckTracked() error {
	if len(s.Stale) > 0 {
		return fmt.Errorf("git cannot read the tracked file %q; check its permissions and filters", s.Stale[0])
	}
	return nil
}

// Tree returns the tree of a snapshot that holds every tracked file as it is.
func (r Repo) Tree(ctx context.Context, without string) (string, error) {
	s, err := r.Snapshot(ctx, without)
	return s.Tree, cmp.Or(err, s.CheckTracked())
}

// Snapshot stores the files as they are, with untracked ones up to a size. It leaves out
// what git ignores, and the folder without. The work is done in a copy of the index.
func (r Repo) Snapshot(ctx context.Context, without string) (Snapshot, error) {
	return r.snapshot(ctx, without, r.chooseUntracked)
}

// snapshot is like Snapshot, but lets choose say which untracked paths are kept.
func (r Repo) snapshot(ctx context.Context, without string, choose func(paths []string) (kept, leftOut []string)) (Snapshot, error) {
	if err := r.CheckProject(ctx); err != nil {
		return Snapshot{}, err
	}
	scratch, err := os.MkdirTemp("", "loopdesk-index-")
	if err != nil {
		return Snapshot{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file := filepath.Join(scratch, "index")
	if err := copyIndex(r.index, file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Snapshot{}, err
	}
	// In a sparse checkout, git would refuse the files outside its patterns.
	index := scratchIndex{r, append(configEnv([2]string{"core.sparseCheckout", "false"}, [2]string{"core.ignoreStat", "false"}), "GIT_INDEX_FILE="+file)}
	changed, untracked, err := index.list(ctx)
	if err != nil {
		return Snapshot{}, err
	}
	var s Snapshot
	s.Stale, err = index.addTracked(ctx, changed)
	if err != nil {
		return Snapshot{}, err
	}
	if inside, ok := r.relativePath(without); ok {
		isInside := func(path string) bool { return strings.HasPrefix(path, inside+"/") }
		if slices.ContainsFunc(untracked, isInside) {
			s.Without, untracked = inside, slices.DeleteFunc(untracked, isInside)
		}
	}
	kept, leftOut := choose(untracked)
	failed, err := index.add(ctx, kept)
	if err != nil {
		return Snapshot{}, err
	}
	s.LeftOut, s.Size = slices.Sorted(slices.Values(append(leftOut, failed...))), r.sizeOf(changed)+r.sizeOf(kept)
	s.Tree, err = r.git(ctx, index.env, "write-tree")
	return s, err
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
