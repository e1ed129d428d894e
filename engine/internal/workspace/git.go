// Package workspace takes checkpoints of a git repository and makes worktrees of it, with the
// user's git. It never writes to the user's index, HEAD or stash, or to a branch that it did not make.
package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// maxOutput bounds a diff, and is far more than any other command prints.
const maxOutput = 4 << 20

// Repo is a working tree.
type Repo struct {
	Top    string
	Prefix string // the way from Top to the folder that was asked about
	index  string
}

// ErrNoRepo says that a folder is in no working tree, or that there is no git.
var ErrNoRepo = errors.New("is not in a git repository")

// Find returns the working tree that dir is in.
func Find(ctx context.Context, dir string) (Repo, error) {
	out, err := Repo{Top: dir}.git(ctx, nil, "rev-parse", "--show-toplevel", "--show-prefix", "--path-format=absolute", "--git-path", "index")
	lines := strings.Split(out, "\n")
	switch {
	case err != nil && (errors.Is(err, exec.ErrNotFound) || strings.Contains(err.Error(), "not a git repository")):
		return Repo{}, fmt.Errorf("%s %w", dir, ErrNoRepo)
	case err != nil:
		return Repo{}, err
	case len(lines) != 3:
		return Repo{}, fmt.Errorf("git cannot tell where the repository of %s is; it must be version 2.31 or later", dir)
	}
	return Repo{Top: lines[0], Prefix: lines[1], index: lines[2]}, nil
}

// git runs a command at the top of the tree, with none of the user's hooks, and returns its output without the last newline.
func (r Repo) git(ctx context.Context, env []string, args ...string) (string, error) {
	var stdout, stderr limitedBuffer
	result, err := proc.Run(ctx, proc.Spec{
		Argv: append(strings.Fields("git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c core.splitIndex=false -c core.safecrlf=false -c core.quotePath=false"), args...),
		Dir:  r.Top, Env: slices.Concat(WithoutLocalEnv(os.Environ()), []string{"LC_ALL=C", "GIT_OPTIONAL_LOCKS=0"}, env), Stdout: &stdout, Stderr: &stderr, Tag: "git",
	})
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", err
	case result.Exit != 0:
		return "", fmt.Errorf("git %s: %s", args[0], strings.Join(strings.Fields(stderr.kept.String()), " "))
	}
	return strings.TrimSuffix(stdout.kept.String(), "\n"), nil
}

// limitedBuffer keeps the first maxOutput bytes that are written to it.
type limitedBuffer struct{ kept bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	b.kept.Write(p[:min(len(p), maxOutput-b.kept.Len())])
	return len(p), nil
}

// Head returns the commit that is checked out, or "" before the first.
func (r Repo) Head(ctx context.Context) (string, error) {
	return r.git(ctx, nil, "rev-list", "--ignore-missing", "--max-count=1", "HEAD", "--")
}
