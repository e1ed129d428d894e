package edit

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// file is an open file, with its own cursor, scroll position and history.
type file struct {
	*code.Pane
	isLoop      bool
	breakpoints []string    // ids of nodes
	diskStatus  string      // changedOnDisk, deletedOnDisk or empty
	reads       int         // the number of times that checkDisk has read the file
	saving      bool        // a save is under way
	waiting     []func()    // what to do when that save ends
	conflict    *dialog.Box // the last question about a change on disk; may be nil

	sharedSteps   []*sharedStep     // its undo steps that belong to renames
	onlyRenamedAt int               // the undo step at which renames are its only unsaved edits; -1 for none
	formerNames   map[string]string // from a former id of a renamed node to its present one

	// copiedFiles holds, for the copy of a run's loop, the run's texts of the files that it names, by path.
	// A preset's child loop is on no disk.
	copiedFiles map[string]string
}

// Open shows a file, with the cursor at pos unless that is zero. The other files stay open.
func (w *Workspace) Open(path string, pos loop.Pos) {
	reveal := func(f *file) {
		w.show(f)
		w.window.ShowTab(loopTab)
		if pos.Line > 0 {
			f.GoTo(pos)
		}
	}
	if f := w.file(path); f != nil {
		w.checkDisk(path)
		reveal(f)
		return
	}
	w.pump.Go(func(context.Context) {
		buffer, err := editor.Open(path)
		w.pump.Post(func() {
			switch f := w.file(path); {
			case f != nil:
				reveal(f)
			case err != nil:
				w.window.Say(themes.Error, err.Error())
			default:
				language := editor.LanguageOf(path)
				first := w.loop.isUntouchedStarter() && w.copyOf == "" && !assist.IsTestFile(path) && (language == editor.YAML || language == editor.JSON)
				reveal(w.add(buffer, first || loop.IsFileName(path)))
				w.check() // The file may be new, and the cure of a problem.
			}
		})
	})
}

// isUntouchedStarter reports whether f is a new loop that has never been edited.
func (f *file) isUntouchedStarter() bool { return f.Buffer().Path() == "" && f.Buffer().Version() == 0 }

// pathOf returns the path of f. For a loop that was never saved, it returns the default path.
func (w *Workspace) pathOf(f *file) string {
	return cmp.Or(f.Buffer().Path(), filepath.Join(w.dir, starterName))
}

// file returns the open file at path, or nil.
func (w *Workspace) file(path string) *file {
	for _, f := range w.files {
		if f.Buffer().Path() == path {
			return f
		}
	}
	if w.loopPath == "" && path == w.problems.loopPath && w.copyOf != path {
		return w.loop
	}
	return nil
}

func (w *Workspace) displayName(f *file) string {
	if path := f.Buffer().Path(); path != "" {
		return filepath.Base(path)
	}
	if w.copyOf != "" {
		return "copy of " + filepath.Base(w.copyOf)
	}
	return "new loop"
}

// add adds a buffer to the open files. Adding a loop closes an untouched starter loop.
func (w *Workspace) add(buffer *editor.Buffer, isLoop bool) *file {
	f := &file{Pane: code.New(buffer, w.theme, w.clipboard), isLoop: isLoop, onlyRenamedAt: -1}
	f.OnChange, f.OnCursor = func() { w.onTextChange(f) }, w.selectNode
	if isLoop {
		w.files = slices.DeleteFunc(w.files, (*file).isUntouchedStarter)
	}
	w.files = append(w.files, f)
	w.watchFiles()
	w.offerDrafts(f)
	return f
}

func (w *Workspace) onTextChange(f *file) {
	w.drafts.quitting = false // The user may have cancelled quitting in another window.
	w.followUndo(f)
	w.check()
	w.checkTest()
	w.writeDrafts()
	w.notifyIfSaved(f)
}

// show puts a file in the Loop tab.
func (w *Workspace) show(f *file) {
	if w.active != nil {
		w.text.find.close()
	}
	if w.active != nil && w.active.HasFocus() {
		w.active.Blur()
		f.Focus(nil)
	}
	w.active, w.text.Pane = f, f.Pane
	if f.isLoop && f != w.loop {
		w.useLoop(f)
	}
	w.problems.setTests(nil)
	w.checkTest()
	w.markProblems()
}

// useLoop makes f the loop that is checked, drawn and run.
func (w *Workspace) useLoop(f *file) {
	w.loop, w.loopPath, w.compiled, w.callBound = f, f.Buffer().Path(), nil, ""
	w.graph.Clear()
	w.runOverlay, w.history = graph.Overlay{}, nil
	w.problems.set("", nil)
	if w.loopPath != "" {
		w.OnLoop(w.loopPath)
	}
	w.check()
}

func (w *Workspace) closeActive() {
	f := w.active
	w.saveOrDiscard(f, func() {
		at := slices.Index(w.files, f)
		if at < 0 {
			return
		}
		w.files = slices.Delete(w.files, at, at+1)
		if f == w.loop {
			if !slices.ContainsFunc(w.files, func(f *file) bool { return f.isLoop }) {
				w.copyOf = ""
				w.add(editor.New(starterText, editor.YAML), true)
			}
			w.useLoop(w.files[slices.IndexFunc(w.files, func(f *file) bool { return f.isLoop })])
		}
		w.show(w.files[max(at-1, 0)])
		w.watchFiles()
		w.onTextChange(w.active)
	})
}
