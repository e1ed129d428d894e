package ledger

import (
	"encoding/json"
	"os"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// dueFile lists the checkpoints that recorded moves still wait for. It is written only under the move lock, before the
// move itself. It lets a driver see what another process still owes, and what a kill has cut off.
const dueFile = "checkpoints-due"

// dueCheckpoint is a checkpoint that has its visits, but no files yet.
type dueCheckpoint struct {
	Seq int `json:"seq"` // Seq is the number of the move's record.
	machine.Checkpoint
}

// readDue returns the checkpoints that are due, oldest first.
func (l *Ledger) readDue() []dueCheckpoint {
	var due []dueCheckpoint
	if data, err := os.ReadFile(l.Folder.Private(dueFile)); err != nil || json.Unmarshal(data, &due) != nil {
		return nil
	}
	return due
}

func (l *Ledger) writeDue(due []dueCheckpoint) error {
	path := l.Folder.Private(dueFile)
	if len(due) == 0 {
		return os.RemoveAll(path)
	}
	data, err := json.Marshal(due)
	if err == nil {
		err = store.Write(path+".new", data)
	}
	if err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// noteDue adds the checkpoint that a move needs to those that are due, and reports whether it needs one.
// Earlier ones are given up, with a warning, if the move shows that an agent has worked in the meantime.
func (l *Ledger) noteDue(m *Move) (bool, error) {
	// Nothing can go back to the finally node, and it may remove the workspace, so it has no checkpoints.
	if len(m.events) == 0 || machine.FinallyVisit(m.State) != nil {
		return false, nil
	}
	stored := l.readDue()
	// A process may have been killed before it could append its record.
	due := slices.DeleteFunc(slices.Clone(stored), func(d dueCheckpoint) bool { return d.Seq > l.State.Seq })
	if len(due) > 0 && slices.ContainsFunc(m.events, func(e machine.Event) bool { return machine.Worked(m.State, e) != nil }) {
		if err := m.Add(failedCheckpoint(describeCheckpoint(m.State, mergeDue(due)), errWorkedSince)); err != nil {
			return false, err
		}
		due = nil
	}
	c, needed := m.CheckpointDue(m.events)
	if needed {
		due = append(due, dueCheckpoint{Seq: l.State.Seq + 1, Checkpoint: c})
	}
	if len(stored)+len(due) == 0 {
		return false, nil
	}
	return needed, l.writeDue(due)
}

// mergeDue returns one checkpoint that serves for all that are due. No call has run between them.
func mergeDue(due []dueCheckpoint) machine.Checkpoint {
	var c machine.Checkpoint
	for _, d := range due {
		c.Before, c.After, c.Human = append(c.Before, d.Before...), append(c.After, d.After...), c.Human || d.Human
	}
	return c
}
