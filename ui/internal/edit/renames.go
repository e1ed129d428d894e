package edit

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/langhelp"
)

// sharedStep is one file's undo step in a rename. The steps of a rename are undone, redone and saved together.
type sharedStep struct {
	file   *file
	id     int
	before int // the id of the step before it
	undone bool
	rename *rename
}

// rename is a rename that has been made, and may have been undone since.
type rename struct {
	langhelp.Rename
	steps []*sharedStep
}

// Renamed links the undo steps that a rename has just made, and moves a breakpoint to the new name.
func (a langhelpFiles) Renamed(made langhelp.Rename) {
	r := &rename{Rename: made}
	for _, f := range a.files {
		before, edited := made.Before[a.pathOf(f)]
		if !edited {
			continue
		}
		step := &sharedStep{file: f, before: before.Step, rename: r}
		step.id, _ = f.Buffer().Steps()
		r.steps, f.sharedSteps = append(r.steps, step), append(f.sharedSteps, step)
		if !before.Dirty || before.Step == f.onlyRenamedAt {
			f.onlyRenamedAt = step.id
		}
		a.moveBreakpoint(step)
	}
}

// followUndo undoes or redoes a rename in its other files, if that has just happened in f.
func (w *Workspace) followUndo(f *file) {
	at := slices.IndexFunc(f.sharedSteps, func(s *sharedStep) bool { return s.isNext(!s.undone) })
	if at < 0 {
		return
	}
	own := f.sharedSteps[at]
	w.markTurned(own)
	var left []string
	for _, s := range own.rename.steps {
		switch {
		case s.undone == own.undone:
		case !s.isNext(s.undone) || !w.reopen(s.file):
			left = append(left, w.displayName(s.file))
		case own.undone:
			w.markTurned(s) // Marking it first keeps the change from being taken for the user's.
			s.file.Undo()
		default:
			w.markTurned(s)
			s.file.Redo()
		}
	}
	if left != nil {
		kept := own.rename.Old
		if own.undone {
			kept = own.rename.New
		}
		w.window.Say(themes.Warning, "Edited since the rename, so the name is still "+kept+" in "+strings.Join(left, ", "))
	}
}

// isNext reports whether the step is the one that its file would redo next or, if redo is false, undo next.
func (s *sharedStep) isNext(redo bool) bool {
	toUndo, toRedo := s.file.Buffer().Steps()
	if redo {
		return toRedo == s.id
	}
	return toUndo == s.id
}

// markTurned records that a step is undone if it was not, and redone if it was.
func (w *Workspace) markTurned(s *sharedStep) {
	from, to := s.id, s.before
	if s.undone {
		from, to = to, from
	}
	if s.file.onlyRenamedAt == from {
		s.file.onlyRenamedAt = to
	}
	s.undone = !s.undone
	w.moveBreakpoint(s)
}

// reopen puts a file that was saved and closed back among the open files, and reports whether it is among them.
func (w *Workspace) reopen(f *file) bool {
	if slices.Contains(w.files, f) {
		return true
	}
	if path := f.Buffer().Path(); path == "" || f.Buffer().Dirty() || w.file(path) != nil {
		return false
	}
	w.files = append(w.files, f)
	w.watchFiles()
	return true
}

// saveRenamedWith saves the files that share a rename with f and have no unsaved edits other than renames, so that
// the files on disk agree on the name. It then calls then.
func (w *Workspace) saveRenamedWith(f *file, then func()) {
	for _, own := range f.sharedSteps {
		for _, s := range own.rename.steps {
			other := s.file
			step, _ := other.Buffer().Steps()
			follows := other != f && s.undone == own.undone && step == other.onlyRenamedAt && !other.saving
			if follows && other.Buffer().Dirty() && other.Buffer().Path() != "" && slices.Contains(w.files, other) {
				w.saveOver(other, editor.Disk{}, func() { w.saveRenamedWith(f, then) })
				return
			}
		}
	}
	then()
}
