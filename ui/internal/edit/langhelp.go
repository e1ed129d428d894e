package edit

import (
	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/code"
)

// langhelpFiles adapts a Workspace to langhelp.Files.
type langhelpFiles struct{ *Workspace }

func (a langhelpFiles) Active() (string, *code.Pane, bool) {
	return a.pathOf(a.active), a.active.Pane, a.active.isLoop
}

func (a langhelpFiles) Loop() (string, *code.Pane) { return a.pathOf(a.loop), a.loop.Pane }

func (a langhelpFiles) Panes() map[string]*code.Pane {
	panes := map[string]*code.Pane{}
	for _, f := range a.files {
		panes[a.pathOf(f)] = f.Pane
	}
	return panes
}

func (a langhelpFiles) OpenHidden(buffer *editor.Buffer) *code.Pane {
	f := a.add(buffer, false) // Adding it as a loop would close the starter loop, which may be the current one.
	f.isLoop = loop.IsFileName(buffer.Path())
	return f.Pane
}
