package drive

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// folderProbe is how often a driver with nothing to do looks whether the run's folder is still there.
const folderProbe = time.Second

var errProjectGone = errors.New("the run's folder is gone, and so is its project. If they were moved, resume the run in the new place")

// abandoned reports whether nothing runs, and the run's folder has been deleted or moved together with its project.
// The folder must then not be made again.
func (d *driver) abandoned() bool {
	s := d.ledger.State
	project := s.WorkDir
	if s.Worktree != nil {
		project = s.Worktree.Repo
	}
	_, err := os.Stat(project)
	return errors.Is(err, fs.ErrNotExist) && d.idle() && d.ledger.Deleted()
}

func (d *driver) leaveIfAbandoned() error {
	if d.abandoned() {
		return errProjectGone
	}
	return nil
}

// restoreFolder saves a run whose folder was deleted under it. Git ignores the
// folder, so a node's `git clean -fdx` is enough to do that.
func (d *driver) restoreFolder(ctx context.Context) error {
	if err := d.ledger.RestoreFolder(); err != nil {
		return err
	}
	d.release()
	if err := d.lockAndWatch(); err != nil {
		return err
	}
	if len(d.asked) > 0 {
		if err := d.lockRequests(); err != nil {
			return err
		}
	}
	_, err := d.ledger.Commit(ctx, func(m *ledger.Move) error {
		return m.Add(machine.Event{Warned: "the run's folder was deleted, perhaps by git clean -x: its journal is saved, " +
			"its logs and documents are gone. --runs-dir keeps runs outside the repository"})
	})
	return err
}
