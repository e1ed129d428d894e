package debug

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// breakpointSync keeps the editor's breakpoints and the current run's alike.
type breakpointSync struct {
	of             *runs.Run // whose breakpoints the editor was given last
	given          []string  // what they were
	seq            int       // of the latest change sent to that run; earlier readings are out of date
	sending, again bool
}

func canBreak(l *loop.Loop, id string) bool {
	n := l.Node(id)
	return n != nil && !n.Kind.Traits().Holds && n.Parent == "" && id != l.Finally
}

// BreakpointsFor gives those of the editor's breakpoints that a run of l can have.
func (d *Debugger) BreakpointsFor(path string, l *loop.Loop) (nodes []string, shown bool) {
	nodes, shown = d.editor.Breakpoints(path)
	return slices.DeleteFunc(nodes, func(id string) bool { return !canBreak(l, id) }), shown
}

// showBreakpoints gives the editor a run's breakpoints when it is opened, and when any process changes them.
func (d *Debugger) showBreakpoints(r *runs.Run) {
	m, snap := &d.sync, r.Snap
	nodes, shown := d.editor.Breakpoints(snap.Source.Path)
	if !shown || m.sending || m.of == r && (snap.Seq < m.seq || slices.Equal(m.given, snap.Breakpoints)) {
		return
	}
	if !snap.Finished() {
		nodes = slices.DeleteFunc(nodes, func(id string) bool { return canBreak(snap.Loop, id) })
	}
	*m = breakpointSync{of: r, given: snap.Breakpoints}
	d.editor.SetBreakpoints(append(nodes, snap.Breakpoints...))
}

func (d *Debugger) toggleBreakpoint() {
	r := d.tracker.Current()
	if r == nil || r.Snap.Finished() {
		d.editor.ToggleBreakpoint()
		return
	}
	before, _ := d.BreakpointsFor(r.Snap.Source.Path, r.Snap.Loop)
	id := d.editor.ToggleBreakpoint()
	if id == "" {
		return
	}
	after, _ := d.BreakpointsFor(r.Snap.Source.Path, r.Snap.Loop) // The run may know the node by a former id.
	if nodes, _ := d.editor.Breakpoints(r.Snap.Source.Path); slices.Contains(nodes, id) && len(after) == len(before) {
		d.window.Say(themes.Warning, "The open run's loop has no "+id+" to break at. The breakpoint holds for the next run")
	}
	d.sendBreakpoints(r, r.Snap.Loop)
}

// sendBreakpoints gives a run that goes by l the editor's breakpoints. One change is under way at a time, so the last wins.
func (d *Debugger) sendBreakpoints(r *runs.Run, l *loop.Loop) {
	m := &d.sync
	nodes, shown := d.BreakpointsFor(r.Snap.Source.Path, l)
	m.again = m.sending
	if m.sending || !shown {
		return
	}
	m.sending = true
	d.pump.Go(func(ctx context.Context) {
		snap, err := r.Handle.Break(ctx, nodes...)
		if err != nil {
			d.tracker.Report(ctx, err)
		}
		d.pump.Post(func() {
			again := m.again
			*m = breakpointSync{}
			if err == nil {
				*m = breakpointSync{of: r, given: snap.Breakpoints, seq: snap.Seq}
			}
			if again {
				d.sendBreakpoints(r, l)
			}
		})
	})
}
