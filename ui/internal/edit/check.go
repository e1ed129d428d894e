package edit

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

// check validates the text off the drawing goroutine. One check runs at a time, and the last is of the latest text.
func (s *Side) check() {
	if s.checking || !s.editingLoop() {
		return
	}
	s.checking = true
	buffer := s.text.Buffer()
	path, text, version := cmp.Or(s.loopPath, filepath.Join(s.dir, starterName)), buffer.Text(), buffer.Version()
	s.pump.Go(func(context.Context) {
		compiled, found := loop.Parse(path, []byte(text), loop.Options{})
		s.pump.Post(func() {
			s.checking = false
			if buffer == s.text.Buffer() {
				s.checked(path, compiled, found)
			}
			if buffer != s.text.Buffer() || version != buffer.Version() {
				s.check()
			}
		})
	})
}

func (s *Side) checked(path string, compiled *loop.Loop, found []loop.Diagnostic) {
	s.problems.set(path, found)
	s.text.SetDiagnostics(slices.DeleteFunc(slices.Clone(found), func(d loop.Diagnostic) bool { return d.Span.File != path }))
	s.graph.SetStale(compiled == nil)
	if compiled != nil {
		s.compiled = compiled
		s.graph.SetLoop(compiled)
		s.selectNode(s.text.Cursor())
	}
}

// WithLoop saves the text and passes on the loop as it is on disk, or shows why that cannot run.
func (s *Side) WithLoop(use func(*loop.Loop)) {
	load := func() {
		path := s.loopPath
		s.pump.Go(func(context.Context) {
			compiled, found := loop.Load(path)
			s.pump.Post(func() {
				if compiled != nil {
					use(compiled)
					return
				}
				first := found[slices.IndexFunc(found, func(d loop.Diagnostic) bool { return d.Severity == loop.Error })]
				s.Open(first.Span.File, first.Span.Start)
				s.shell.Say(themes.Error, "The loop cannot run: "+first.Message)
			})
		})
	}
	if s.text.Buffer().Dirty() || s.loopPath == "" {
		s.save(load)
	} else {
		s.reload(load)
	}
}

func (s *Side) nextProblem() {
	at := s.text.Cursor()
	next := slices.IndexFunc(s.problems.found, func(d loop.Diagnostic) bool {
		return cmp.Or(cmp.Compare(d.Span.Start.Line, at.Line), cmp.Compare(d.Span.Start.Col, at.Col)) > 0
	})
	s.goToProblem(max(next, 0))
}

func (s *Side) goToProblem(index int) {
	s.problems.list.Select(index)
	span := s.problems.found[index].Span
	if span.File == s.problems.path {
		span.File = s.loopPath // A new loop is checked under a name that it does not have yet.
	}
	s.Open(span.File, span.Start)
}
