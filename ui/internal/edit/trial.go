package edit

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

// WithDraft passes on the loop as it is in the editor, saving nothing, or shows why that cannot run.
func (s *Workspace) WithDraft(use func(*loop.Loop)) {
	path, text, opts := s.pathOf(s.loop), s.loop.Buffer().Text(), s.options()
	s.pump.Go(func(context.Context) {
		compiled, found := loop.Parse(path, []byte(text), opts)
		s.pump.Post(func() {
			if compiled == nil {
				s.loaded(nil, found, use)
			} else {
				use(compiled)
			}
		})
	})
}

// followTrial lays a rehearsal or the tests' coverage over the graph, or takes it off.
func (s *Workspace) followTrial() {
	if trial := s.Trial(s.pathOf(s.loop)); trial != s.trial {
		s.trial = trial
		s.markBreakpoints()
	}
}

func isTestFile(path string) bool { return strings.HasSuffix(path, rehearse.Suffix) }

// loadTests shows a test file as plain text, over the loop beside it if there is one.
func (s *Workspace) loadTests(path string) error {
	buffer, err := editor.Open(path)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	for _, name := range Loops(dir) {
		if beside := filepath.Join(dir, name); rehearse.TestPath(beside) == path {
			err = s.Load(beside)
			break
		}
	}
	s.show(s.add(buffer, false))
	return err
}
