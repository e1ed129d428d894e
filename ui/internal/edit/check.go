package edit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// A loop of more than largeLoop bytes is checked only after a pause in typing, because its check takes enough time and
// memory to slow the keys down.
const (
	largeLoop   = 1 << 20
	typingPause = 300 * time.Millisecond
)

// check validates the loop in the background, using the unsaved text of the files that it refers to. Only one check
// runs at a time. If a text changes during a check, another check follows.
func (w *Workspace) check() {
	w.recheck = w.checking
	if w.checking {
		return
	}
	w.checking = true
	if len(w.loop.Buffer().Text()) <= largeLoop {
		w.startCheck()
		return
	}
	w.pump.Go(func(ctx context.Context) {
		sleep(ctx, typingPause)
		w.pump.Post(func() {
			if w.recheck {
				w.checking = false
				w.check()
			} else {
				w.startCheck()
			}
		})
	})
}

func (w *Workspace) startCheck() {
	loopFile, opts, prepare := w.loop, w.compileOptions(), w.graph.Preparer()
	path, text := w.pathOf(loopFile), loopFile.Buffer().Text()
	w.pump.GoAfterFrame(func(context.Context) {
		compiled, diagnostics := assist.Check(path, text, opts.Unsaved)
		drawing, marks, bound := prepare(compiled), nodeProblems(compiled, diagnostics), ""
		var named []string
		if compiled != nil && !compiled.IsSketch() {
			bound = compiled.CallBound().String()
		} else {
			named = assist.New(path, text, nil).Files()
		}
		w.pump.Post(func() {
			w.checking = false
			if loopFile == w.loop {
				w.callBound, w.namedFiles = bound, named
				w.showCheckResult(path, compiled, drawing, marks, diagnostics)
			}
			if w.recheck {
				w.check()
			} else {
				w.graphEditor.Drawn()
			}
		})
	})
}

// compileOptions returns options that make the compiler read unsaved texts instead of their files.
func (w *Workspace) compileOptions() loop.Options {
	unsaved := map[string]string{}
	if w.loop.Buffer().Path() == "" {
		maps.Copy(unsaved, w.loop.copiedFiles)
	}
	for _, f := range w.files {
		if f != w.loop && f.Buffer().Dirty() {
			unsaved[w.pathOf(f)] = f.Buffer().Text()
		}
	}
	return loop.Options{Unsaved: unsaved}
}

// markProblems underlines the problems of the active file, and marks its breakpoints.
func (w *Workspace) markProblems() {
	w.text.SetDiagnostics(w.problems.setActiveFile(w.pathOf(w.active)))
	w.markBreakpoints()
}

// showCheckResult shows the diagnostics and the graph. If the text could not be read, compiled is nil and the last
// graph stays.
func (w *Workspace) showCheckResult(path string, compiled *loop.Loop, drawing graph.Drawing, marks map[string]loop.Severity, diagnostics []loop.Diagnostic) {
	w.problems.set(path, diagnostics)
	w.markProblems()
	w.graph.SetPath(nil)
	defer w.watchFiles()
	w.graph.SetStale(compiled == nil)
	if compiled != nil {
		w.compiled = compiled
		w.graph.Show(drawing)
		w.graph.SetProblems(marks)
		w.markBreakpoints()
		w.selectNode(w.text.Cursor())
	}
}

// WithLoop saves the loop and the files that it refers to, loads it from disk and calls use with it. If the loop has
// errors, it shows the first one instead.
func (w *Workspace) WithLoop(use func(*loop.Loop)) {
	f := w.loop
	load := func() {
		path, opts := f.Buffer().Path(), w.compileOptions()
		w.pump.Go(func(context.Context) {
			compiled, diagnostics := loop.LoadWith(path, opts)
			w.pump.Post(func() { w.finishLoad(compiled, diagnostics, use) })
		})
	}
	f.afterSaving(func() {
		if f.Buffer().Dirty() || f.Buffer().Path() == "" {
			w.save(f, load)
		} else {
			w.reload(f, load)
		}
	})
}

func (w *Workspace) finishLoad(compiled *loop.Loop, diagnostics []loop.Diagnostic, use func(*loop.Loop)) {
	if compiled == nil {
		first := diagnostics[slices.IndexFunc(diagnostics, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })]
		w.Open(first.Span.File, first.Span.Start)
		w.window.Say(themes.Error, "The loop cannot run: "+first.Message)
		return
	}
	for path := range compiled.Sources {
		if w.Unsaved(path) {
			w.save(w.file(path), func() { w.WithLoop(use) })
			return
		}
	}
	w.hideHistory() // It would cover the run that is about to start.
	use(compiled)
}

func (w *Workspace) nextProblem() {
	at := w.text.Cursor()
	next := slices.IndexFunc(w.problems.diagnostics, func(d loop.Diagnostic) bool {
		return d.Span.File == w.problems.activePath && cmp.Or(cmp.Compare(d.Span.Start.Line, at.Line), cmp.Compare(d.Span.Start.Col, at.Col)) > 0
	})
	for i, d := range w.problems.diagnostics {
		if next < 0 && i > 0 && d.Span.File != w.problems.activePath && w.problems.diagnostics[i-1].Span.File == w.problems.activePath {
			next = i
		}
	}
	w.goToProblem(max(next, 0))
}

func (w *Workspace) goToProblem(index int) {
	w.problems.list.Select(index)
	span := w.problems.diagnostics[index].Span
	w.Open(span.File, span.Start)
}
