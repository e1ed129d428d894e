// Package edit implements the editing part of the IDE: the open files and the Loop, Graph and Problems tabs.
package edit

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/graphedit"
	"github.com/loopdesk/loopdesk/ui/internal/langhelp"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

const (
	loopTab     action.Scope = "Loop"
	graphTab    action.Scope = "Graph"
	problemsTab action.Scope = "Problems"
)

// Workspace holds the open files and the result of checking the current loop. Its methods must be called on the
// drawing goroutine.
type Workspace struct {
	// OnLoop is called with the path of each loop file that is opened.
	OnLoop func(path string)
	// RehearsalOverlay returns the rehearsal or test coverage to show on the graph of the loop at path instead of its run, or nil.
	RehearsalOverlay func(path string) *graph.Overlay
	// RunsDir is the folder of the runs whose history the graph can show.
	RunsDir string

	window    *workbench.Window
	pump      *screen.Pump
	theme     *themes.Theme
	dir       string
	clipboard *code.Clipboard

	text     *textView
	graph    *graph.Pane
	problems *problemsView

	graphEditor *graphedit.Editor

	files      []*file
	active     *file      // the file shown in the Loop tab
	loop       *file      // the current loop, which is the last loop file that was active
	loopPath   string     // the path of loop; empty until it is first saved
	compiled   *loop.Loop // the last version that could be read, perhaps a sketch; it is only drawn, never run
	copyOf     string     // the path of the loop that LoadCopy copied, if any
	callBound  string     // the most agent calls that the loop can make; empty if unknown
	namedFiles []string   // the files that the loop names, while it does not compile; one of them may be the cure
	checking   bool
	recheck    bool // a text changed during the check

	checkingTest, recheckTest bool // like checking and recheck, for the test file that is shown

	runOverlay       graph.Overlay     // the state of the run that is shown
	rehearsalOverlay *graph.Overlay    // shown instead of runOverlay; may be nil
	history          *history          // shown instead of both; may be nil
	onSaved          map[string]func() // by path

	watcher *watcher
	drafts  draftWriter
}

// New returns a workspace for the loops in dir. It starts with a starter loop that has no file yet.
func New(window *workbench.Window, pump *screen.Pump, theme *themes.Theme, dir string) *Workspace {
	w := &Workspace{window: window, pump: pump, theme: theme, dir: dir, graph: graph.New(theme), onSaved: map[string]func(){}}
	w.clipboard, w.problems = code.NewClipboard(pump.Copy), newProblemsView(theme)
	w.text = &textView{theme: theme, problems: w.problems, fileLabels: w.fileLabels}
	w.text.find = newFindBar(w.text)
	w.drafts.store = editor.NewDrafts()
	w.watcher = startWatcher(pump, w.checkDisk)
	w.text.helper = langhelp.New(langhelpFiles{w}, window, pump, theme)
	w.graphEditor = graphedit.New(graphFiles{langhelpFiles{w}}, w.graph, window, pump, graphTab)
	w.graph.OnSelect = w.goToNode
	w.show(w.add(editor.New(starterText, editor.YAML), true))
	return w
}

// LoopTab returns the tab that shows the text.
func (w *Workspace) LoopTab() *workbench.Tab {
	return &workbench.Tab{Name: loopTab, Pane: workbench.Left, Layout: workbench.Writing, View: w.text, TakesText: true, InterceptKey: w.text.interceptKey, Status: func() widget.Row {
		at := w.text.Cursor()
		row := widget.Styled(themes.Dim, fmt.Sprintf("%d:%d", at.Line, at.Col))
		if w.text.hasSeveralCursors() {
			row = row.Add(themes.Accent, fmt.Sprintf(" · %d cursors, Esc keeps one", len(w.text.Buffer().Carets())))
		} else if w.callBound != "" {
			row = row.Add(themes.Dim, " · "+w.callBound)
		}
		return row
	}}
}

// GraphTab returns the tab that shows the graph.
func (w *Workspace) GraphTab() *workbench.Tab {
	return &workbench.Tab{
		Name: graphTab, Pane: workbench.Right, View: graphView{w.graph, w},
		InterceptKey: w.graphEditor.InterceptKey, HoldsDialogs: w.graphEditor.Choosing,
	}
}

// ProblemsTab returns the tab that lists the diagnostics.
func (w *Workspace) ProblemsTab() *workbench.Tab {
	// A warning may stay for good, so it is only counted on the tab, and does not open the pane.
	hasErrors := func() bool {
		return slices.ContainsFunc(w.problems.diagnostics, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })
	}
	return &workbench.Tab{Name: problemsTab, Pane: workbench.Bottom, Layout: workbench.Writing, View: w.problems, Badge: w.problems.badge, HasContent: hasErrors}
}

// Title returns the name and status of the active file, for the header.
func (w *Workspace) Title() widget.Row {
	row := widget.Styled(themes.Title, w.displayName(w.active))
	if w.text.Buffer().Dirty() {
		row = row.Add(themes.Warning, " ●")
	}
	if w.active.diskStatus != "" {
		row = row.Add(themes.Warning, "  "+w.active.diskStatus)
	}
	if !w.editingLoop() {
		row = row.Add(themes.Dim, "  Esc returns to the loop")
	}
	return row
}

// LoadCopy shows a run's loop that has no file, such as a preset, as a new loop.
func (w *Workspace) LoadCopy(l *loop.Loop) {
	w.copyOf = l.Path
	f := w.add(editor.New(string(l.Sources[l.Path]), editor.LanguageOf(l.Path)), true)
	f.copiedFiles = map[string]string{}
	for path, text := range l.Sources {
		// The copy stands in this workspace's folder, so its relative paths start there.
		if relative, err := filepath.Rel(filepath.Dir(l.Path), path); err == nil && path != l.Path {
			f.copiedFiles[filepath.Join(w.dir, relative)] = string(text)
		}
	}
	w.show(f)
}

// Unsaved reports whether the file at path has edits that are not on disk.
func (w *Workspace) Unsaved(path string) bool {
	f := w.file(path)
	return f != nil && f.Buffer().Dirty()
}

// Copy puts text on the editor's clipboard and on the terminal's.
func (w *Workspace) Copy(text string) { w.clipboard.Copy(text) }

// ShowRun shows the state of a run on the graph, if path names the current loop.
func (w *Workspace) ShowRun(path string, overlay graph.Overlay) {
	if w.isCurrentLoop(path) {
		w.runOverlay = overlay
		w.markBreakpoints()
	}
}

// Actions returns the actions of the Loop, Graph and Problems tabs.
func (w *Workspace) Actions() action.Table {
	return append(action.Table{
		{Name: "Next problem", Keys: []string{"F8"}, Hint: "Problem", Disabled: w.problems.whyDisabled, Do: w.nextProblem},
		{Name: "Save", Keys: []string{"Ctrl-S"}, Hint: "Save", Do: w.saveActive},
		{Name: "Open or create a file", Keys: []string{"Ctrl-O"}, Do: w.pickFileToOpen},
		{Name: "Switch to an open file", Keys: []string{"Ctrl-B"}, Do: w.pickOpenFile},
		{Name: "Next file", Keys: []string{"Ctrl-PgDn", "Alt-."}, Scope: loopTab, Do: func() { w.cycleFile(1) }},
		{Name: "Previous file", Keys: []string{"Ctrl-PgUp", "Alt-,"}, Scope: loopTab, Do: func() { w.cycleFile(-1) }},
		{Name: "Close the file", Keys: []string{"Ctrl-W"}, Scope: loopTab, Do: w.closeActive},
		{Name: "Close the search, keep one cursor, or return to the loop", Keys: []string{"Esc"}, Scope: loopTab, Do: w.escape},
		{Name: "Go to the problem", Keys: []string{"Enter"}, Scope: problemsTab, Hint: "Go to text", Disabled: w.problems.whyDisabled, Do: func() {
			w.goToProblem(w.problems.list.Selected)
		}},
	}, slices.Concat(w.textActions(), w.text.helper.Actions(loopTab), w.graphActions(), w.historyActions())...)
}

func (w *Workspace) editingLoop() bool { return w.active == w.loop }
