package display

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Summary says in a few words where a run stands, for a header.
func Summary(r *runs.Run) widget.Span {
	snap := r.Snap
	snap.Driven = snap.Driven || r.Working() // This IDE's driver needs a moment to take the run.
	c := snap.Condition()
	span := widget.Span{Role: roleOf(c), Text: c.Mark + " " + c.Summary}
	if snap.Interrupted() {
		span.Text += " (F5 resumes)"
	}
	return span
}

// Label says in one word where a run stands, for a list.
func Label(snap engine.Snapshot) widget.Span {
	c := snap.Condition()
	return widget.Span{Role: roleOf(c), Text: c.Mark + " " + c.Label}
}

func roleOf(c engine.Condition) themes.Role {
	return map[engine.Tone]themes.Role{
		engine.ToneWorking: themes.Active, engine.ToneWaiting: themes.Waiting, engine.ToneGood: themes.OK, engine.ToneBad: themes.Error, engine.ToneIdle: themes.Warning,
	}[c.Tone]
}

// Changes converts changed frozen files for the dialogs that show them.
func Changes(changes []runs.Change) []dialog.FrozenChange {
	converted := make([]dialog.FrozenChange, len(changes))
	for i, c := range changes {
		converted[i] = dialog.FrozenChange(c)
	}
	return converted
}

// Worktree says where a run with a worktree works, as a path from workDir if it lies below that.
func Worktree(tree *engine.Worktree, workDir string) string {
	dir := tree.Dir
	if near, err := filepath.Rel(workDir, dir); err == nil && filepath.IsLocal(near) {
		dir = near
	}
	return dir + ", on the branch " + tree.Branch
}

// StatusLine returns a run's summary and figures, or nothing for a nil run.
func StatusLine(r *runs.Run) widget.Row {
	if r == nil {
		return nil
	}
	snap := r.Snap
	facts := []string{"", Join(" · ", CurrentItem(snap), Duration(Busy(snap)))}
	if c := snap.Condition(); c.Tone == engine.ToneBad {
		facts = append(facts, c.Reason)
	}
	if used := TokensOf(snap.Usage, " tokens"); used != "" {
		facts = append(facts, used)
	}
	if spent := snap.Usage.Cost(); spent != "" {
		if limit := snap.Loop.Limits.CostUSD; limit > 0 {
			spent += fmt.Sprintf(" of $%g", limit)
		}
		facts = append(facts, spent)
	}
	if snap.Worktree != nil { // The branch is named after the run.
		facts = append(facts, "branch "+snap.Worktree.Branch)
	} else {
		facts = append(facts, snap.ID)
	}
	if snap.Fork != nil {
		facts = append(facts, "fork of "+snap.Fork.From)
	}
	return widget.Row{Summary(r)}.Add(themes.Dim, strings.Join(facts, " · "))
}
