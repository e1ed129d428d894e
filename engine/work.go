package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"

	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// WorkState says whether a run has work to land.
type WorkState string

// The states of a run's work.
const (
	WorkInPlace  WorkState = "in_place" // the run has no worktree or branch of its own, so there is nothing to land
	WorkNone     WorkState = "none"     // it has one, and has changed nothing
	WorkUnlanded WorkState = "unlanded"
	WorkLanded   WorkState = "landed"
)

// Work says where a run's own work is, and whether it has landed. Each of its children has a Work of its own.
type Work struct {
	State       WorkState `json:"state"`
	Dir         string    `json:"dir,omitempty"`    // the worktree if it is still there, or where a run worked in place
	Branch      string    `json:"branch,omitempty"` // the run's own branch, if it is still there
	Uncommitted bool      `json:"uncommitted,omitempty"`
	LandedOn    string    `json:"landedOn,omitempty"` // the branch that has the work
	Problem     string    `json:"problem,omitempty"`  // what keeps it from being landed, with the cure
}

// FileStat is how much a run has changed one file.
type FileStat = workspace.FileStat

// Change is all that a run has changed, committed or not.
type Change struct {
	From, To string // git trees or commits, for Run.Patch and Run.FileAt; both are empty if nothing is left of the work
	Files    []FileStat
	repo     workspace.Repo
}

// WritePatch writes the change as a patch that git apply takes.
func (c Change) WritePatch(ctx context.Context, w io.Writer) error { return c.write(ctx, w, false) }

// WriteStat writes the summary that git diff --stat would.
func (c Change) WriteStat(ctx context.Context, w io.Writer) error { return c.write(ctx, w, true) }

func (c Change) write(ctx context.Context, w io.Writer, stat bool) error {
	if len(c.Files) == 0 {
		return nil
	}
	return c.repo.WriteDiff(ctx, w, c.From, c.To, stat)
}

// Work asks git where the run's work is and whether it has landed. The snapshot needs no Loop.
func (r *Run) Work(ctx context.Context, s Snapshot) (Work, error) {
	found, err := r.findWork(ctx, s.State)
	if err != nil {
		return Work{}, err
	}
	return found.judge(ctx)
}

// Change returns the run's whole change. For a run that worked in place, that is from its first checkpoint
// to its last, and the error is ErrNoCheckpoint if it has none. The snapshot needs no Loop.
func (r *Run) Change(ctx context.Context, s Snapshot) (Change, error) {
	found, err := r.findWork(ctx, s.State)
	if err != nil {
		return Change{}, err
	}
	c := Change{From: found.work.Start, To: found.work.Tip, repo: found.repo}
	switch {
	case found.inPlace() || s.Worktree == nil && len(s.Checkpoints) > 0:
		c, err = r.changeInPlace(ctx, s, found)
	case found.merged != nil:
		c.From, c.To = found.merged.Base, cmp.Or(c.To, found.merged.Tip)
	case c.To == "" && found.work.Problem != "":
		err = errors.New(found.work.Problem)
	}
	if err != nil || c.To == "" {
		return Change{}, err
	}
	c.Files, err = c.repo.FileStats(ctx, c.From, c.To)
	return c, err
}

func (r *Run) changeInPlace(ctx context.Context, s Snapshot, found foundWork) (c Change, err error) {
	if len(s.Checkpoints) == 0 || found.repo.Top == "" {
		return c, ErrNoCheckpoint
	}
	c = Change{From: s.Checkpoints[0].Tree, To: machine.LastCheckpoint(s.State, nil).Tree, repo: found.repo}
	if s.Driven && s.End == nil {
		var here workspace.Repo
		here, err = workspace.Find(ctx, found.workDir)
		if err == nil {
			c.To, err = here.Tree(ctx, r.Dir())
		}
	}
	return c, err
}

// foundWork is a run's work as git has it now.
type foundWork struct {
	repo    workspace.Repo // the user's checkout; the zero value if there is none
	workDir string
	place   workspace.WorkPlace // the zero value for a run that worked in place
	work    workspace.Work
	child   *Child              // the run as its parent knows it, if it has one
	merged  *machine.MergeState // set if the merge queue has landed the run
}

func (f foundWork) inPlace() bool { return f.place.Branch == "" }

// landingNotes returns the prefix of the refs that remember a run's landings.
func landingNotes(s *State) string {
	dir, id := path.Split(ledger.Ref(s))
	return dir + "landing-" + id
}

func (r *Run) findWork(ctx context.Context, s *State) (foundWork, error) {
	workDir, tree := r.presentPlace(s)
	f := foundWork{workDir: workDir}
	switch {
	case tree != nil:
		f.place.Worktree = workspace.Worktree{Dir: tree.Dir, Branch: tree.Branch}
	case s.Workspace != nil && workspace.IsBranchOf(cmp.Or(s.Workspace.RunBranch, s.Workspace.Branch), s.ID):
		f.place.Branch = cmp.Or(s.Workspace.RunBranch, s.Workspace.Branch)
	}
	var err error
	f.repo, err = r.findCheckout(ctx, s)
	if errors.Is(err, workspace.ErrNoRepo) && !f.inPlace() && exists(f.place.Dir) {
		f.work.Dir, f.work.Problem = f.place.Dir, "the repository of its worktree is gone"
	}
	if errors.Is(err, workspace.ErrNoRepo) {
		return f, nil
	} else if err != nil || f.inPlace() {
		return f, err
	}
	f.place.Start, f.place.Notes = machine.StartCommit(s), landingNotes(s)
	if parent := r.parentState(s); parent != nil && parent.Child(s.Parent.Number) != nil && parent.Child(s.Parent.Number).Run == s.ID {
		f.child = parent.Child(s.Parent.Number)
	}
	if c := f.child; c != nil && c.State == ChildOK && c.Next == loop.StepLand {
		f.merged, f.place.Start, f.place.Merged = &c.Merge, c.Merge.Tip, c.Merge.Work
	} else if last := machine.LastCheckpoint(s, nil); s.Parent == nil && tree != nil {
		f.place.Saved = workspace.Point{Head: last.Head, Tree: last.Tree}
	}
	f.work, err = f.repo.ReadWork(ctx, f.place)
	return f, err
}

// presentPlace returns the run's working directory and worktree, also if the project was moved after the run ended.
func (r *Run) presentPlace(s *State) (string, *Worktree) {
	l := ledger.New(r.folder, r.path)
	l.State = s
	return l.PresentPlace()
}

// parentState returns the state of a run's parent, or nil if it has none that can be read.
func (r *Run) parentState(s *State) *State {
	if s.Parent == nil {
		return nil
	}
	parent, err := r.Relative(s.Parent.Run)
	if err != nil {
		return nil
	}
	return parent.reader.State
}

// findCheckout returns the checkout from which the run, or the tree that it is in, was started.
// If that was a worktree which is gone, it returns the repository's main one.
func (r *Run) findCheckout(ctx context.Context, s *State) (workspace.Repo, error) {
	workDir, tree := r.presentPlace(s)
	dirs := []string{repository(&State{WorkDir: workDir, Worktree: tree})}
	if s.Workspace != nil && filepath.Base(s.Workspace.Repository) == ".git" {
		dirs = append(dirs, filepath.Dir(s.Workspace.Repository))
	}
	for _, dir := range dirs {
		if !exists(dir) {
			continue
		}
		repo, err := workspace.Find(ctx, dir)
		if parent := r.parentState(s); err == nil && parent != nil && parent.Worktree != nil && parent.Worktree.Dir == repo.Top {
			if above, err := r.Relative(parent.ID); err == nil {
				return above.findCheckout(ctx, parent)
			}
		}
		return repo, err
	}
	return workspace.Repo{}, fmt.Errorf("%s %w", dirs[0], workspace.ErrNoRepo)
}

func (f foundWork) judge(ctx context.Context) (Work, error) {
	if f.inPlace() {
		return Work{State: WorkInPlace, Dir: f.workDir}, nil
	}
	w := Work{State: WorkUnlanded, Dir: f.work.Dir, Branch: f.work.Branch, Uncommitted: f.work.Tip != f.work.Head, Problem: f.work.Problem}
	empty, err := f.repo.IsEmpty(ctx, f.work)
	switch {
	case err != nil:
	case empty && f.merged != nil:
		w.State = WorkLanded
	case empty:
		w.State = WorkNone
	default:
		w.LandedOn, err = f.repo.LandedOn(ctx, f.work)
		if w.LandedOn != "" {
			w.State = WorkLanded
		}
	}
	return w, err
}
