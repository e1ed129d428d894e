// Package edit is the side of the IDE that writes loops: the Loop, Graph and Problems tabs, and the file behind them.
package edit

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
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

// Workspace holds the open files and what is known of the loop among them. Its methods belong to the goroutine that draws.
type Workspace struct {
	// OnLoop is called with the path of each loop file that is opened.
	OnLoop func(path string)
	// Trial gives what the graph of the loop at path shows in place of its run, or nil.
	Trial func(path string) *graph.Overlay

	shell     *workbench.Window
	pump      *screen.Pump
	theme     *themes.Theme
	dir       string
	clipboard *code.Clipboard

	text     *textView
	graph    *graph.Pane
	problems *problems

	files    []*file
	front    *file      // in the Loop tab
	loop     *file      // the loop shown last; the file in front may be one that it names, or a document
	loopPath string     // of loop; empty until that is first saved
	compiled *loop.Loop // from the last text that could be drawn; never run
	copyOf   string     // the loop whose copy stands in for the starter
	bound    string     // on the loop's agent calls; empty while it cannot be worked out
	checking bool
	recheck  bool // a text changed during the check

	overlay graph.Overlay     // of the run on show
	trial   *graph.Overlay    // shown in its place; may be nil
	onSaved map[string]func() // by path

	watcher *watcher
	keeper  keeper
}

// New makes the side for the loops in dir, on a starter loop that has no file yet.
func New(sh *workbench.Window, pump *screen.Pump, theme *themes.Theme, dir string) *Workspace {
	s := &Workspace{shell: sh, pump: pump, theme: theme, dir: dir, graph: graph.New(theme), onSaved: map[string]func(){}}
	s.clipboard, s.problems = code.NewClipboard(pump.Copy), newProblems(theme)
	s.text = &textView{theme: theme, problems: s.problems, strip: s.strip}
	s.text.find = newFinder(s.text)
	s.keeper.drafts = editor.NewDrafts()
	s.watcher = watch(pump, s.probe)
	s.text.helper = langhelp.New(assisted{s}, sh, pump, theme)
	s.graph.OnSelect = s.goToNode
	s.show(s.add(editor.New(starter, editor.YAML), true))
	return s
}

// LoopTab is the tab with the text.
func (s *Workspace) LoopTab() *workbench.Tab {
	return &workbench.Tab{Name: loopTab, Pane: workbench.Left, View: s.text, TakesText: true, Grab: s.text.grab, Status: func() widget.Row {
		at := s.text.Cursor()
		row := widget.Styled(themes.Dim, fmt.Sprintf("%d:%d", at.Line, at.Col))
		if s.bound != "" {
			row = row.Add(themes.Dim, " · "+s.bound)
		}
		return row
	}}
}

// GraphTab is the tab with the graph.
func (s *Workspace) GraphTab() *workbench.Tab {
	return &workbench.Tab{Name: graphTab, Pane: workbench.Right, View: graphView{s.graph, s}}
}

// ProblemsTab is the tab with the diagnostics.
func (s *Workspace) ProblemsTab() *workbench.Tab {
	return &workbench.Tab{Name: problemsTab, Pane: workbench.Bottom, View: s.problems, Badge: s.problems.badge}
}

// Title names the open file for the header.
func (s *Workspace) Title() widget.Row {
	row := widget.Styled(themes.Title, s.name(s.front))
	if s.text.Buffer().Dirty() {
		row = row.Add(themes.Warning, " ●")
	}
	if s.front.outdated != "" {
		row = row.Add(themes.Warning, "  "+s.front.outdated)
	}
	if !s.editingLoop() {
		row = row.Add(themes.Dim, "  Esc returns to the loop")
	}
	return row
}

// LoadCopy shows a run's loop that has no file, such as a preset, as a new loop.
func (s *Workspace) LoadCopy(l *loop.Loop) {
	s.copyOf = l.Path
	s.show(s.add(editor.New(string(l.Sources[l.Path]), editor.LanguageOf(l.Path)), true))
}

// Unsaved reports whether the file at path has edits that are not on disk.
func (s *Workspace) Unsaved(path string) bool {
	f := s.file(path)
	return f != nil && f.Buffer().Dirty()
}

// Copy puts text where the editor pastes from, and on the terminal's clipboard.
func (s *Workspace) Copy(text string) { s.clipboard.Copy(text) }

// ShowRun lays a run over the graph, if it is a run of this loop.
func (s *Workspace) ShowRun(path string, overlay graph.Overlay) {
	if s.isShown(path) {
		s.overlay = overlay
		s.markBreakpoints()
	}
}

// Actions are this side's rows of the table.
func (s *Workspace) Actions() action.Table {
	return append(action.Table{
		{Name: "Next problem", Keys: []string{"F8"}, Hint: "Problem", Off: s.problems.none, Do: s.nextProblem},
		{Name: "Save", Keys: []string{"Ctrl-S"}, Hint: "Save", Do: s.saveFront},
		{Name: "Open a loop", Keys: []string{"Ctrl-O"}, Do: s.browse},
		{Name: "Switch to an open file", Keys: []string{"Ctrl-B"}, Do: s.switcher},
		{Name: "Next file", Keys: []string{"Ctrl-PgDn", "Alt-."}, Scope: loopTab, Do: func() { s.step(1) }},
		{Name: "Previous file", Keys: []string{"Ctrl-PgUp", "Alt-,"}, Scope: loopTab, Do: func() { s.step(-1) }},
		{Name: "Close the file", Keys: []string{"Ctrl-W"}, Scope: loopTab, Do: s.closeFront},
		{Name: "Close the search, or return to the loop", Keys: []string{"Esc"}, Scope: loopTab, Do: s.escape},
		{Name: "Go to the problem", Keys: []string{"Enter"}, Scope: problemsTab, Hint: "Go to text", Off: s.problems.none, Do: func() {
			s.goToProblem(s.problems.list.At)
		}},
	}, slices.Concat(s.textActions(), s.text.helper.Actions(loopTab), s.graphActions())...)
}

func (s *Workspace) editingLoop() bool { return s.front == s.loop }
