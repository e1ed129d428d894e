package edit

import (
	"context"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
)

// history is one showing of the recorded runs of the current loop on the graph.
type history struct {
	stats *engine.LoopStats // nil until the runs have been read
}

func (w *Workspace) historyActions() action.Table {
	return action.Table{{Name: "Show or hide the history of each node", Keys: []string{"h"}, Scope: graphTab, Hint: "History", Do: w.toggleHistory}}
}

// RecordedPath returns the path under which the runs of the current loop are recorded.
func (w *Workspace) RecordedPath() string {
	if w.loopPath == "" && w.copyOf != "" {
		return w.copyOf
	}
	return w.pathOf(w.loop)
}

// toggleHistory hides the history, or reads the runs in the background and shows it.
func (w *Workspace) toggleHistory() {
	if w.history != nil {
		w.hideHistory()
		return
	}
	shown, runsDir, path := &history{}, w.RunsDir, w.RecordedPath()
	w.history = shown
	w.markBreakpoints()
	w.pump.Go(func(context.Context) {
		stats, err := engine.Stats(runsDir, path)
		w.pump.Post(func() {
			switch {
			case w.history != shown: // It was hidden while the runs were read.
			case err != nil:
				w.hideHistory()
				w.window.Say(themes.Error, "Cannot show the history: "+err.Error())
			default:
				shown.stats = &stats
				w.markBreakpoints()
			}
		})
	})
}

func (w *Workspace) hideHistory() {
	if w.history != nil {
		w.history = nil
		w.markBreakpoints()
	}
}

// historyOverlay returns the history for the graph, or nil if it is hidden.
func (w *Workspace) historyOverlay() *graph.Overlay {
	switch {
	case w.history == nil:
		return nil
	case w.history.stats == nil:
		return &graph.Overlay{Caption: "Reading the runs of this loop…"}
	}
	return new(display.History(*w.history.stats, w.compiled))
}
