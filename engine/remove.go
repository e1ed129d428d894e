package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// RemoveOptions say how runs are removed.
type RemoveOptions struct {
	Force  bool // also remove work that has not landed
	DryRun bool // only say what would happen
}

// Removal says what has become of one run and its children.
type Removal struct {
	ID       string
	Children int
	// Kept says why nothing was removed, one sentence for each thing that would be lost. Force overrides these.
	Kept []string
	// Left names what is still there after the removal, one sentence for each.
	Left []string
	// Err is set only by Prune, for a run that could not be removed.
	Err error
}

// Remove removes the run in a folder with its children, checkpoints, worktrees and branches. The run must have ended or
// stopped, or be unreadable. If work would be lost and opts.Force is not set, Remove changes nothing, and returns a *Refusal and Removal.Kept.
func Remove(ctx context.Context, dir string, opts RemoveOptions) (Removal, error) {
	r, err := newRun(dir)
	if err != nil {
		return Removal{}, err
	}
	if err := r.checkIsRunFolder(); err != nil {
		return Removal{}, err
	}
	all, err := List(filepath.Dir(r.Dir()))
	if err != nil {
		return Removal{}, err
	}
	removal, _, err := r.remove(ctx, all, opts)
	if err == nil && len(removal.Kept) > 0 {
		err = &Refusal{Reasons: removal.Kept}
	}
	return removal, err
}

// checkIsRunFolder refuses a folder that cannot be read as a run and may well be something else.
func (r *Run) checkIsRunFolder() error {
	hasJournal, hasStore := exists(r.folder.JournalPath()), exists(r.folder.Private(""))
	amongRuns := strings.HasSuffix(filepath.Dir(r.Dir()), DefaultRunsDir)
	entries, err := os.ReadDir(r.Dir())
	switch {
	case errors.Is(err, os.ErrNotExist):
		return machine.Refuse("there is no run " + r.path)
	case err != nil:
		return err
	case exists(r.folder.Path(".git")):
	case hasJournal && hasStore, amongRuns && (hasJournal || hasStore || len(entries) == 0), r.reader.Sync() == nil:
		return nil
	}
	return machine.Refuse(r.path + " is not the folder of a run, so it is left alone")
}

// doomedRun is one run of a tree that is to be removed.
type doomedRun struct {
	*Run
	state    *State // as far as the journal can be read; nil if not even its start can
	readable bool
	found    foundWork
	work     Work
	// An id can be used again and a run's folder can be copied, so another run may have the same worktree or checkpoints.
	sharesWork, sharesRefs bool
}

// remove removes the run's tree, and returns those of all the runs beside it that remain.
func (r *Run) remove(ctx context.Context, all []Listing, opts RemoveOptions) (Removal, []Listing, error) {
	tree := r.doomedTree(all)
	top := tree[len(tree)-1]
	removal := Removal{ID: filepath.Base(r.Dir()), Children: len(tree) - 1}
	if top.readable {
		if err := cmp.Or(checkOutsideRun(top.state), r.checkParentIsOver(top.state), checkEnded(top.state)); err != nil {
			return removal, all, err
		}
	}
	others := slices.DeleteFunc(slices.Clone(all), func(l Listing) bool {
		return slices.ContainsFunc(tree, func(d *doomedRun) bool { return d.Dir() == l.Dir })
	})
	for _, d := range tree {
		release, err := d.lock(opts)
		if err != nil {
			return removal, all, err
		}
		defer release()
		losses, err := d.examine(ctx, others, opts)
		if err != nil {
			return removal, all, err
		} else if !opts.Force {
			removal.Kept = append(removal.Kept, losses...)
		}
	}
	if len(removal.Kept) > 0 {
		return removal, all, nil
	}
	for _, d := range tree {
		if opts.DryRun {
			break
		}
		left, err := d.erase(ctx)
		removal.Left = append(removal.Left, left...)
		if err != nil {
			return removal, all, err
		}
	}
	return removal, others, nil
}

// doomedTree returns the run and all below it, each child before its parent.
func (r *Run) doomedTree(all []Listing) []*doomedRun {
	d := &doomedRun{Run: r, state: r.reader.State, readable: r.reader.Sync() == nil}
	if !d.readable {
		d.state = r.readablePart()
	}
	var tree []*doomedRun
	for _, l := range all {
		number, isBelow := strings.CutPrefix(l.Dir, r.Dir()+".")
		if !isBelow || strings.Trim(number, "0123456789") != "" {
			continue
		}
		// A person may have given another run such an id.
		isChild := l.Err == nil && l.Snapshot.Parent != nil && l.Snapshot.Parent.Run == filepath.Base(r.Dir()) ||
			l.Err != nil && d.state != nil && slices.ContainsFunc(d.state.Children, func(c *Child) bool { return c.Run == filepath.Base(l.Dir) })
		if child, err := newRun(l.Dir); isChild && err == nil {
			tree = append(tree, child.doomedTree(all)...)
		}
	}
	return append(tree, d)
}

// readablePart returns the state that a damaged journal has up to the damage, or nil if its first record is lost.
func (r *Run) readablePart() *State {
	journal, err := r.folder.OpenJournal(os.O_RDONLY)
	if err != nil {
		return nil
	}
	defer func() { _ = journal.Close() }()
	s := machine.NewState()
	_ = journal.Read(func(record machine.Record) error { return machine.Apply(s, record.At, record.Events) }) // It is known to fail.
	if s.ID == "" {
		return nil
	}
	return s
}

// lock keeps the run from being resumed or landed meanwhile.
func (d *doomedRun) lock(opts RemoveOptions) (release func(), err error) {
	var lock store.Lock
	release = func() {}
	if !opts.DryRun {
		lock, err = d.folder.LockDrive()
		release = lock.Release
	}
	if errors.Is(err, store.ErrHeld) || opts.DryRun && d.folder.Driven() {
		err = machine.Refuse("a process is at work on " + filepath.Base(d.Dir()) + "; let it end, or abort the run first")
	}
	return release, err
}

// examine finds the run's work, and returns what its removal would lose. Its error is for what not even force may remove.
func (d *doomedRun) examine(ctx context.Context, others []Listing, opts RemoveOptions) (losses []string, err error) {
	s := d.state
	if s == nil {
		return nil, nil
	}
	for _, l := range others {
		if other := l.Snapshot.State; l.Err == nil {
			d.sharesRefs = d.sharesRefs || ledger.Ref(other) == ledger.Ref(s)
			d.sharesWork = d.sharesWork || hasSameWorktree(s, other) && !other.StartedAt.Before(s.StartedAt)
		}
	}
	d.found, err = d.findWork(ctx, s)
	if err == nil {
		d.work, err = d.found.judge(ctx)
	}
	switch {
	case err != nil && (!opts.Force || ctx.Err() != nil):
		return []string{fmt.Sprintf("git cannot tell whether the work of %s has landed: %v", s.ID, err)}, ctx.Err()
	case d.sharesWork:
		return nil, nil
	case d.found.repo.IsLocked(d.work.Dir) && !d.found.inPlace():
		return nil, machine.Refuse(fmt.Sprintf("the worktree of %s is locked; git worktree unlock %s allows its removal", s.ID, d.work.Dir))
	case d.work.State == WorkUnlanded:
		losses = append(losses, describeUnlanded(s.ID, d.work))
	}
	for _, user := range worktreeUsers(s, others) {
		if !user.Finished() {
			return nil, machine.Refuse(fmt.Sprintf("the run %s is still going in the worktree of %s; let it end, or abort it", user.ID, s.ID))
		}
		losses = append(losses, fmt.Sprintf("the run %s uses the worktree of %s; remove that run first", user.ID, s.ID))
	}
	return losses, nil
}

func describeUnlanded(id string, w Work) string {
	switch {
	case w.Problem != "":
		return fmt.Sprintf("%s has work that has not landed: %s", id, w.Problem)
	case w.Uncommitted && w.Dir != "":
		return fmt.Sprintf("%s has work that has not landed, in %s", id, w.Dir)
	case w.Uncommitted || w.Branch == "":
		return fmt.Sprintf("%s has work that has not landed, in %s", id, cmp.Or(w.Dir, "its last checkpoint"))
	}
	return fmt.Sprintf("%s has work that has not landed, on the branch %s", id, w.Branch)
}

func hasSameWorktree(a, b *State) bool {
	return a.Worktree != nil && b.Worktree != nil && a.Worktree.Dir == b.Worktree.Dir
}

// worktreeUsers returns the runs that work in the worktree of s or were started from it. It looks among others, and in that worktree's own folder of runs.
func worktreeUsers(s *State, others []Listing) []Snapshot {
	if s.Worktree == nil || !exists(s.Worktree.Dir) {
		return nil
	}
	inside, _ := List(filepath.Join(s.WorkDir, DefaultRunsDir)) // Runs that cannot be listed are ignored files like any other.
	var users []Snapshot
	for _, l := range slices.Concat(others, inside) {
		if l.Err == nil && strings.HasPrefix(repository(l.Snapshot.State)+"/", s.Worktree.Dir+"/") {
			users = append(users, l.Snapshot)
		}
	}
	return users
}

// sharesWorktree reports whether another run uses the run's worktree.
func (r *Run) sharesWorktree(s *State) bool {
	all, err := List(filepath.Dir(r.Dir()))
	return err != nil || len(worktreeUsers(s, all)) > 0
}

// erase removes one run. Its folder goes last, so that a removal which is cut off can be repeated.
func (d *doomedRun) erase(ctx context.Context) (left []string, err error) {
	s, repo := d.state, d.found.repo
	switch {
	case s == nil:
		left = append(left, "its journal does not say what it had in git, so any worktree, branch and checkpoints are left")
	case repo.Top == "" && d.found.work.Dir != "":
		left = append(left, d.found.work.Dir+" is left, because its repository is gone")
	case repo.Top != "" && !d.found.inPlace() && !d.sharesWork:
		// Commits that cancel each other out are nothing to land, but they are still someone's history.
		keepBranch := d.work.State == WorkNone && d.work.Branch != "" && d.found.work.Head != d.found.work.Start
		left, err = repo.RemoveWork(ctx, d.found.place, keepBranch)
		if _, tree := d.presentPlace(s); err == nil && tree != nil {
			err = workspace.Repo{Top: tree.Repo}.UnlinkWorktree(s.ID, tree.Dir)
		}
	}
	if err == nil && repo.Top != "" && !d.sharesRefs {
		err = errors.Join(repo.DeleteRef(ctx, ledger.Ref(s)), repo.DeleteLandingNotes(ctx, landingNotes(s)))
	}
	if err != nil {
		return left, err
	}
	return left, os.RemoveAll(d.Dir())
}
