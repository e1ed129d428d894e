package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// editPath returns the path from the top of the file that the Edit changes, or "" if there is none in the repository.
func (m Merge) editPath() string {
	if m.Edit == nil {
		return ""
	}
	if path, inside := m.Into.relativePath(m.Edit.Path); inside {
		return path
	}
	return ""
}

// commitEdit sets c.Tip. If git tracks the file, the Edit becomes a part of the last commit.
func (m Merge) commitEdit(ctx context.Context, s Step, c *Candidate) error {
	c.Tip = c.Unedited
	path := m.editPath()
	if path == "" || c.Tip == c.Base {
		return nil
	}
	tracked, err := s.Repo.git(ctx, nil, "ls-files", "--", ":(literal)"+path)
	if info, statErr := os.Lstat(filepath.Join(s.Repo.Top, path)); err != nil || tracked == "" || statErr != nil || !info.Mode().IsRegular() {
		return err
	}
	changed, err := m.Edit.Apply(filepath.Join(s.Repo.Top, path))
	if err != nil {
		fmt.Fprintf(m.Stderr, "%s is not changed in the commit: %v\n", path, err)
	}
	if err != nil || !changed {
		return nil //nolint:nilerr // The user's own copy may fit the edit, where the committed one does not.
	}
	c.Edited = true
	_, err = s.git(ctx, gitCall{}, "commit", "--quiet", "--amend", "--no-edit", "--allow-empty", "--allow-empty-message", "--cleanup=whitespace", "--only", "--", ":(literal)"+path)
	if err == nil {
		c.Tip, err = s.Repo.Head(ctx)
	}
	return err
}

// ApplyEditInPlace makes the Edit in the user's own file, if the commits that have landed do not hold it.
func (m Merge) ApplyEditInPlace(c Candidate) error {
	if m.Edit == nil || c.Edited {
		return nil
	}
	_, err := m.Edit.Apply(m.Edit.Path)
	return err
}

// withoutOwnEdit settles the conflict in the Edit's file if all that the work did there was to make the Edit itself.
// It returns the conflicts that are left.
func (m Merge) withoutOwnEdit(ctx context.Context, s Step, conflicts []string, fork, work string) ([]string, error) {
	path := m.editPath()
	i := slices.Index(conflicts, path)
	if i < 0 || !m.isOnlyEdited(ctx, path, fork, work) {
		return conflicts, nil
	}
	if _, err := s.git(ctx, gitCall{}, "checkout", "--quiet", "HEAD", "--", ":(literal)"+path); err != nil {
		return conflicts, ctx.Err() // The target has deleted the file, which is a real conflict.
	}
	return slices.Delete(conflicts, i, i+1), nil
}

func (m Merge) isOnlyEdited(ctx context.Context, path, fork, work string) bool {
	before, beforeErr := m.Into.FileAt(ctx, fork, path)
	after, afterErr := m.Into.FileAt(ctx, work, path)
	scratch := m.Files + ".edit" + filepath.Ext(path)
	if beforeErr != nil || afterErr != nil || os.WriteFile(scratch, []byte(before), 0o600) != nil {
		return false
	}
	defer func() { _ = os.Remove(scratch) }()
	_, applyErr := m.Edit.Apply(scratch)
	edited, err := os.ReadFile(scratch)
	return applyErr == nil && err == nil && string(edited) == after
}
