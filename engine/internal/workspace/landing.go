package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// Landing brings the work of a run that has ended onto the current branch of a checkout. It is a Merge from a
// scratch worktree that holds a copy of the work, so the run's own worktree and branch never change.
type Landing struct {
	Work    Work
	Into    Repo
	Subject string // Subject is the message for what is not committed.
	Edit    *Edit  // Edit may be nil.
	Squash  bool
	Verify  string // Verify is a command for sh that must pass on the result.
	// Prepare has the Prefix, Copy, Setup and SetupLog of the scratch worktree.
	Prepare WorktreeSpec
	Output  io.Writer // Output gets what Verify and the user's hooks print.
}

// Landed says what a Landing has done. From equals To if the branch had all of the work already.
type Landed struct {
	Branch, From, To string
	Commits          int
	Warnings         []string
}

// scratchName names the scratch worktree of a run, and its processes. It is the same each time, so that a landing finds what a killed one left.
func (p WorkPlace) scratchName() string { return path.Base(p.Notes) }

// Land carries the landing out. If it fails, nothing has changed.
func (l Landing) Land(ctx context.Context) (landed Landed, err error) {
	files, err := os.MkdirTemp("", "loopdesk-land-")
	if err != nil {
		return landed, err
	}
	defer func() { _ = os.RemoveAll(files) }()
	m := l.merge(files)
	m.Branch, err = l.Into.CurrentBranch(ctx)
	if err := cmp.Or(err, l.check(ctx, m.Branch), l.Into.discardScratch(ctx, l.Work.WorkPlace)); err != nil {
		return landed, err
	}
	target, err := m.target(ctx)
	if err != nil {
		return landed, err
	}
	landed = Landed{Branch: m.Branch, From: target, To: target}
	w, from, err := l.remaining(ctx, target)
	if err != nil || from == w.Tip {
		return landed, err
	}
	if l.Into.CheckIdentity(ctx) != nil {
		return landed, errNoIdentity
	}
	defer func() {
		if err := l.Into.discardScratch(context.WithoutCancel(ctx), w.WorkPlace); err != nil {
			landed.Warnings = append(landed.Warnings, "the scratch worktree is left: "+err.Error())
		}
	}()
	m.From, err = l.copyWork(ctx, w, from)
	if err != nil {
		return landed, err
	}
	c := Candidate{Base: from}
	for err = ErrMoved; errors.Is(err, ErrMoved); {
		c, err = l.try(ctx, m, c, w)
	}
	if err != nil || c.Unchanged {
		return landed, err
	}
	landed.From, landed.To = c.Base, c.Tip
	if err := m.ApplyEditInPlace(c); err != nil {
		landed.Warnings = append(landed.Warnings, "its task is not ticked: "+err.Error())
	}
	times, _ := l.Into.CommitTimes(context.WithoutCancel(ctx), c.Base, c.Tip) // The work is in, whether or not it can be counted.
	landed.Commits = len(times)
	return landed, nil
}

func (l Landing) merge(files string) Merge {
	return Merge{
		From: l.Work.Worktree, Into: l.Into, Subject: l.Subject, Edit: l.Edit, Files: filepath.Join(files, "land"),
		Env: os.Environ(), Tag: l.Work.scratchName(), Stderr: l.Output,
		Stdout: io.Discard, // Git would announce a commit that may never land. It sends what hooks print to stderr.
	}
}

func (l Landing) check(ctx context.Context, branch string) error {
	switch command := unfinishedIn(l.Into.gitDir); {
	case l.Work.Problem != "":
		return errors.New(l.Work.Problem)
	case command != "":
		return fmt.Errorf("a %s is under way in %s; finish or abort it", command, l.Into.Top)
	case branch == "":
		return fmt.Errorf("no branch is checked out in %s; switch to the one that is to get the work", l.Into.Top)
	case branch == l.Work.Branch:
		return fmt.Errorf("the run's own branch %s is checked out; switch to the one that is to get the work", branch)
	}
	return ctx.Err()
}

// remaining returns the line of work to land, and the commit up to which target has it already.
func (l Landing) remaining(ctx context.Context, target string) (Work, string, error) {
	w := l.Work
	if w.Head == "" {
		return w, w.Tip, nil
	}
	from, err := l.Into.landedUpTo(ctx, w, target)
	if err != nil {
		return w, "", err
	}
	for _, holder := range []string{target, w.Tip} {
		if has, err := l.Into.hasAside(ctx, w, holder); err != nil || has {
			return w, from, err
		}
	}
	if from != w.Tip {
		return w, "", fmt.Errorf("it has two lines of work, one on %s and one in %s; merge that branch there", w.Branch, w.Dir)
	}
	w.Head, w.Tip = w.Aside, w.Aside
	from, err = l.Into.absorbedUpTo(ctx, w.Start, w.Tip, target, "")
	return w, from, err
}

// copyWork makes the scratch worktree. What the run has not committed is staged there, for the Merge to commit.
func (l Landing) copyWork(ctx context.Context, w Work, from string) (Worktree, error) {
	spec := l.Prepare
	spec.Name, spec.Commit, spec.Files, spec.SubmodulesFrom = w.scratchName(), w.Head, w.Tip, w.Dir
	if follows, err := l.Into.contains(ctx, w.Head, from); err != nil {
		return Worktree{}, err
	} else if !follows && from != w.Start {
		spec.Commit = from
	}
	if l.Verify == "" && spec.Commit == w.Tip { // Neither a check nor a hook will run there.
		spec.Copy, spec.Setup = nil, ""
	}
	tree, err := l.Into.AddWorktree(ctx, spec)
	if err != nil {
		return tree, fmt.Errorf("a scratch worktree cannot be made: %w", err)
	}
	// What the setup has left is no part of the work.
	scratch := Repo{Top: tree.Dir, hooks: l.Into.hooks}
	if _, err := scratch.git(ctx, nil, "read-tree", "--reset", "-u", "--no-recurse-submodules", w.Tip); err != nil {
		return tree, err
	}
	_, err = scratch.git(ctx, nil, "clean", "--quiet", "--force", "-d")
	return tree, err
}

// try replays, checks and lands the work once. Its error is ErrMoved if the branch has moved meanwhile.
func (l Landing) try(ctx context.Context, m Merge, c Candidate, w Work) (Candidate, error) {
	c, err := m.Replay(ctx, c)
	switch {
	case err != nil:
		return c, err
	case len(c.Conflicts) > 0:
		return c, conflictError(w, m.Branch, c.Conflicts)
	case c.Unchanged: // Git has found that the branch has it all, as it can after a rename.
		target, err := m.target(ctx)
		return c, cmp.Or(err, l.Into.SetRef(ctx, w.Notes+"/"+target, w.Tip))
	case l.Squash:
		c, err = m.squash(ctx, c)
	}
	if err == nil && l.Verify != "" {
		err = l.verify(ctx, m, c)
	}
	if err != nil {
		return c, err
	}
	note := w.Notes + "/" + c.Tip
	if err := l.Into.SetRef(ctx, note, w.Tip); err != nil {
		return c, err
	}
	err = m.Land(ctx, c)
	if err != nil && ctx.Err() == nil {
		_ = l.Into.DeleteRef(ctx, note) // If it stays, it is void.
	}
	return c, err
}

func conflictError(w Work, onto string, files []string) error {
	cure := fmt.Sprintf("run git merge %s, and resolve them", w.Branch)
	if w.Tip != w.Head {
		cure = "commit its work with --commit-only, then " + cure
	}
	return fmt.Errorf("it conflicts with %s in %s; %s", onto, ListPaths(files), cure)
}

// squash turns the commits that are ready to land into one.
func (m Merge) squash(ctx context.Context, c Candidate) (Candidate, error) {
	s, err := m.openWorktree(ctx)
	if err == nil {
		err = s.detachAt(ctx, c.Unedited)
	}
	if err == nil {
		_, err = s.git(ctx, gitCall{}, "reset", "--quiet", "--soft", c.Base)
	}
	if err == nil {
		err = m.commitAsOne(ctx, s, c, false)
	}
	if err == nil {
		c.Unedited, err = s.Repo.Head(ctx)
	}
	if err == nil {
		err = m.commitEdit(ctx, s, &c)
	}
	return c, err
}

func (l Landing) verify(ctx context.Context, m Merge, c Candidate) error {
	// A check may be slow, so what would stop the landing anyway is found first. Files that a killed landing has left are not the user's.
	if !exists(l.Into.forwardNote()) {
		if err := m.checkWayIsFree(ctx, c); err != nil {
			return err
		}
	}
	result, err := proc.Run(ctx, proc.Spec{
		Argv: []string{"sh", "-c", l.Verify}, Dir: filepath.Join(m.From.Dir, l.Prepare.Prefix), Env: WithoutLocalEnv(m.Env), Stdout: l.Output, Stderr: l.Output, Tag: m.Tag,
	})
	if err := cmp.Or(ctx.Err(), err); err != nil || result.Exit == 0 {
		return err
	}
	return fmt.Errorf("on top of %s, the check exited %d: %s; mend the work in %s, and land it again",
		m.Branch, result.Exit, strings.TrimSpace(l.Verify), cmp.Or(l.Work.Dir, "the branch "+l.Work.Branch))
}

// CommitOnly commits what the worktree has left on the run's own branch, with the user's hooks.
func (l Landing) CommitOnly(ctx context.Context) (Landed, error) {
	w := l.Work
	landed := Landed{Branch: w.Branch, From: w.Head, To: w.Head}
	switch {
	case w.Problem != "":
		return landed, errors.New(w.Problem)
	case w.Branch == "" || w.Dir == "" && w.Tip != w.Head:
		return landed, errors.New("its worktree or its branch is gone; land it without --commit-only")
	case w.Dir == "":
		return landed, nil
	}
	files, err := os.MkdirTemp("", "loopdesk-land-")
	if err != nil {
		return landed, err
	}
	defer func() { _ = os.RemoveAll(files) }()
	m := l.merge(files)
	s, err := m.openWorktree(ctx)
	if err == nil && w.Tip != w.Head && s.Repo.CheckIdentity(ctx) != nil {
		err = errNoIdentity
	}
	if err == nil {
		landed.To, err = m.gather(ctx, s, w.Start)
	}
	if landed.To != landed.From {
		landed.Commits = 1
	}
	return landed, err
}

// discardScratch removes a run's scratch worktree, with its branch and any process that a killed landing has left in it.
func (r Repo) discardScratch(ctx context.Context, p WorkPlace) error {
	name := p.scratchName()
	branch := r.branchFor(ctx, name)
	// The branch is made first and deleted last, so without it there is nothing to remove.
	if tip, err := r.resolve(ctx, "refs/heads/"+branch); err != nil || tip == "" {
		return err
	}
	parent, err := worktreesFolder(r.commonDir)
	if err := cmp.Or(err, proc.Sweep(name), r.DiscardHalfMade(ctx, name)); err != nil {
		return err
	}
	if err := os.RemoveAll(r.branchLock(branch)); err != nil {
		return err
	}
	return Merge{From: Worktree{Dir: filepath.Join(parent, name), Branch: branch}, Into: r, Env: os.Environ()}.Remove(ctx, Candidate{})
}
