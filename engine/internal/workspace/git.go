// Package workspace takes checkpoints of a git repository and makes worktrees of it, with the
// user's git. Only a Step, a Merge and a switch to the run's own branch change the user's index, HEAD or stash.
package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

const (
	// maxOutput bounds a diff, and is far more than any other command prints, except for lists of paths.
	maxOutput = 4 << 20
	// gitTimeout limits a git command whose context has no deadline.
	gitTimeout = 2 * time.Minute
)

// Repo is a working tree.
type Repo struct {
	Top    string
	Prefix string // the way from Top to the folder that was asked about
	index  string
	// gitDir and commonDir are what GitDir and CommonDir return. They are empty unless Find made the Repo.
	gitDir, commonDir string
	hooks             *configuredHooks // nil unless Find made the Repo
}

// ErrNoRepo says that a folder is in no working tree, or that there is no git.
var ErrNoRepo = errors.New("is not in a git repository")

// Find returns the working tree that dir is in.
func Find(ctx context.Context, dir string) (Repo, error) {
	out, err := Repo{Top: dir}.git(ctx, nil, "rev-parse", "--show-toplevel", "--show-prefix", "--path-format=absolute", "--git-path", "index", "--git-dir", "--git-common-dir")
	lines := strings.Split(out, "\n")
	switch {
	case err != nil && (errors.Is(err, exec.ErrNotFound) || strings.Contains(err.Error(), "not a git repository")):
		return Repo{}, fmt.Errorf("%s %w", dir, ErrNoRepo)
	case err != nil:
		return Repo{}, err
	case len(lines) != 5:
		return Repo{}, fmt.Errorf("git cannot tell where the repository of %s is; it must be version 2.31 or later", dir)
	}
	return Repo{Top: lines[0], Prefix: lines[1], index: lines[2], gitDir: lines[3], commonDir: lines[4], hooks: new(configuredHooks)}, nil
}

// git runs a command at the top of the tree, with none of the user's hooks, and returns its output without the last newline.
func (r Repo) git(ctx context.Context, env []string, args ...string) (string, error) {
	var stdout limitedBuffer
	if _, err := r.run(ctx, invocation{args: args, env: env, stdout: &stdout}); err != nil {
		return "", err
	}
	return strings.TrimSuffix(stdout.kept.String(), "\n"), nil
}

// gitList runs a command that ends each entry of its output with NUL, and returns all the entries.
func (r Repo) gitList(ctx context.Context, call invocation) ([]string, error) {
	var stdout strings.Builder
	call.stdout = &stdout
	_, err := r.run(ctx, call)
	return strings.FieldsFunc(stdout.String(), func(c rune) bool { return c == 0 }), err
}

// invocation is one run of git.
type invocation struct {
	args, env []string
	paths     []string // They are written to its input, each ended by NUL.
	stdout    io.Writer
	mayMiss   bool // Exit code 1 only says that nothing was found.
}

// run runs git within a time limit, and returns what it wrote to stderr.
func (r Repo) run(ctx context.Context, call invocation) (string, error) {
	noHooks, err := r.hookSwitches(ctx, call.args[0])
	if err != nil {
		return "", err
	}
	ended, err := r.noteCommand(ctx, call.args[0], false)
	if err != nil {
		return "", err
	}
	defer ended()
	var stderr limitedBuffer
	settings := strings.Fields("-c core.hooksPath=/dev/null -c core.fsmonitor=false -c core.splitIndex=false -c core.safecrlf=false -c core.quotePath=false")
	spec := proc.Spec{
		Argv: slices.Concat([]string{"git"}, settings, noHooks, call.args),
		Env:  slices.Concat(ownEnv(os.Environ()), []string{"LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", falseVariable + "=false"}, call.env),
		Dir:  r.Top, Stdout: call.stdout, Stderr: &stderr, Tag: "git",
	}
	if call.paths != nil {
		spec.Stdin = strings.NewReader(strings.Join(call.paths, "\x00") + "\x00")
	}
	if _, limited := ctx.Deadline(); !limited {
		spec.Timeout = gitTimeout
	}
	result, err := proc.Run(ctx, spec)
	said := strings.Join(strings.Fields(stderr.kept.String()), " ")
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", err
	case result.TimedOut:
		return "", fmt.Errorf("git %s did not finish within %s", call.args[0], gitTimeout)
	case result.Exit > 1 || result.Exit == 1 && !call.mayMiss:
		return "", fmt.Errorf("git %s: %s", call.args[0], said)
	}
	return said, nil
}

// ownEnv returns the environment of the engine's own git commands. It names no repository, but keeps
// the settings that this process was given in variables, as a CI job gives its identity and safe.directory.
func ownEnv(env []string) []string {
	env = WithoutLocalEnv(env)
	for _, name := range []string{"GIT_CONFIG_COUNT", "GIT_CONFIG_PARAMETERS"} {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// configEnv returns the variables that give git settings, which are pairs of a key and a value.
func configEnv(settings ...[2]string) []string {
	env := []string{fmt.Sprint("GIT_CONFIG_COUNT=", len(settings))}
	for i, s := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, s[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, s[1]))
	}
	return env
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
