package ledger

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
)

// homeFile holds the path that the run's folder had when the run last made a move. It is
// not in the journal, because it tells about this copy of the folder rather than about the run.
const homeFile = "home"

func (l *Ledger) recordHome() error {
	return l.Folder.Replace(l.Folder.PrivateName(homeFile), []byte(l.Folder))
}

// projectMove is the move of a project's folder, with the run's folder in it.
type projectMove struct{ from, to string }

// apply returns a path as it is after the move.
func (p projectMove) apply(path string) string {
	if inside, err := filepath.Rel(p.from, path); err == nil && filepath.IsLocal(inside) {
		return filepath.Join(p.to, inside)
	}
	return path
}

// findMove reports whether the project has been moved or copied together with the run's folder.
func (l *Ledger) findMove() (projectMove, bool) {
	s, here := l.State, string(l.Folder)
	from := s.WorkDir
	if s.Worktree != nil {
		from = s.Worktree.Repo
	} else if s.Workspace != nil && (projectMove{s.Workspace.Top, "/"}).apply(from) != from {
		from = s.Workspace.Top
	}
	home := filepath.Join(from, store.DefaultRunsDir, s.ID) // A folder of format 1 does not say.
	if data, err := os.ReadFile(l.Folder.Private(homeFile)); err == nil {
		home = string(data)
	} else if exists(from) && !exists(home) {
		return projectMove{}, false
	}
	inside, err := filepath.Rel(from, home)
	if err != nil || !filepath.IsLocal(inside) || sameFolder(home, here) {
		return projectMove{}, false
	}
	to, found := strings.CutSuffix(here, string(filepath.Separator)+inside)
	p := projectMove{from, to}
	// If only the run's folder was moved, the project is still where it was, and nothing of it is at the new place.
	isProject := !exists(from) || exists(filepath.Join(to, ".git")) || p.apply(s.Source.Path) != s.Source.Path && exists(p.apply(s.Source.Path))
	return p, found && isProject
}

// FollowProject gives a run its new paths if its project has been moved or copied. The ledger must not be open for moves.
func (l *Ledger) FollowProject(ctx context.Context) error {
	if _, moved := l.findMove(); !moved || l.State.Phase() == machine.Ended && !l.State.End.Resumable {
		return nil
	}
	if err := l.OpenForMoves(); err != nil {
		return err
	}
	defer l.Close()
	_, err := l.Commit(ctx, func(m *Move) error {
		p, moved := l.findMove()
		if !moved {
			return nil
		}
		return m.Add(machine.Event{Relocated: p.relocate(ctx, m.State)})
	})
	if err != nil {
		return err
	}
	return l.recordHome()
}

func (p projectMove) relocate(ctx context.Context, s *machine.State) *machine.Relocation {
	r := &machine.Relocation{WorkDir: p.apply(s.WorkDir), Source: p.relocateSource(s.Source)}
	if s.Workspace != nil {
		w := *s.Workspace
		w.Top, w.Repository = p.apply(w.Top), p.apply(w.Repository)
		r.Workspace = &w
	}
	if s.Worktree != nil {
		tree := *s.Worktree
		tree.Dir, tree.Repo = p.apply(tree.Dir), p.to
		r.Worktree = &tree
		// After a copy, a worktree outside the project still belongs to the first repository, and the run parks.
		if !exists(p.from) || tree.Dir != s.Worktree.Dir {
			_ = workspace.Repo{Top: p.to}.RepairWorktree(ctx, tree.Dir) // It parks if this fails, too.
		}
	}
	return r
}

// relocateSource moves the loop's files with the loop. Each keeps its old path too, in case the loop names it by that.
func (p projectMove) relocateSource(old machine.Source) machine.Source {
	source := old
	source.Path, source.Files, source.Modules = p.apply(old.Path), maps.Clone(old.Files), nil
	beside := func(path string) string {
		way, _ := filepath.Rel(filepath.Dir(old.Path), path) // Both are absolute.
		return filepath.Join(filepath.Dir(source.Path), way)
	}
	for path, hash := range old.Files {
		source.Files[beside(path)] = hash
	}
	for _, path := range old.Modules {
		if exists(beside(path)) {
			path = beside(path)
		}
		source.Modules = append(source.Modules, path)
	}
	return source
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
