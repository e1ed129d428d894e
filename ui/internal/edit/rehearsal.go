package edit

import (
	"context"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// WithDraft compiles the loop as it is in the editor, without saving, and calls use with it. If the loop has errors,
// it shows the first one instead.
func (w *Workspace) WithDraft(use func(*loop.Loop)) {
	path, text, opts := w.pathOf(w.loop), w.loop.Buffer().Text(), w.compileOptions()
	w.pump.Go(func(context.Context) {
		compiled, diagnostics := loop.Parse(path, []byte(text), opts)
		w.pump.Post(func() {
			if compiled == nil {
				w.finishLoad(nil, diagnostics, use)
			} else {
				use(compiled)
			}
		})
	})
}

// updateRehearsalOverlay shows the current rehearsal or test coverage on the graph, or removes it.
func (w *Workspace) updateRehearsalOverlay() {
	if overlay := w.RehearsalOverlay(w.pathOf(w.loop)); overlay != w.rehearsalOverlay {
		w.rehearsalOverlay, w.history = overlay, nil
		w.markBreakpoints()
	}
}

func isTestFile(path string) bool { return strings.HasSuffix(path, rehearse.Suffix) }
