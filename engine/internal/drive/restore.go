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

// checkProject returns errProjectGone if the run's project has been deleted or moved, so that its folder must not be made again.
func (d *driver) checkProject() error {
	s := d.ledger.State
	project := s.WorkDir
	if s.Worktree != nil {
		project = s.Worktree.Repo
	}
	if _, err := os.Stat(project); errors.Is(err, fs.ErrNotExist) {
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
	_, err := d.ledger.Commit(ctx, func(m *ledger.Move) error {
		return m.Add(machine.Event{Warned: "the run's folder was deleted, perhaps by git clean -x: its journal is saved, " +
			"its logs and documents are gone. --runs-dir keeps runs outside the repository"})
	})
	return err
}
