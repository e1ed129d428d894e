package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// maxCommentedBytes is the size of the largest file in which a comment can name a line.
const maxCommentedBytes = 64 << 20

// reviewedFiles finds the files that the comments of one decision are about.
type reviewedFiles struct {
	run       *Run
	documents []Document
	hashes    map[string]string // hashes are those of the documents as the person saw them.

	repo       workspace.Repo
	top        string // top is the top of the repository, or the working directory where there is none.
	workDir    string
	seen, base string // seen and base are git trees. Either may be empty.
}

func (r *Run) reviewedFiles(ctx context.Context, s Snapshot, d Decision) (reviewedFiles, error) {
	documents, err := r.Documents(s)
	f := reviewedFiles{run: r, documents: documents, hashes: d.Seen, top: s.WorkDir, workDir: s.WorkDir}
	// Where git cannot be used, the files in the working directory can still be commented on.
	if repo, err := workspace.Find(ctx, s.WorkDir); err == nil && repo.CheckProject(ctx) == nil {
		f.repo, f.top, f.seen, f.base = repo, repo.Top, d.SeenTree, d.BaseTree
		if all := baselines(s); f.base == "" && len(all) > 0 {
			f.base = all[0].Tree
		}
	}
	return f, err
}

// find returns the comment with the Path and Document that are recorded, and the text of its file if it names a line.
// A file of the project comes before a document of the same name, unless the comment says that it is on a document.
func (f reviewedFiles) find(ctx context.Context, c Comment) (Comment, string, error) {
	isDocument := f.document(c.Path) != "" && !c.Removed
	if !c.Document && (!isDocument || filepath.Base(c.Path) == c.Path) {
		for _, path := range f.projectPaths(c.Path) {
			if text, err := f.readProjectFile(ctx, path, c); !errors.Is(err, fs.ErrNotExist) {
				c.Path = path
				return c, text, err
			}
		}
	}
	if !isDocument {
		return c, "", fs.ErrNotExist
	}
	c.Path, c.Document = f.document(c.Path), true
	if hash := f.hashes[c.Path]; hash != "" {
		if text, err := f.run.Stored(hash); err == nil {
			return c, text, nil
		}
	}
	text, err := readWithin(f.run.Dir(), c.Path, c.Line > 0)
	return c, text, err
}

// document returns the file of the document that a path names, or "".
func (f reviewedFiles) document(path string) string {
	for _, d := range f.documents {
		if path == d.File || path == f.run.Path(d.File) || path == f.run.folder.Path(d.File) {
			return d.File
		}
	}
	return ""
}

// projectPaths returns the paths from the project's top that a path may mean, the likeliest first. None leads outside it.
func (f reviewedFiles) projectPaths(path string) []string {
	paths := []string{filepath.Clean(path), filepath.Join(f.repo.Prefix, path)}
	switch {
	case path == "":
		return nil
	case strings.HasPrefix(path, "./"):
		slices.Reverse(paths)
	case filepath.IsAbs(path):
		// The two differ where the working directory was reached through a link. Rel cannot fail on absolute paths.
		fromTop, _ := filepath.Rel(f.top, path)
		fromWorkDir, _ := filepath.Rel(f.workDir, path)
		paths = []string{fromTop, filepath.Join(f.repo.Prefix, fromWorkDir)}
	}
	return slices.DeleteFunc(slices.Compact(paths), func(p string) bool { return !filepath.IsLocal(p) })
}

// readProjectFile reads the version of a file that a comment is about.
func (f reviewedFiles) readProjectFile(ctx context.Context, path string, c Comment) (string, error) {
	if c.Removed {
		return f.repo.FileAt(ctx, f.base, path)
	}
	if f.seen != "" && c.Line > 0 {
		if text, err := f.repo.FileAt(ctx, f.seen, path); !errors.Is(err, fs.ErrNotExist) {
			return text, err
		}
	}
	text, err := readWithin(f.top, path, c.Line > 0)
	for _, tree := range []string{f.seen, f.base} { // A comment on a whole file may be about its deletion.
		if errors.Is(err, fs.ErrNotExist) && c.Line == 0 && tree != "" {
			_, err = f.repo.FileAt(ctx, tree, path)
		}
	}
	return text, err
}

// readWithin checks that a folder has that path, and reads the file if withText is set. It follows no link out of the folder.
func readWithin(dir, path string, withText bool) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer func() { _ = root.Close() }()
	stat := root.Lstat
	if withText {
		stat = root.Stat
	}
	info, err := stat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG):
		return "", fs.ErrNotExist
	case err != nil || !withText:
		return "", err
	case !info.Mode().IsRegular() || info.Size() > maxCommentedBytes:
		return "", errors.New("it is not a regular file of at most 64 MiB; comment on it without a line")
	}
	data, err := root.ReadFile(path)
	return string(data), err
}
