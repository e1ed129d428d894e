package dialogs

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs/debug"
)

// reading is what the dialog of a waiting run needs from disk.
type reading struct {
	key       string // the same for as long as it is the same wait; empty if the run does not wait
	moves     []engine.Move
	questions []engine.Question
	gate      gateReading
	draft     engine.Draft
	upcoming  dialog.NextVisit
	request   *engine.AgentRequest
	diff      string // of the edit that the request is for
	err       error
}

func read(ctx context.Context, handle *engine.Run, snap engine.Snapshot) (w reading) {
	phase := snap.Phase()
	if len(snap.Requests) > 0 && snap.Driven && !phase.Waits() {
		return readRequest(handle, snap)
	} else if !phase.Waits() || phase == engine.AtChildren {
		return w
	}
	w.moves, w.err = handle.Moves(ctx, snap)
	if w.err == nil && (phase == engine.Asking || phase == engine.Resting && len(snap.Pending()) > 0) {
		w.questions, w.err = handle.Questions(snap)
	}
	if w.err == nil && phase == engine.AtGate {
		w.gate, w.err = readGate(handle, snap, w.moves)
	}
	if w.err == nil && phase == engine.External {
		w.draft, w.err = handle.Draft(ctx, snap)
	}
	if phase == engine.Paused && snap.OpenSubloop() == nil {
		w.upcoming = debug.ReadNextVisit(ctx, handle, snap)
	}
	w.key = fmt.Sprint(phase, len(snap.History), len(snap.Visits), len(snap.Pending()), w.err)
	if phase == engine.Picking {
		w.key += fmt.Sprint(" offers ", len(offered(snap)))
	}
	if phase == engine.Parked || phase == engine.Resting {
		w.key += fmt.Sprint(w.moves)
	}
	return w
}
