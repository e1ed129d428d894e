package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

const (
	checkpointTimeout = time.Minute
	// lastCheckpointTimeout is short because a run that has ended cannot be aborted, and its driver should leave.
	lastCheckpointTimeout = 5 * time.Second
	timeoutVariable       = "LOOPDESK_CHECKPOINT_TIMEOUT"

	// Once a run's checkpoints take maxCheckpointBytes in git, it takes only those that a revert needs.
	maxCheckpointBytes = 256 << 20
	// Their size is measured after a snapshot that read measureAfterBytes, and otherwise at every measureEvery-th.
	measureAfterBytes = 1 << 20
	measureEvery      = 64
)

var errWorkedSince = errors.New("it was cut off, and an agent may have worked since")

// Ref returns the ref that keeps a run's checkpoints. Each has the one before it as a parent, so one ref is enough.
func Ref(s *machine.State) string {
	return "refs/loopdesk/" + store.Sum(machine.Identity(s))[:16]
}

// snapshotJob holds all that taking a checkpoint needs, so that the ledger can go on reading the journal meanwhile.
type snapshotJob struct {
	checkpoint, last machine.Checkpoint
	workDir, runDir  string
	ref, message     string
	timeout          time.Duration
	forRevert        bool
	earlier          int    // how many checkpoints the run has
	stopped          bool   // the run has been told that it has no checkpoints
	subject          string // when it is taken, for a warning
}

func (l *Ledger) newSnapshotJob(m machine.Machine, c machine.Checkpoint) snapshotJob {
	s, timeout := m.State, checkpointTimeout
	if s.End != nil {
		timeout = lastCheckpointTimeout
	}
	return snapshotJob{
		checkpoint: c, last: machine.LastCheckpoint(s, nil), workDir: s.WorkDir, runDir: string(l.Folder), timeout: timeout,
		ref: Ref(s), message: fmt.Sprintf("Checkpoint of the run %s at %s", s.ID, s.At), subject: describeCheckpoint(s, c),
		forRevert: slices.ContainsFunc(c.Before, m.IsRevertPoint), earlier: len(s.Checkpoints), stopped: s.NoCheckpoints != "",
	}
}

// run takes the checkpoint, and returns the events that record it or its failure. It returns none if ctx ends first.
func (j snapshotJob) run(ctx context.Context) []machine.Event {
	limit, err := time.ParseDuration(cmp.Or(os.Getenv(timeoutVariable), j.timeout.String()))
	if err != nil || limit <= 0 {
		return []machine.Event{failedCheckpoint(j.subject, errors.New(timeoutVariable+" must be a duration such as 5m"))}
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	events, err := j.take(limited)
	switch {
	case err == nil:
		return events
	case ctx.Err() != nil:
		return nil
	case limited.Err() != nil:
		err = fmt.Errorf("git took more than %s; have it ignore what is slow to read, or raise %s", limit, timeoutVariable)
	case errors.Is(err, workspace.ErrNoRepo) && !j.stopped:
		return []machine.Event{{NoCheckpoints: "the working directory is not in a git repository"}}
	case errors.Is(err, workspace.ErrForeignRepo) && !j.stopped:
		return []machine.Event{{NoCheckpoints: err.Error()}}
	}
	return []machine.Event{failedCheckpoint(j.subject, err)}
}

func (j snapshotJob) take(ctx context.Context) ([]machine.Event, error) {
	c := j.checkpoint
	repo, err := workspace.Find(ctx, j.workDir)
	if err != nil {
		return nil, err
	}
	files, err := repo.Snapshot(ctx, j.runDir)
	if err != nil {
		return nil, err
	}
	c.Tree, c.LeftOut = files.Tree, slices.Concat(files.LeftOut, files.Stale)
	events := append([]machine.Event{{Checkpoint: &c}}, warnOfLeftOut(c.LeftOut, j.last.LeftOut)...)
	if j.forRevert {
		if err := checkRevertPoint(files); err != nil {
			return nil, err
		}
		if files.Without != "" {
			c.LeftOut = append(c.LeftOut, files.Without)
		}
	}
	c.Head, err = repo.Head(ctx)
	if err != nil {
		return nil, err
	}
	if c.Tree == j.last.Tree && c.Head == j.last.Head {
		c.Commit = j.last.Commit
		return events, repo.SetRef(ctx, j.ref, c.Commit)
	}
	c.Commit, err = repo.Commit(ctx, j.ref, c.Tree, j.message, c.Head, j.last.Commit)
	if err != nil {
		return nil, err
	}
	if !j.stopped && (files.Size >= measureAfterBytes || j.earlier%measureEvery == measureEvery-1) {
		if used, err := repo.DiskUsage(ctx, c.Commit); err == nil && used > maxCheckpointBytes {
			events = append(events, machine.Event{NoCheckpoints: "they have reached their size limit"}, machine.Event{Warned: fmt.Sprintf(
				"the run's checkpoints take %d MiB in git, so it takes no more, except for a revert; have git ignore large files that change", used>>20)})
		}
	}
	return events, nil
}

// checkRevertPoint fails if a revert to a snapshot could destroy a file, because the snapshot neither holds nor names it.
func checkRevertPoint(files workspace.Snapshot) error {
	for _, path := range files.LeftOut {
		if !utf8.ValidString(path) {
			return fmt.Errorf("%q can be neither stored nor named, since its name is not UTF-8; rename it, or have git ignore it", path)
		}
	}
	return files.CheckTracked()
}

// warnOfLeftOut returns a warning about the paths that the checkpoint before did not leave out too.
func warnOfLeftOut(leftOut, before []string) []machine.Event {
	known := slices.Sorted(slices.Values(before))
	fresh := slices.DeleteFunc(slices.Clone(leftOut), func(path string) bool {
		_, found := slices.BinarySearch(known, strings.ToValidUTF8(path, "\uFFFD"))
		return found
	})
	if len(fresh) == 0 {
		return nil
	}
	return []machine.Event{{Warned: fmt.Sprintf("checkpoints leave out %s: they keep no nested repository, no file that git cannot read, "+
		"and untracked files only up to %d MiB each and %d MiB in all", workspace.ListPaths(fresh), workspace.MaxUntrackedFile>>20, workspace.MaxUntrackedTotal>>20)}}
}

func failedCheckpoint(subject string, cause error) machine.Event {
	return machine.Event{Warned: fmt.Sprintf("a checkpoint could not be taken %s: %v", subject, cause)}
}

// describeCheckpoint says when a checkpoint is taken, such as "after build@2".
func describeCheckpoint(s *machine.State, c machine.Checkpoint) string {
	switch {
	case len(c.After) > 0:
		return fmt.Sprintf("after %s@%d", s.Visit(c.After[0]).Node, s.Visit(c.After[0]).Number)
	case len(c.Before) > 0:
		return fmt.Sprintf("before %s@%d", s.Visit(c.Before[0]).Node, s.Visit(c.Before[0]).Number)
	}
	return "at " + s.At
}
