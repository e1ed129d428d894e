package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ErrForeignRepo says that a folder lies in a repository that is not its own, such as one of dotfiles in the home folder.
var ErrForeignRepo = errors.New("git init would give the project a repository of its own")

// CheckProject returns ErrForeignRepo if the repository only encloses the folder that
// Find was given. A snapshot would then hold files that are no part of the project.
func (r Repo) CheckProject(ctx context.Context) error {
	if err := r.CheckTracked(ctx); err != nil {
		return err
	}
	if r.Prefix != "" {
		ignored, err := r.git(ctx, nil, "check-ignore", "--no-index", "--", "./"+strings.TrimSuffix(r.Prefix, "/"))
		if err == nil && ignored != "" {
			return r.foreign("ignores " + r.Prefix)
		}
	}
	if home, _ := filepath.EvalSymlinks(os.Getenv("HOME")); home != r.Top {
		return nil
	}
	if shown, _ := r.git(ctx, nil, "config", "status.showUntrackedFiles"); r.Prefix != "" || shown == "no" {
		return r.foreign("is your whole home folder")
	}
	return nil
}

// CheckTracked returns ErrForeignRepo if the folder that Find was given lies below the top, and holds no tracked file.
func (r Repo) CheckTracked(ctx context.Context) error {
	if r.Prefix == "" {
		return nil
	}
	tracked, err := r.git(ctx, nil, "ls-files", "--", ":(literal)"+r.Prefix)
	if err == nil && tracked == "" {
		return r.foreign("tracks nothing in " + r.Prefix)
	}
	return err
}

func (r Repo) foreign(why string) error {
	return fmt.Errorf("the repository in %s %s; %w", r.Top, why, ErrForeignRepo)
}
