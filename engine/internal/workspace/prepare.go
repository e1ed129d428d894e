package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// setupTail is how many bytes from the end of a failed setup's output its error shows.
const setupTail = 4 << 10

// copyIgnored copies the ignored files that match a pattern from one folder of work into this one, and reports whether there
// were any. A file that would not be ignored here is not copied, because the run might commit it.
func (r Repo) copyIgnored(ctx context.Context, from Repo, pattern string) (bool, error) {
	glob := ":(glob)" + filepath.Clean(pattern)
	paths, err := from.gitList(ctx, invocation{args: []string{
		"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", glob, glob + "/**", ":(exclude,glob)**/.loopdesk/**",
	}})
	if err != nil || len(paths) == 0 {
		return false, err
	}
	for i, path := range paths {
		paths[i] = "./" + path // A leading colon would otherwise have a meaning to git.
	}
	paths, err = r.gitList(ctx, invocation{args: []string{"check-ignore", "-z", "--stdin"}, paths: paths, mayMiss: true})
	if err != nil {
		return false, err
	}
	for _, path := range paths {
		if err := cmp.Or(ctx.Err(), copyPath(filepath.Join(from.Top, path), filepath.Join(r.Top, path))); err != nil && !errors.Is(err, fs.ErrExist) {
			return false, err
		}
	}
	return len(paths) > 0, nil
}

// copyPath copies a file with its permissions, a link as a link, or a folder. It replaces nothing.
func copyPath(from, to string) error {
	info, err := os.Lstat(from)
	if err := cmp.Or(err, os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	if info.IsDir() { // Git lists a nested repository as one folder.
		return os.CopyFS(to, os.DirFS(from))
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	src, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = src.Close() }()
	dst, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(dst, src)
	return errors.Join(err, dst.Close())
}

// runSetup runs a worktree's setup command in dir, if there is one, with its output in the file logPath.
func runSetup(ctx context.Context, dir, command, logPath string) error {
	if command == "" {
		return nil
	}
	log, err := store.Open(logPath, os.O_TRUNC)
	if err != nil {
		return err
	}
	result, err := proc.Run(ctx, proc.Spec{
		Argv: []string{"sh", "-c", command}, Dir: dir, Env: WithoutLocalEnv(os.Environ()), Stdout: log, Stderr: log, Tag: logPath,
	})
	if err := cmp.Or(ctx.Err(), err, log.Close()); err != nil || result.Exit == 0 {
		return err
	}
	output, err := store.Tail(logPath, setupTail)
	return errors.Join(errors.New(strings.TrimSpace(fmt.Sprintf("its setup exited %d: %s\n%s", result.Exit, command, output))), err)
}
