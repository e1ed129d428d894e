package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// holderFile is in a working tree's own git folder, and names the folder of the run that commits there.
const holderFile = "loopdesk-run"

// CheckCheckout refuses a new run of a loop that commits if git has no identity in dir, or, unless
// the run gets a worktree of its own, if another run holds the checkout. It changes nothing.
func CheckCheckout(ctx context.Context, dir string, ownWorktree bool) error {
	repo, err := workspace.Find(ctx, dir)
	if errors.Is(err, workspace.ErrNoRepo) {
		return machine.Refuse("this loop commits its work, but " + err.Error() + "; run it in one")
	} else if err != nil {
		return err
	}
	if err := repo.CheckIdentity(ctx); err != nil {
		return machine.Refuse(err.Error())
	}
	gitDir, err := repo.GitDir(ctx)
	if err != nil || ownWorktree {
		return err
	}
	return refuseIfHeld(ctx, repo, gitDir, "")
}

func (m *Move) holdCheckoutOrPark() error {
	err := m.holdCheckout()
	if refusal, refused := errors.AsType[*machine.Refusal](err); refused {
		return m.Add(m.ParkForWorkspace(refusal.Error())...)
	}
	return err
}

// holdCheckout names this run as the one that commits in its working tree, unless another does.
func (m *Move) holdCheckout() error {
	if m.State.Parent != nil {
		return nil // A child has a worktree of its own, or shares the checkout that its parent holds.
	}
	w := m.World.(*world)
	repo, err := workspace.Find(w.ctx, m.State.WorkDir)
	if err != nil {
		return err
	}
	gitDir, err := repo.GitDir(w.ctx)
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(gitDir, holderFile+".guard"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if err := refuseIfHeld(w.ctx, repo, gitDir, w.ledger.Folder); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(gitDir, holderFile), []byte(w.ledger.Folder), 0o600)
}

// refuseIfHeld refuses if a run other than own holds the checkout. A run holds it until it ends for good.
// One that is parked, stopped or resting gives way if it has left no uncommitted work there.
func refuseIfHeld(ctx context.Context, repo workspace.Repo, gitDir string, own store.Folder) error {
	name, err := os.ReadFile(filepath.Join(gitDir, holderFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && sameFolder(string(name), string(own)) {
		return nil
	} else if err != nil {
		return err
	}
	holder := New(store.Folder(name), string(name))
	if holder.Sync() != nil && !holder.Folder.Moving() {
		return nil // A run that was deleted or never began holds nothing.
	}
	s := holder.State
	if s.Phase() == machine.Ended && !s.End.Resumable || s.Workspace != nil && s.Workspace.Top != repo.Top {
		return nil
	}
	if phase := s.Phase(); phase == machine.Ended || phase == machine.Parked || phase == machine.Resting {
		if paths, err := workspace.Uncommitted(ctx, repo.Top, string(name)); err != nil || len(paths) == 0 {
			return err
		}
	}
	return machine.Refuse(fmt.Sprintf("the run %s commits in this checkout, and two would mix their work. "+
		"Give the new run its own with --worktree, or end the other: loopdesk abort %s", filepath.Base(string(name)), status.Quote(string(name))))
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
