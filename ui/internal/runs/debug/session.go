package debug

import (
	"context"
	"fmt"
	"os/exec"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// sessions gives the last visit of each conversation with an agent, newest first.
func sessions(snap engine.Snapshot) (visits []*engine.Visit) {
	seen := map[[2]string]bool{}
	for _, v := range slices.Backward(snap.Visits) {
		if key := [2]string{v.Agent, v.Thread}; v.Thread != "" && !seen[key] {
			seen[key], visits = true, append(visits, v)
		}
	}
	return visits
}

func (d *Debugger) whyNoSession() string {
	switch r := d.tracker.Current(); {
	case r == nil || len(sessions(r.Snap)) == 0:
		return "no agent of the open run has a session"
	case r.Working():
		return "the run is under way; pause it first"
	}
	return ""
}

// OpenSession opens an agent's session, and asks which if there are several.
func (d *Debugger) OpenSession(r *runs.Run) {
	var choices []dialog.Choice
	for _, v := range sessions(r.Snap) {
		choices = append(choices, dialog.Choice{Name: v.Node, Detail: fmt.Sprintf("%s, visit %d", v.Agent, v.Number), Do: func() { d.openSessionOf(r, v) }})
	}
	if len(choices) == 1 {
		choices[0].Do()
		return
	}
	d.window.OpenDialog(dialog.Confirm("Which session?", "It opens in the agent's own CLI. Quit that to come back.", choices...))
}

func (d *Debugger) openSessionOf(r *runs.Run, v *engine.Visit) {
	var cmd *exec.Cmd
	d.tracker.Record(func(ctx context.Context) (engine.Snapshot, error) {
		c, err := r.Handle.Converse(ctx, v)
		if err == nil {
			cmd = exec.Command(c.Argv[0], c.Argv[1:]...) //nolint:noctx // RunInTerminal ends it when the IDE quits.
			cmd.Dir = c.Dir
			cmd.Env = append(cmd.Environ(), c.Env...)
		}
		return engine.Snapshot{}, err
	}, func() {
		if err := d.pump.RunInTerminal(cmd); err != nil {
			d.window.Say(themes.Error, fmt.Sprintf("The session of %s failed in %s: %v", v.Node, cmd.Args[0], err))
			return
		}
		if r.Paused() {
			d.ShowPause(r)
		}
	})
}
