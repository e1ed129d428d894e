package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// ErrMoved says that the branch has moved since the replay, so nothing was landed. Replay again.
var ErrMoved = errors.New("the branch has moved")

// lockPatience is how long Land waits for the user's own git to let go of a lock.
const lockPatience = 10 * time.Second

// Land fast-forwards the target branch and its checkout to c.Tip, unless the branch has that commit already.
// Whatever else the user has in the checkout stays as it is. If any of it is in the way, Land fails and changes nothing.
func (m Merge) Land(ctx context.Context, c Candidate) error {
	unlock, err := lockFile(ctx, filepath.Join(m.Into.gitDir, "loopdesk-landing.guard"))
	if err != nil {
		return err
	}
	defer unlock()
	// The note answers a repeat even if the user has rewritten the branch since.
	_, err = m.once(".landed", func() (string, error) { return c.Tip, m.landPatiently(ctx, c) })
	return err
}

// landPatiently tries again while git refuses. The user's own git may hold a lock, or has just done something that the next try sees.
func (m Merge) landPatiently(ctx context.Context, c Candidate) error {
	for deadline := time.Now().Add(lockPatience); ; {
		err := m.tryLanding(ctx, c)
		if !errors.Is(err, errRefused) || time.Now().After(deadline) {
			return err
		}
		if err := pause(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
}

func (m Merge) tryLanding(ctx context.Context, c Candidate) error {
	s := m.stepIn(m.Into, m.Branch)
	if err := s.undoCutOffForward(ctx); err != nil {
		return err
	}
	now, err := m.target(ctx)
	if err != nil {
		return err
	}
	if now != c.Base {
		if landed, err := m.Into.contains(ctx, now, c.Tip); err != nil || landed {
			return err
		}
		return ErrMoved
	}
	if err := m.checkWayIsFree(ctx, c); err != nil {
		return err
	}
	return s.fastForward(ctx, c.Base, c.Tip)
}

func (m Merge) checkWayIsFree(ctx context.Context, c Candidate) error {
	if command := unfinishedIn(m.Into.gitDir); command != "" {
		return fmt.Errorf("a %s is under way in %s; finish or abort it", command, m.Into.Top)
	}
	status, err := m.Into.status(ctx, "--untracked-files=no", "--ignore-submodules=all")
	switch {
	case err != nil:
		return err
	case status.branch != m.Branch:
		return fmt.Errorf("it goes onto %s, but %s is checked out; switch back", cmp.Or(m.Branch, "a detached HEAD"), cmp.Or(status.branch, "a detached HEAD"))
	case status.head != c.Base:
		return ErrMoved
	case len(status.unmerged) > 0:
		return fmt.Errorf("your checkout has conflicts in %s; resolve them", ListPaths(status.unmerged))
	}
	changes, err := m.Into.changesBetween(ctx, c.Base, c.Tip)
	if err != nil {
		return err
	}
	if paths := m.Into.inTheWay(changes, status); len(paths) > 0 {
		return fmt.Errorf("it would overwrite your changes to %s; commit them, stash them or move them away", ListPaths(paths))
	}
	return nil
}
