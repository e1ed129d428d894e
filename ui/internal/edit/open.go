package edit

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// file is an open file, with its own cursor, scroll position and history.
type file struct {
	*code.Pane
	isLoop      bool
	breakpoints []string // ids of nodes
	outdated    string   // how the file on disk has left the text behind, or empty
}

// Load opens a loop file and shows it.
func (s *Workspace) Load(path string) error {
	if isTestFile(path) {
		return s.loadTests(path)
	}
	f := s.file(path)
	if f == nil {
		buffer, err := editor.Open(path)
		if err != nil {
			return err
		}
		f = s.add(buffer, true)
	}
	f.isLoop = true
	s.show(f)
	return nil
}

// Open shows a file, with the cursor at pos unless that is zero. The other files stay open.
func (s *Workspace) Open(path string, pos loop.Pos) {
	arrive := func(f *file) {
		s.show(f)
		s.shell.Show(loopTab)
		if pos.Line > 0 {
			f.GoTo(pos)
		}
	}
	if f := s.file(path); f != nil {
		s.probe(path)
		arrive(f)
		return
	}
	s.pump.Go(func(context.Context) {
		buffer, err := editor.Open(path)
		s.pump.Post(func() {
			switch f := s.file(path); {
			case f != nil:
				arrive(f)
			case err != nil:
				s.shell.Say(themes.Error, err.Error())
			default:
				language := editor.LanguageOf(path)
				first := s.loop.blank() && s.copyOf == "" && !isTestFile(path) && (language == editor.YAML || language == editor.JSON)
				arrive(s.add(buffer, first || isLoopFile(path)))
			}
		})
	})
}

// blank reports whether f is a new loop that nobody has typed in.
func (f *file) blank() bool { return f.Buffer().Path() == "" && f.Buffer().Version() == 0 }

// pathOf is a file's path. A new loop goes by a name that it does not have yet.
func (s *Workspace) pathOf(f *file) string {
	return cmp.Or(f.Buffer().Path(), filepath.Join(s.dir, starterName))
}

// file is the open file at path, or nil.
func (s *Workspace) file(path string) *file {
	for _, f := range s.files {
		if f.Buffer().Path() == path {
			return f
		}
	}
	if s.loopPath == "" && path == s.problems.path && s.copyOf != path {
		return s.loop
	}
	return nil
}

func (s *Workspace) name(f *file) string {
	if path := f.Buffer().Path(); path != "" {
		return filepath.Base(path)
	}
	if s.copyOf != "" {
		return "copy of " + filepath.Base(s.copyOf)
	}
	return "new loop"
}

// add opens a buffer. A loop takes the place of a blank one.
func (s *Workspace) add(buffer *editor.Buffer, isLoop bool) *file {
	f := &file{Pane: code.New(buffer, s.theme, s.clipboard), isLoop: isLoop}
	f.OnChange, f.OnCursor = s.changed, s.selectNode
	if isLoop {
		s.files = slices.DeleteFunc(s.files, (*file).blank)
	}
	s.files = append(s.files, f)
	s.watchFiles()
	s.offerDrafts(f)
	return f
}

func (s *Workspace) changed() {
	s.keeper.settled = false // A quit was called off in another window.
	s.check()
	s.keep()
	s.tellSaved()
}

// show puts a file in the Loop tab.
func (s *Workspace) show(f *file) {
	if s.front != nil {
		s.text.find.close()
	}
	if s.front != nil && s.front.HasFocus() {
		s.front.Blur()
		f.Focus(nil)
	}
	s.front, s.text.Pane = f, f.Pane
	if f.isLoop && f != s.loop {
		s.useLoop(f)
	}
	s.mark()
}

// useLoop makes f the loop that is checked, drawn and run.
func (s *Workspace) useLoop(f *file) {
	s.loop, s.loopPath, s.compiled, s.bound = f, f.Buffer().Path(), nil, ""
	s.graph.Clear()
	s.overlay = graph.Overlay{}
	s.problems.set("", nil)
	if s.loopPath != "" {
		s.OnLoop(s.loopPath)
	}
	s.check()
}

func (s *Workspace) closeFront() {
	f := s.front
	s.settle(f, func() {
		at := slices.Index(s.files, f)
		if at < 0 {
			return
		}
		s.files = slices.Delete(s.files, at, at+1)
		if f == s.loop {
			if !slices.ContainsFunc(s.files, func(f *file) bool { return f.isLoop }) {
				s.copyOf = ""
				s.add(editor.New(starter, editor.YAML), true)
			}
			s.useLoop(s.files[slices.IndexFunc(s.files, func(f *file) bool { return f.isLoop })])
		}
		s.show(s.files[max(at-1, 0)])
		s.watchFiles()
		s.changed()
	})
}
