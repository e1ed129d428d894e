package edit

import (
	"context"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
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

// checkTest plays the cases of the active file in the background, if it is a test file, and shows their problems. Only
// one check runs at a time. If a text changes during a check, another check follows.
func (w *Workspace) checkTest() {
	w.recheckTest = w.checkingTest
	f, path := w.active, w.pathOf(w.active)
	if w.checkingTest || !assist.IsTestFile(path) {
		return
	}
	w.checkingTest = true
	texts := map[string]string{}
	for _, open := range w.files {
		if open == f || open.Buffer().Dirty() {
			texts[w.pathOf(open)] = open.Buffer().Text()
		}
	}
	w.pump.GoAfterFrame(func(context.Context) {
		_, diagnostics := assist.Check(path, texts[path], texts)
		w.pump.Post(func() {
			w.checkingTest = false
			if f == w.active {
				w.problems.setTests(diagnostics)
				w.markProblems()
			}
			if w.recheckTest {
				w.checkTest()
			}
		})
	})
}
