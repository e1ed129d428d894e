package stream

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// childLine returns the line for the notice of a child.
func (p *Printer) childLine(n engine.Notice) string {
	state := engine.ChildState(n.Value)
	line := childMark(state) + " " + n.Text
	if state == engine.ChildWaiting { // The reason says that it waits.
		line = strings.Replace(line, "waiting: waiting", "waiting", 1)
	}
	if state == engine.ChildFailed && n.Subject != "" {
		line += "\n    " + logsCommand(p.run, n.Subject)
	}
	return line
}

func childMark(state engine.ChildState) string {
	switch state {
	case engine.ChildRunning:
		return "▶"
	case engine.ChildWaiting:
		return "◆"
	case engine.ChildOK:
		return "✓"
	case engine.ChildFailed, engine.ChildUnmerged:
		return "✗"
	case engine.ChildSkipped, engine.ChildCancelled:
		return "⊘"
	default:
		return "•"
	}
}

// logsCommand returns the command that prints the output of the child with that id.
func logsCommand(parent *engine.Run, id string) string {
	dir := filepath.Clean(parent.Path(""))
	if filepath.Base(dir) != filepath.Base(parent.Dir()) {
		dir = parent.Dir()
	}
	return "loopdesk logs " + Quote(filepath.Join(filepath.Dir(dir), id))
}

// ChildName names a child by its item, or by its run if the subloop has no list.
func ChildName(c *engine.Child) string {
	if c.Item.Text == "" && c.Run != "" {
		return c.Run
	}
	return c.Item.String()
}

// Tally counts children by their states, as "3 ok, 1 failed, 8 pending".
func Tally(children []*engine.Child) string {
	counts := map[engine.ChildState]int{}
	for _, c := range children {
		counts[c.State]++
	}
	var parts []string
	for _, state := range []engine.ChildState{
		engine.ChildOK, engine.ChildFailed, engine.ChildUnmerged, engine.ChildSkipped, engine.ChildCancelled, engine.ChildOffered, engine.ChildMerging,
		engine.ChildQueued, engine.ChildStopping, engine.ChildRunning, engine.ChildWaiting, engine.ChildReady, engine.ChildPending,
	} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	if parts == nil {
		return "no items"
	}
	return strings.Join(parts, ", ")
}

// beginSubloop prints the heading of a subloop. Its steps are then printed as visits, and its children by their notices.
func (p *Printer) beginSubloop(v *engine.Visit) {
	p.subloop = v.Index
	p.out.say("▶ " + Heading(v))
}

// endSubloop prints the tally of the subloop that was begun, if it has ended and all its steps are printed.
func (p *Printer) endSubloop(ctx context.Context, s engine.Snapshot) {
	v := s.Visit(p.subloop)
	if v == nil || v.EndedAt.IsZero() || p.next < len(s.Visits) && s.Visits[p.next].Parent == v.Index {
		return
	}
	p.printChildren(ctx, s, Result(s, v))
}

// printChildren closes the subloop that was begun with a title, a tally and each child whose work is not taken in.
// A printer of that node alone first prints the run of each child.
func (p *Printer) printChildren(ctx context.Context, s engine.Snapshot, title string) {
	v := s.Visit(p.subloop)
	p.subloop = 0
	children := s.ChildrenOf(v)
	if p.only != "" {
		for _, c := range children {
			p.printChildRun(ctx, c)
		}
	}
	p.out.say(title + ": " + Tally(children))
	for _, c := range children {
		if c.Branch == "" && (c.State == engine.ChildOK || !c.State.Final()) {
			continue
		}
		line := fmt.Sprintf("  %s %s: %s", childMark(c.State), ChildName(c), c.State)
		if c.Reason != "" {
			line += ": " + c.Reason
		}
		if c.Branch != "" {
			line += "; not merged, on the branch " + c.Branch
		}
		p.out.say(line)
	}
	if p.showsResults && p.only == "" && len(children) > 0 {
		p.out.say("  the output of its children: loopdesk logs " + Quote(p.run.Path("")) + " " + Quote(v.Node))
	}
}

func (p *Printer) printChildRun(ctx context.Context, c *engine.Child) {
	if c.Run == "" {
		return
	}
	p.out.say(fmt.Sprintf("≡ %s %s, run %s", c.Item.List, ChildName(c), c.Run))
	child, err := p.run.Relative(c.Run)
	var s engine.Snapshot
	if err == nil {
		s, err = child.Snapshot()
	}
	if err != nil {
		p.out.say("! " + err.Error())
		return
	}
	FromStart(p.out, child, "").Finish(ctx, s)
}

// isRoutine reports whether a visit is a step of the merge queue that is not worth a line: all but a resolve and a verify that failed.
// The notice of its child tells of a replay that failed.
func isRoutine(v *engine.Visit) bool {
	return v.Child > 0 && v.Kind != loop.Prompt && (v.Kind != loop.Command || !v.Failed())
}
