package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// worktreesVariable names the folder for all worktrees, in place of the one in the user's data folder.
const worktreesVariable = "LOOPDESK_WORKTREES"

// worktreesRoot returns the folder for the worktrees of all repositories.
func worktreesRoot() (string, error) {
	if dir := os.Getenv(worktreesVariable); dir != "" {
		return filepath.Abs(dir)
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return filepath.Join(data, "loopdesk", "worktrees"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "loopdesk", "worktrees"), err
}

// worktreesFolder makes the folder for the worktrees of one repository, and returns its real path.
func worktreesFolder(commonDir string) (string, error) {
	root, err := worktreesRoot()
	if err != nil {
		return "", err
	}
	project := filepath.Base(strings.TrimSuffix(commonDir, "/.git"))
	parent := filepath.Join(root, fmt.Sprintf("%.40s-%.8s", strings.TrimLeft(project, "."), store.Sum([]byte(commonDir))))
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(parent)
}

// makeWorktreeFolder makes an empty folder for a worktree, among those of the same repository, and returns its real path.
func (r Repo) makeWorktreeFolder(commonDir, name string) (string, error) {
	parent, err := worktreesFolder(commonDir)
	if err != nil {
		return "", err
	}
	if _, inside := r.relativePath(parent); inside {
		if err := store.IgnoreAll(parent); err != nil {
			return "", err
		}
	}
	// A repository that once had the same path may have left a worktree of that name.
	dir := filepath.Join(parent, name)
	for n := 2; ; n++ {
		if err := os.Mkdir(dir, 0o755); err == nil {
			return dir, nil
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		dir = filepath.Join(parent, fmt.Sprint(name, "-", n))
	}
}
