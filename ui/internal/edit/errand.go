package edit

import "github.com/loopdesk/loopdesk/engine/loop"

// OpenFor shows a file, and calls saved whenever its text has come to agree with the disk.
func (s *Workspace) OpenFor(path string, saved func()) {
	s.onSaved[path] = saved
	s.Open(path, loop.Pos{})
}

func (s *Workspace) tellSaved() {
	if f := s.front; !f.Buffer().Dirty() && s.onSaved[f.Buffer().Path()] != nil {
		s.onSaved[f.Buffer().Path()]()
	}
}

// WithSaved calls then once the file at path has no edits that are not on disk.
func (s *Workspace) WithSaved(path string, then func()) {
	if s.Unsaved(path) {
		s.save(s.file(path), then)
	} else {
		then()
	}
}

// Dismiss closes the file at path, unless it has edits that are not on disk.
func (s *Workspace) Dismiss(path string) {
	f, front := s.file(path), s.front
	if f == nil || f.Buffer().Dirty() {
		return
	}
	delete(s.onSaved, path)
	s.show(f)
	s.closeFront()
	if front == f {
		front = s.loop
	}
	s.show(front)
}
