package workspace

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// CommitTimes returns when each commit was made that to has and from lacks. From is empty before the first commit.
func (r Repo) CommitTimes(ctx context.Context, from, to string) ([]time.Time, error) {
	args := []string{"rev-list", "--timestamp", to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.git(ctx, nil, append(args, "--")...)
	var times []time.Time
	for line := range strings.Lines(out) {
		stamp, _, _ := strings.Cut(line, " ")
		if seconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
			times = append(times, time.Unix(seconds, 0))
		}
	}
	return times, err
}

// Unfinished returns the name of the git command that is under way in dir's working tree, such as a rebase that has stopped, or "".
func Unfinished(ctx context.Context, dir string) (string, error) {
	gitDir, err := Repo{Top: dir}.GitDir(ctx)
	if err != nil {
		return "", err
	}
	return unfinishedIn(gitDir), nil
}

func unfinishedIn(gitDir string) string {
	for _, sign := range []struct{ file, command string }{
		{"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"}, {"rebase-merge", "rebase"}, {"MERGE_HEAD", "merge"},
		{"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"}, {"BISECT_LOG", "bisect"},
	} {
		if _, err := os.Stat(filepath.Join(gitDir, sign.file)); err == nil {
			return "git " + sign.command
		}
	}
	return ""
}
