package runs

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

// Debugged is what the debugger needs of the side that edits.
type Debugged interface {
	// Breakpoints are the marked nodes of the loop file at path, if that is the loop on show.
	Breakpoints(path string) (nodes []string, shown bool)
	// SetBreakpoints marks those nodes of the loop on show, and no others.
	SetBreakpoints(nodes []string)
	// ToggleBreakpoint marks or clears the node that the user is at. It returns its id, or "" if it could not.
	ToggleBreakpoint() string
	// OpenFor shows a file, and calls saved whenever its text has come to agree with the disk.
	OpenFor(path string, saved func())
	// WithSaved calls then once the file at path has no edits that are not on disk.
	WithSaved(path string, then func())
	// Dismiss closes the file at path, unless it has edits that are not on disk.
	Dismiss(path string)
}

// marks is the state of keeping the editor's breakpoints and the current run's alike.
type marks struct {
	of             *run     // whose breakpoints the editor was given last
	given          []string // what they were
	seq            int      // of the latest change sent to that run; earlier readings are out of date
	sending, again bool
}

func canBreak(l *loop.Loop, id string) bool {
	n := l.Node(id)
	return n != nil && n.Kind != loop.Gate && n.Kind != loop.Stop && n.Parent == ""
}

// breakpointsFor gives those of the editor's breakpoints that a run of l can have.
func (s *Side) breakpointsFor(path string, l *loop.Loop) (nodes []string, shown bool) {
	nodes, shown = s.editor.Breakpoints(path)
	return slices.DeleteFunc(nodes, func(id string) bool { return !canBreak(l, id) }), shown
}

// showBreakpoints gives the editor a run's breakpoints when it is opened, and when any process changes them.
func (s *Side) showBreakpoints(r *run) {
	m, snap := &s.marks, r.snap
	nodes, shown := s.editor.Breakpoints(snap.Source.Path)
	if !shown || m.sending || m.of == r && (snap.Seq < m.seq || slices.Equal(m.given, snap.Breakpoints)) {
		return
	}
	if !snap.Finished() {
		nodes = slices.DeleteFunc(nodes, func(id string) bool { return canBreak(snap.Loop, id) })
	}
	*m = marks{of: r, given: snap.Breakpoints}
	s.editor.SetBreakpoints(append(nodes, snap.Breakpoints...))
}

func (s *Side) toggleBreakpoint() {
	id, r := s.editor.ToggleBreakpoint(), s.current
	if id == "" || r == nil || r.snap.Finished() {
		return
	}
	if nodes, _ := s.editor.Breakpoints(r.snap.Source.Path); slices.Contains(nodes, id) && !canBreak(r.snap.Loop, id) {
		s.shell.Say(themes.Warning, "The open run's loop has no "+id+" to break at. The breakpoint holds for the next run")
	}
	s.sendBreakpoints(r, r.snap.Loop)
}

// sendBreakpoints gives a run that goes by l the editor's breakpoints. One change is under way at a time, so the last wins.
func (s *Side) sendBreakpoints(r *run, l *loop.Loop) {
	m := &s.marks
	nodes, shown := s.breakpointsFor(r.snap.Source.Path, l)
	m.again = m.sending
	if m.sending || !shown {
		return
	}
	m.sending = true
	s.pump.Go(func(ctx context.Context) {
		snap, err := r.handle.Break(ctx, nodes...)
		if err != nil {
			s.report(ctx, err)
		}
		s.pump.Post(func() {
			again := m.again
			*m = (marks{})
			if err == nil {
				*m = marks{of: r, given: snap.Breakpoints, seq: snap.Seq}
			}
			if again {
				s.sendBreakpoints(r, l)
			}
		})
	})
}
