package observe

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// childProbe is how often the children at work are read, for the needs that their parent's journal does not show:
// the requests of their agents, and the waits of their own children.
const childProbe = 500 * time.Millisecond

// childNeeds tells a run's observers of each need of its children once. It reads their folders on a goroutine of its own.
type childNeeds struct {
	hub    *Hub
	folder store.Folder
	wake   chan struct{}
	stop   chan struct{}
	done   chan struct{}

	mu      sync.Mutex
	state   *machine.State   // a copy of the parent's
	waiting []*machine.Child // those that have begun to wait, and are still to be read

	// Only the goroutine uses these.
	atWork map[string]*ledger.Ledger // by run
	read   map[string]*machine.Child // the waiting children of those at work, as they were when they were read
	told   map[string]bool           // by the ID of the need
}

func newChildNeeds(h *Hub, folder store.Folder) *childNeeds {
	n := &childNeeds{
		hub: h, folder: folder, wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{}),
		read: map[string]*machine.Child{}, told: map[string]bool{},
	}
	go n.serve()
	return n
}

// record takes note of what a record of the parent does to its children. s is the state just after it.
func (n *childNeeds) record(changed []machine.Progress, s *machine.State) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.state = machine.Clone(s)
	for _, p := range changed {
		if p.State != machine.ChildWaiting {
			continue
		}
		n.waiting = append(n.waiting, s.Child(p.Number))
		select {
		case n.wake <- struct{}{}:
		default:
		}
	}
}

// close returns once the needs of the children that have begun to wait are queued for the observers.
func (n *childNeeds) close() {
	close(n.stop)
	<-n.done
}

func (n *childNeeds) serve() {
	defer close(n.done)
	defer n.tellWaiting()
	probe := time.NewTicker(childProbe)
	defer probe.Stop()
	for {
		select {
		case <-n.stop:
			return
		case <-n.wake:
			n.tellWaiting()
		case <-probe.C:
			s, atWork := n.tellWaiting(), map[string]*ledger.Ledger{}
			if s == nil {
				continue
			}
			for _, c := range machine.Unfinished(s) {
				if c.State == machine.ChildRunning {
					n.tellAtWork(s, c, c.Run, atWork)
				}
			}
			n.atWork = atWork
		}
	}
}

// tellWaiting tells the needs of the children that have begun to wait, and returns the parent's state.
func (n *childNeeds) tellWaiting() *machine.State {
	n.mu.Lock()
	s, waiting := n.state, n.waiting
	n.waiting = nil
	n.mu.Unlock()
	for _, c := range waiting {
		n.tell(s, c, n.open(c.Run))
	}
	return s
}

// tellAtWork tells the needs that have come up in the run with that id, which is at work in the tree of the child c.
func (n *childNeeds) tellAtWork(s *machine.State, c *machine.Child, id string, atWork map[string]*ledger.Ledger) {
	l := n.atWork[id]
	if l == nil {
		l = n.open(id)
	}
	if l.Sync() != nil { // The run is still being made, or its driver reports why it cannot be read.
		return
	}
	atWork[id] = l
	if len(l.State.Requests) > 0 {
		n.tell(s, c, l)
	}
	for _, below := range machine.Unfinished(l.State) {
		if below.State == machine.ChildRunning {
			n.tellAtWork(s, c, below.Run, atWork)
		} else if below.State == machine.ChildWaiting && n.read[below.Run] != below {
			n.read[below.Run] = below
			n.tell(s, c, n.open(below.Run))
		}
	}
}

func (n *childNeeds) open(id string) *ledger.Ledger {
	dir := filepath.Join(filepath.Dir(string(n.folder)), id)
	return ledger.New(store.Folder(dir), dir)
}

// tell sends an event for each new need of a run in the tree of the child c, and of the children that it waits for.
func (n *childNeeds) tell(s *machine.State, c *machine.Child, l *ledger.Ledger) {
	needs, err := readNeeds(l)
	if err != nil { // The person must still learn that the child waits.
		n.hub.send(s, childEvent(s, c, "run_parked", "waits, and its needs cannot be read: "+err.Error()))
		return
	}
	for _, need := range needs {
		if n.told[need.ID] {
			continue
		}
		n.told[need.ID] = true
		text := need.Heading
		if need.Kind == status.Question || need.Kind == status.Permission {
			text += ": " + need.Text
		}
		e := childEvent(s, c, "", text).withNeed(need)
		e.ChildRunID, e.At = need.Run, need.Since
		n.hub.send(s, e)
	}
	for _, below := range machine.Unfinished(l.State) {
		if below.State == machine.ChildWaiting {
			n.tell(s, c, n.open(below.Run))
		}
	}
}

// readNeeds returns a run's own needs. A pause is left out, since a person has asked for it.
func readNeeds(l *ledger.Ledger) ([]status.Need, error) {
	if err := l.Sync(); err != nil {
		return nil, err
	}
	compiled, err := l.Loop()
	s := l.State
	if err != nil || s.Phase() == machine.Paused {
		return nil, err
	}
	run := statusOf(l.Folder, s)
	run.Loop, run.Questions = compiled, map[string]document.Question{}
	for _, q := range s.Pending() {
		data, _ := l.Folder.Read(q.File) // Without its file, the question is named by its path.
		run.Questions[q.ID] = document.ParseQuestion(data)
	}
	run.Moves, err = ledger.ReadOnlyMachine(context.Background(), l.Folder, string(l.Folder), compiled, s).Moves()
	needs := run.Needs()
	for i := range needs {
		if needs[i].Kind == status.Gate { // Its label is not rendered here.
			needs[i].Heading = run.Condition.Reason
		}
	}
	return needs, err
}

// statusOf returns a run that has a driver, whose commands name it by its whole path so that they work in any folder.
func statusOf(folder store.Folder, s *machine.State) status.Run {
	return status.Run{State: s, Condition: status.Of(s, true, s.UpdatedAt), Path: func(file string) string { return filepath.Join(string(folder), file) }}
}
