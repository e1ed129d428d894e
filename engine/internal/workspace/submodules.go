package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// gitlinkMode is the mode that git gives to a submodule.
const gitlinkMode = "160000"

// setUpSubmodules checks out the submodules of a new worktree, at any depth, and returns a warning for each that stays empty.
// One that is checked out in the working tree from is cloned from there, which needs no network and finds unpushed commits.
func (r Repo) setUpSubmodules(ctx context.Context, from string) []string {
	if !exists(filepath.Join(r.Top, ".gitmodules")) {
		return nil
	}
	entries, err := r.gitList(ctx, invocation{args: []string{"config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`}, mayMiss: true})
	if err != nil {
		return []string{"the worktree's submodules are empty: " + err.Error()}
	}
	var warnings []string
	for _, entry := range entries {
		key, path, _ := strings.Cut(entry, "\n")
		dir, source := filepath.Join(r.Top, path), filepath.Join(from, path)
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !filepath.IsLocal(path) {
			continue // Git makes a folder for each submodule that the commit really has.
		}
		if err := r.setUpSubmodule(ctx, strings.TrimSuffix(key, ".path"), path, source); err != nil {
			warnings = append(warnings, fmt.Sprintf("the submodule %s could not be set up: %v", dir, err))
		} else {
			warnings = append(warnings, Repo{Top: dir}.setUpSubmodules(ctx, source)...)
		}
	}
	return warnings
}

// setUpSubmodule checks out the submodule at path, whose settings are in section.
func (r Repo) setUpSubmodule(ctx context.Context, section, path, source string) error {
	if _, err := os.Stat(filepath.Join(source, ".git")); err != nil {
		_, err := r.git(ctx, nil, "submodule", "--quiet", "update", "--init", "--", ":(literal)"+path)
		return err
	}
	// These settings hold for this one command, because all worktrees share the configuration.
	local := configEnv([2]string{section + ".url", source}, [2]string{section + ".active", "true"}, [2]string{"protocol.file.allow", "always"})
	if _, err := r.git(ctx, local, "submodule", "--quiet", "update", "--checkout", "--", ":(literal)"+path); err != nil {
		return err
	}
	origin, err := Repo{Top: source}.git(ctx, nil, "config", "--default=", "--get", "remote.origin.url")
	if err == nil && origin != "" {
		_, err = Repo{Top: filepath.Join(r.Top, path)}.git(ctx, nil, "config", "remote.origin.url", origin)
	}
	return err
}
