package workspace

import (
	"context"
	"io"
	"os"
	"path/filepath"
)

// SaveDiff writes the whole patch from one tree to another, and then the footer, to a file, which appears complete or not at all.
func (r Repo) SaveDiff(ctx context.Context, from, to, footer, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	scratch, err := os.CreateTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return err
	}
	defer func() { _, _ = scratch.Close(), os.Remove(scratch.Name()) }()
	if _, err := r.git(ctx, nil, "diff-tree", "-r", "--find-renames", "--patch", "--output="+scratch.Name(), from, to); err != nil {
		return err
	}
	if _, err := scratch.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	if _, err := scratch.WriteString(footer); err != nil {
		return err
	}
	if err := scratch.Sync(); err != nil {
		return err
	}
	return os.Rename(scratch.Name(), path)
}
