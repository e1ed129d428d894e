package drive

import (
	"context"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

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
