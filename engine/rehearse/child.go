package rehearse

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// childSeparator stands between a subloop and a node of its children's loop, in the keys of a script.
const childSeparator = "/"

// Child returns the walk of the child whose loop is being played, or nil. It is for reading: results go to the walk at the top.
func (w *Walk) Child() *Walk {
	if w.child == nil {
		return nil
	}
	return &Walk{frame: *w.child}
}

// Loop returns the loop that the walk plays.
func (w *Walk) Loop() *loop.Loop { return w.loop }

// innermost returns the frame that gets the next result.
func (f *frame) innermost() *frame {
	if f.child != nil {
		return f.child.innermost()
	}
	return f
}

// scriptKey returns the key under which a script has the next result.
func (f *frame) scriptKey() string {
	if f.child != nil {
		return f.state.At + childSeparator + f.child.scriptKey()
	}
	return f.currentNode()
}

// scriptedNode returns the node that a key of a script names, or nil.
func scriptedNode(l *loop.Loop, key string) *loop.Node {
	if n := l.Node(key); n != nil {
		return n
	}
	id, rest, _ := strings.Cut(key, childSeparator)
	if n := l.Node(id); n != nil && n.Sub != nil {
		return scriptedNode(n.Sub.Loop, rest)
	}
	return nil
}

// enterChild begins to play the loop of a child. As in a run, a child whose inputs are refused has failed.
func (f *frame) enterChild(c *machine.Child) ([]machine.Event, error) {
	inputs, err := f.childInputs(c)
	if err != nil {
		return nil, err
	} else if c.State == machine.ChildWaiting {
		return nil, fmt.Errorf("%s has begun and waits, so its result is ok or failed", c.Run)
	}
	n := f.loop.Node(c.Item.List)
	parent := &machine.Parent{Run: f.state.ID, Root: f.state.Root(), Node: n.ID, Number: c.Number}
	if n.HasList() {
		parent.Item = &c.Item
	}
	child, err := startFrame(n.Sub.Loop, machine.Started{ID: c.Run, Input: f.state.Input, Inputs: inputs, Parent: parent})
	if err != nil {
		return f.machine().ChildNotMade(c.Number, err.Error()), nil
	}
	return f.followChild(&child), nil
}

// playInChild gives a result to the child whose loop is being played.
func (f *frame) playInChild(child *frame, r Result) ([]machine.Event, error) {
	if child.child == nil && child.isHalted() && r.Status == childWaiting {
		return f.childLeft(f.awaitedChild(), child.state, child.describePosition()), nil
	}
	next, err := child.afterResult(r)
	if err != nil {
		return nil, err
	}
	return f.followChild(&next), nil
}

// followChild stays in a child until it has ended for good, and then returns the events that tell its parent.
func (f *frame) followChild(child *frame) []machine.Event {
	if child.state.Phase() != machine.Ended || child.state.End.Resumable {
		f.child = child
		return nil
	}
	return f.childLeft(f.awaitedChild(), child.state, child.describePosition())
}

// isHalted reports whether the run is a child that only a human move can take on.
func (f *frame) isHalted() bool {
	phase := f.state.Phase()
	return f.state.Parent != nil && (phase == machine.Parked || phase == machine.Resting || phase == machine.Ended)
}
