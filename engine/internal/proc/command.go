package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func command(spec Spec, mark string) (*exec.Cmd, error) {
	if len(spec.Argv) == 0 {
		return nil, errors.New("no program to run")
	}
	dir, err := filepath.Abs(spec.Dir)
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	path, err := lookPath(spec.Argv[0], dir, spec.Env)
	if err != nil {
		return nil, err
	}
	// If two entries have the same name, exec keeps the later one.
	env := slices.Concat(spec.Env, []string{"PWD=" + dir, markerEntry(mark)})
	return &exec.Cmd{Path: path, Args: spec.Argv, Dir: dir, Env: env, SysProcAttr: childAttributes(spec.Interrupt)}, nil
}

// lookPath finds a program as a shell in dir with that environment would.
func lookPath(name, dir string, env []string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	search := os.Getenv("PATH")
	for _, entry := range env {
		if value, ok := strings.CutPrefix(entry, "PATH="); ok {
			search = value
		}
	}
	for _, folder := range filepath.SplitList(search) {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(dir, folder)
		}
		if path, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
			return path, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

// startError reports a missing working directory as such, because the system's error would blame the program.
func startError(cmd *exec.Cmd, err error) error {
	if _, dirErr := os.Stat(cmd.Dir + "/"); dirErr != nil {
		return fmt.Errorf("cannot enter the working directory %s: %w", cmd.Dir, errors.Unwrap(dirErr))
	}
	return err
}
