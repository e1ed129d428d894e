package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// givenWorktreesFile keeps the copy and setup that were given besides the loop's, so that the run's forks get them too.
const givenWorktreesFile = "worktrees.json"

// mergeWorktrees adds the patterns of more to those of base, and puts its setup, if it has one, in place of base's.
func mergeWorktrees(base loop.Worktrees, more *loop.Worktrees) loop.Worktrees {
	if more == nil {
		return base
	}
	return loop.Worktrees{Copy: slices.Concat(base.Copy, more.Copy), Setup: cmp.Or(more.Setup, base.Setup)}
}

// checkWorktrees refuses a pattern that the checker would refuse in a loop file.
func checkWorktrees(given *loop.Worktrees) error {
	if given == nil {
		return nil
	}
	for _, pattern := range given.Copy {
		if _, err := filepath.Match(pattern, ""); err != nil {
			return &OptionError{[]string{fmt.Sprintf(`%q is not a pattern to copy; close each [ with ], or write \[ for the bracket itself`, pattern)}}
		}
		if !filepath.IsLocal(pattern) {
			return &OptionError{[]string{fmt.Sprintf("%q is not a path inside the project, so it cannot be copied; write it from the project's folder", pattern)}}
		}
	}
	return nil
}

func (r *Run) saveGivenWorktrees(given loop.Worktrees) error {
	if len(given.Copy) == 0 && given.Setup == "" {
		return nil
	}
	data, err := json.Marshal(given)
	if err != nil {
		return err
	}
	return r.folder.Replace(r.folder.PrivateName(givenWorktreesFile), data)
}

func (r *Run) givenWorktrees() (loop.Worktrees, error) {
	var given loop.Worktrees
	data, err := os.ReadFile(r.folder.Private(givenWorktreesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return given, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &given)
	}
	return given, err
}
