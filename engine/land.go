package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/call"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// LandOptions say how a run's work is landed. The zero value replays its commits onto the checkout that the run was started from.
type LandOptions struct {
	Squash bool
	Verify string // a command that must pass on the result before the branch moves
	// CommitOnly commits the work on the run's own branch, and lands nothing.
	CommitOnly bool
	Message    string // for what the run has not committed
	// Dir is a folder of the checkout that gets the work. It is ignored if it is in another repository, or in the run's worktree.
	Dir    string
	Output io.Writer // gets what the check and the user's hooks print
}

// Landing says what Land has done: Branch has moved From one commit To another. With no Commits, there was nothing to do.
type Landing struct {
	Branch, From, To string
	Commits          int
	Warnings         []string
}

// Land brings the work of a finished run onto the current branch. The run's worktree and branch stay as they are.
// On a conflict, a failed check or files in the way, it changes nothing and returns a *Refusal with the cause and the cure.
func (r *Run) Land(ctx context.Context, opts LandOptions) (Landing, error) {
	s, err := r.Snapshot()
	if err == nil {
		err = cmp.Or(checkOutsideRun(s.State), checkCanLand(s, opts))
	}
	if err != nil {
		return Landing{}, err
	}
	lock, err := r.folder.LockDrive()
	if errors.Is(err, store.ErrHeld) {
		return Landing{}, machine.Refuse("another process is at work on " + s.ID + "; try again when it has ended")
	} else if err != nil {
		return Landing{}, err
	}
	defer lock.Release()
	landing, err := r.planLanding(ctx, s, opts)
	var landed workspace.Landed
	switch {
	case err != nil:
	case opts.CommitOnly:
		landed, err = landing.CommitOnly(ctx)
	default:
		landed, err = landing.Land(ctx)
	}
	if err != nil {
		return Landing{}, cmp.Or(ctx.Err(), machine.Refuse(fmt.Sprintf("%s is not landed: %v", s.ID, err)))
	}
	return Landing(landed), nil
}

func checkCanLand(s Snapshot, opts LandOptions) error {
	if opts.CommitOnly && (opts.Squash || opts.Verify != "") {
		return machine.Refuse("work that is only committed is neither squashed nor verified")
	} else if !s.Finished() {
		return machine.Refuse(s.ID + " is still going; let it end, or abort it to take its work as it is")
	}
	return nil
}

func (r *Run) planLanding(ctx context.Context, s Snapshot, opts LandOptions) (workspace.Landing, error) {
	found, err := r.findWork(ctx, s.State)
	switch {
	case err != nil:
		return workspace.Landing{}, err
	case found.inPlace():
		return workspace.Landing{}, fmt.Errorf("it has no worktree, so its work is in %s already", found.workDir)
	case found.repo.Top == "":
		return workspace.Landing{}, errors.New("its repository is gone")
	case found.child != nil && !found.child.State.Final():
		return workspace.Landing{}, fmt.Errorf("it is still in the merge queue of %s; let that run go on", s.Parent.Run)
	}
	given, err := r.givenWorktrees()
	if err != nil {
		return workspace.Landing{}, err
	}
	prepare := mergeWorktrees(s.Loop.Worktrees, &given)
	l := workspace.Landing{
		Work: found.work, Into: found.repo, Squash: opts.Squash, Verify: opts.Verify, Output: cmp.Or(opts.Output, io.Discard),
		Subject: cmp.Or(strings.TrimSpace(opts.Message), landingSubject(s.State, found.child)),
		Prepare: workspace.WorktreeSpec{Prefix: found.repo.Prefix, Copy: prepare.Copy, Setup: prepare.Setup, SetupLog: r.folder.Private("landing-setup.log")},
	}
	if prefix, err := filepath.Rel(found.place.Dir, found.workDir); err == nil {
		l.Prepare.Prefix = strings.TrimPrefix(prefix+"/", "./")
	}
	if opts.Dir != "" {
		if here, err := workspace.Find(ctx, opts.Dir); err == nil && here.SharesBranchesWith(found.repo) && here.Top != found.place.Dir {
			l.Into = here
		}
	}
	// The merge queue would have ticked the task of a child that ended well.
	if found.child != nil && found.merged == nil && !s.Parent.Ticks && s.End.Status == StatusOK {
		l.Edit = call.TickOf(found.child.Item, filepath.Join(l.Into.Top, l.Prepare.Prefix))
	}
	return l, nil
}

// landingSubject returns the message for what a run has left uncommitted.
func landingSubject(s *State, child *Child) string {
	if child != nil {
		return call.SubjectOf(*child)
	}
	origin := fmt.Sprintf("The work of the run %s of %s", s.ID, s.LoopName)
	if line, _, _ := strings.Cut(strings.TrimSpace(s.Input), "\n"); line != "" {
		return strings.TrimSpace(line) + "\n\n" + origin + "."
	}
	return origin
}
