package workspace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// Step is one visit of a commit or revert node. A Merge runs its git commands through one too.
type Step struct {
	Repo      Repo
	Branch    string // Branch is the run's. The step fails on any other.
	RunFolder string // RunFolder is never committed or reverted, even if git does not ignore it.
	// Files is a path to which the step adds extensions for its own files. They tell a repeat what was done before a crash.
	Files string

	Env            []string
	Tag            string
	Stdout, Stderr io.Writer
}

// gitCall is one command of a step.
type gitCall struct {
	index    string // It is a scratch index to use in place of the user's, if any.
	stdin    string
	env      []string
	ownHooks string // It is a folder with hooks of ours to run, if any.
	hooks    bool   // The user's hooks run, and what git prints is shown.
}

// git runs a command at the top of the tree, and returns its output without the last newline. The step's context limits its time.
func (s Step) git(ctx context.Context, call gitCall, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	spec := proc.Spec{Argv: []string{"git"}, Dir: s.Repo.Top, Env: append(ownEnv(s.Env), call.env...), Stdin: strings.NewReader(call.stdin), Stdout: s.Stdout, Stderr: s.Stderr, Tag: s.Tag}
	if !call.hooks {
		noHooks, err := s.Repo.hookSwitches(ctx, args[0])
		if err != nil {
			return "", err
		}
		settings := strings.Fields("-c core.splitIndex=false -c submodule.recurse=false -c rerere.enabled=false -c maintenance.auto=false")
		spec.Argv = slices.Concat([]string{"git", "-c", "core.hooksPath=" + cmp.Or(call.ownHooks, os.DevNull)}, settings, noHooks)
		spec.Env, spec.Stdout, spec.Stderr = append(spec.Env, falseVariable+"=false"), &stdout, &stderr
	}
	if call.index != "" {
		spec.Env = append(spec.Env, "GIT_INDEX_FILE="+call.index)
	}
	spec.Argv = append(spec.Argv, args...)
	ended, err := s.Repo.noteCommand(ctx, args[0], call.index == "")
	if err != nil {
		return "", err
	}
	defer ended()
	result, err := proc.Run(ctx, spec)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return "", err
	} else if result.Exit != 0 {
		return "", fmt.Errorf("git %s exited %d. %s", args[0], result.Exit, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSuffix(stdout.String(), "\n"), nil
}

// paths runs a command that prints paths with -z, and returns them.
func (s Step) paths(ctx context.Context, index string, args ...string) ([]string, error) {
	out, err := s.git(ctx, gitCall{index: index}, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func (s Step) checkBranch(ctx context.Context) error {
	now, err := s.Repo.CurrentBranch(ctx)
	if err != nil || now == s.Branch {
		return err
	}
	return fmt.Errorf("the run's branch is %s, but %s is checked out; switch back", cmp.Or(s.Branch, "a detached HEAD"), cmp.Or(now, "a detached HEAD"))
}

// copyOfIndex returns the path of a fresh copy of the user's index.
func (s Step) copyOfIndex() (string, error) {
	index := s.Files + ".index"
	if err := errors.Join(os.RemoveAll(index), os.RemoveAll(index+".lock")); err != nil {
		return "", err
	}
	if err := copyIndex(s.Repo.index, index); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return index, nil
}

// untracked returns the paths that the index lacks and git does not ignore, but for those below skip and the folders of runs.
// A repository that lies in the tree is one path, which ends in a slash.
func (s Step) untracked(ctx context.Context, index string, skip []string) ([]string, error) {
	if inside, ok := s.Repo.relativePath(s.RunFolder); ok {
		skip = append(slices.Clip(skip), inside)
	}
	all, err := s.paths(ctx, index, "ls-files", "-z", "--others", "--exclude-standard")
	inRunFolder := s.Repo.inRunFolder()
	return slices.DeleteFunc(all, func(path string) bool {
		return inRunFolder(path) || slices.ContainsFunc(skip, func(dir string) bool { return strings.HasPrefix(path+"/", strings.TrimSuffix(dir, "/")+"/") })
	}), err
}

func isRepository(untrackedPath string) bool { return strings.HasSuffix(untrackedPath, "/") }

// stage puts all changes to tracked files, and those new paths, into an index.
func (s Step) stage(ctx context.Context, index string, newPaths []string) error {
	if _, err := s.git(ctx, gitCall{index: index}, "add", "--update"); err != nil {
		return err
	}
	var list strings.Builder
	for _, path := range newPaths {
		list.WriteString(strings.TrimSuffix(path, "/") + "\x00")
	}
	_, err := s.git(ctx, gitCall{index: index, stdin: list.String()}, "update-index", "--add", "--replace", "--remove", "-z", "--stdin")
	if err != nil {
		return err
	}
	return s.unstageRunFolders(ctx, index)
}

// ListPaths joins a few paths for a message.
func ListPaths(paths []string) string {
	const most = 8
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
}
