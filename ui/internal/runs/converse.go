package runs

import (
	"context"
	"fmt"
	"os/exec"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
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

func (s *Side) cannotConverse() string {
	switch r := s.current; {
	case r == nil || len(sessions(r.snap)) == 0:
		return "no agent of the open run has a session"
	case r.working():
		return "the run is under way; pause it first"
	}
	return ""
}

// converse opens an agent's session, and asks which if there are several.
func (s *Side) converse(r *run) {
	var choices []dialog.Choice
	for _, v := range sessions(r.snap) {
		choices = append(choices, dialog.Choice{Name: v.Node, Detail: fmt.Sprintf("%s, visit %d", v.Agent, v.Number), Do: func() { s.talk(r, v) }})
	}
	if len(choices) == 1 {
		choices[0].Do()
		return
	}
	s.shell.Open(dialog.Confirm("Which session?", "It opens in the agent's own CLI. Quit that to come back.", choices...))
}

func (s *Side) talk(r *run, v *engine.Visit) {
	var c engine.Conversation
	s.steer(func(ctx context.Context) (_ engine.Snapshot, err error) {
		c, err = r.handle.Converse(ctx, v)
		return engine.Snapshot{}, err
	}, func() {
		cmd := exec.Command(c.Argv[0], c.Argv[1:]...) //nolint:noctx // Lend ends it when the IDE quits.
		cmd.Dir = c.Dir
		cmd.Env = append(cmd.Environ(), c.Env...)
		if err := s.pump.Lend(cmd); err != nil {
			s.shell.Say(themes.Error, fmt.Sprintf("The session of %s failed in %s: %v", v.Node, c.Argv[0], err))
			return
		}
		if r.paused() && r.asking.box != nil {
			s.shell.Open(r.asking.box)
		}
	})
}
