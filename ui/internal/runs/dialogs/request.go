package dialogs

import (
	"context"
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// readRequest reads the oldest request of an agent at work.
func readRequest(handle *engine.Run, snap engine.Snapshot) reading {
	q := snap.Requests[0]
	w := reading{key: fmt.Sprint("request ", q.ID), request: &q}
	if q.Diff != "" {
		w.diff, w.err = handle.Stored(q.Diff)
	}
	return w
}

func (p *Presenter) requestDialog(r *runs.Run, w reading) needDialog {
	var box *dialog.Box
	reply := func(reply engine.RequestReply) {
		p.pump.Go(func(ctx context.Context) {
			_, err := r.Handle.Reply(ctx, reply)
			p.pump.Post(func() { box.Done(err) })
		})
	}
	if node := r.Snap.Visit(w.request.Visit).Node; w.request.Question {
		box = dialog.AgentQuestion(node, *w.request, p.drafts(r), reply)
	} else {
		box = dialog.Permission(node, *w.request, w.diff, p.drafts(r), reply)
	}
	return needDialog{box: box}
}
