package edit

import (
	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/ui/internal/code"
)

// assisted is the open files as the language help sees them.
type assisted struct{ *Workspace }

func (a assisted) Front() (string, *code.Pane, bool) {
	return a.pathOf(a.front), a.front.Pane, a.front.isLoop
}

func (a assisted) Loop() (string, *code.Pane) { return a.pathOf(a.loop), a.loop.Pane }

func (a assisted) Panes() map[string]*code.Pane {
	panes := map[string]*code.Pane{}
	for _, f := range a.files {
		panes[a.pathOf(f)] = f.Pane
	}
	return panes
}

func (a assisted) Include(buffer *editor.Buffer) *code.Pane { return a.add(buffer, false).Pane }
