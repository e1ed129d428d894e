package examples

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Tour copies the tour to a new temporary folder, and returns its path. Where git is installed, the folder is a repository.
func Tour() (string, error) {
	files, _ := fs.Sub(FS, "tour") // Only a malformed name fails.
	dir, err := os.MkdirTemp("", "loopdesk-tour-")
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return dir, err
	}
	if err := makeRepository(dir); err != nil && !errors.Is(err, exec.ErrNotFound) {
		return dir, fmt.Errorf("the tour's repository cannot be made in %s: %w", dir, err)
	}
	return dir, nil
}

// makeRepository commits the files of dir to a new repository there. It uses none of the user's git settings, hooks or variables.
func makeRepository(dir string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	for _, line := range []string{"init --quiet", "add .", "-c user.name=loopdesk -c user.email=loopdesk@localhost commit --quiet --message=Begin"} {
		git := exec.CommandContext(ctx, "git", strings.Fields(line)...)
		git.Dir, git.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
	}
	return nil
}
