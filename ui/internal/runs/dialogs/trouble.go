package dialogs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// stoppedOnError reports whether a run can be resumed, and was stopped by something other than a person.
func stoppedOnError(snap engine.Snapshot) bool {
	return snap.End != nil && snap.End.Resumable && snap.End.Status != engine.StatusAborted
}

// describeTrouble adds the failing output and the line of the loop to the reason why a run has parked or stopped.
func (p *Presenter) describeTrouble(r *runs.Run, title, why string) dialog.Trouble {
	span := troubleSpan(r.Snap)
	trouble := dialog.Trouble{Title: title, Why: why, Output: p.of(r).output, Line: span.Start.Line}
	if _, hasFile := r.Snap.Source.Files[span.File]; hasFile {
		trouble.ShowLine = func() { p.editor.Open(span.File, span.Start) }
	}
	return trouble
}

// troubleSpan returns the limit or the edge that has parked or stopped a run, or else its node.
func troubleSpan(snap engine.Snapshot) loop.Span {
	n := snap.Loop.Node(snap.At)
	switch park := snap.Park; {
	case snap.End != nil && snap.End.Status == engine.StatusMaxVisits, park != nil && park.Cause == engine.ByCap:
		return n.CapSpan
	case park != nil && park.Cause == engine.ByBudget:
		return snap.Loop.Limits.Span
	case park != nil:
		if at := slices.IndexFunc(n.Edges, func(e loop.Edge) bool { return e.To == "" && e.Label == park.Edge }); at >= 0 {
			return n.Edges[at].Span
		}
	}
	return n.Span
}

// failingVisit returns the visit whose output explains why a run has parked or stopped, or nil. A failure that a later
// visit of the same node has put right explains nothing.
func failingVisit(snap engine.Snapshot) *engine.Visit {
	byEdge := snap.Park != nil && snap.Park.Cause == engine.ByEdge
	byDriver := snap.End != nil && snap.End.Status == engine.StatusError
	for _, v := range slices.Backward(snap.SinceHuman()) {
		switch {
		case !v.Launched() || v != snap.Latest(v.Node):
		case v.Node == snap.At && (byEdge || v.EndedAt.IsZero() && v.Calls > 0):
			return v
		case byDriver && v.Node != snap.At && snap.Loop.Node(snap.At).Branches == nil:
		case v.Failed():
			return v
		}
	}
	return nil
}

// readFailingOutput reads the end of the output that explains why a run has parked or stopped.
func readFailingOutput(handle *engine.Run, snap engine.Snapshot) dialog.Output {
	if snap.Park == nil && !stoppedOnError(snap) {
		return dialog.Output{}
	}
	v := failingVisit(snap)
	if v == nil {
		return dialog.Output{}
	}
	title := fmt.Sprintf("End of the output of %s, visit %d", v.Node, v.Number)
	if v.TimedOut {
		title += ", timed out"
	} else if v.Exit != nil && *v.Exit != 0 {
		title += fmt.Sprint(", exit ", *v.Exit)
	}
	text, err := output.Tail(handle.LogPath(v))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		text = "The output cannot be read: " + err.Error()
	}
	return dialog.Output{Title: title, Text: text}
}

// errorKey names one stop of a run on an error. The same error after a resume has another name.
func errorKey(snap engine.Snapshot) string {
	resumes := 0
	for _, notice := range snap.Notices {
		if notice.Text == "resumed" {
			resumes++
		}
	}
	return fmt.Sprint("error ", resumes, len(snap.Visits), snap.End.Reason)
}
