package edit

import (
	"cmp"
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// check validates the loop, with the unsaved text of the files that it names, off the drawing goroutine.
// One check runs at a time, and the last is of the latest texts.
func (s *Workspace) check() {
	s.recheck = s.checking
	if s.checking {
		return
	}
	s.checking = true
	of, opts, folds := s.loop, s.options(), s.graph.Folds()
	opts.Draft = true
	path, text := s.pathOf(of), of.Buffer().Text()
	s.pump.GoAfterFrame(func(context.Context) {
		compiled, found := loop.Parse(path, []byte(text), opts)
		drawing, bound := graph.Lay(compiled, folds), ""
		if compiled != nil {
			bound = compiled.CallBound().String()
		}
		s.pump.Post(func() {
			s.checking = false
			if of == s.loop {
				s.bound = bound
				s.checked(path, compiled, drawing, found)
			}
			if s.recheck {
				s.check()
			}
		})
	})
}

// options make the compiler see the texts that are not saved.
func (s *Workspace) options() loop.Options {
	unsaved := map[string]string{}
	for _, f := range s.files {
		if f != s.loop && f.Buffer().Dirty() {
			unsaved[s.pathOf(f)] = f.Buffer().Text()
		}
	}
	return loop.Options{Unsaved: unsaved}
}

// mark underlines the problems of the file in front.
func (s *Workspace) mark() {
	s.text.SetDiagnostics(s.problems.focus(s.pathOf(s.front)))
	s.markBreakpoints()
}

func (s *Workspace) checked(path string, compiled *loop.Loop, drawing graph.Drawing, found []loop.Diagnostic) {
	s.problems.set(path, found)
	s.mark()
	s.graph.SetPath(nil)
	defer s.watchFiles()
	s.graph.SetStale(compiled == nil)
	if compiled != nil {
		s.compiled = compiled
		s.graph.Show(drawing)
		s.markBreakpoints()
		s.selectNode(s.text.Cursor())
	}
}

// WithLoop saves the loop and the files that it names, and passes it on as it is on disk, or shows why that cannot run.
func (s *Workspace) WithLoop(use func(*loop.Loop)) {
	load := func() {
		path, opts := s.loopPath, s.options()
		s.pump.Go(func(context.Context) {
			compiled, found := loop.LoadWith(path, opts)
			s.pump.Post(func() { s.loaded(compiled, found, use) })
		})
	}
	if s.loop.Buffer().Dirty() || s.loopPath == "" {
		s.save(s.loop, load)
	} else {
		s.reload(s.loop, load)
	}
}

func (s *Workspace) loaded(compiled *loop.Loop, found []loop.Diagnostic, use func(*loop.Loop)) {
	if compiled == nil {
		first := found[slices.IndexFunc(found, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })]
		s.Open(first.Span.File, first.Span.Start)
		s.shell.Say(themes.Error, "The loop cannot run: "+first.Message)
		return
	}
	for path := range compiled.Sources {
		if s.Unsaved(path) {
			s.save(s.file(path), func() { s.WithLoop(use) })
			return
		}
	}
	use(compiled)
}

func (s *Workspace) nextProblem() {
	at := s.text.Cursor()
	next := slices.IndexFunc(s.problems.found, func(d loop.Diagnostic) bool {
		return d.Span.File == s.problems.front && cmp.Or(cmp.Compare(d.Span.Start.Line, at.Line), cmp.Compare(d.Span.Start.Col, at.Col)) > 0
	})
	for i, d := range s.problems.found {
		if next < 0 && i > 0 && d.Span.File != s.problems.front && s.problems.found[i-1].Span.File == s.problems.front {
			next = i
		}
	}
	s.goToProblem(max(next, 0))
}

func (s *Workspace) goToProblem(index int) {
	s.problems.list.Select(index)
	span := s.problems.found[index].Span
	s.Open(span.File, span.Start)
}
