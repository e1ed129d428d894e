package view

import (
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

type state struct {
	RunID     string            `json:"run_id"`
	LoopName  string            `json:"loop_name"`
	Input     string            `json:"input"`
	StartedAt Time              `json:"started_at"`
	Paused    bool              `json:"paused"`
	Sessions  map[string]string `json:"sessions"`
	Nodes     map[string]*node  `json:"nodes"`
}

type node struct {
	VisitCounter int     `json:"visit_counter"`
	Visits       []visit `json:"visits"`
}

type visit struct {
	StartedAt  Time    `json:"started_at"`
	EndedAt    Time    `json:"ended_at"`
	ExitCode   *int    `json:"exit_code"`
	StdoutPath *string `json:"stdout_path"`
	StderrPath *string `json:"stderr_path"`
}

func newState(folder store.Folder, s *machine.State) state {
	view := state{
		RunID: s.ID, LoopName: s.LoopName, Input: s.Input, StartedAt: Time(s.StartedAt), Paused: s.Phase().Waits() || len(s.Waits()) > 0,
		Sessions: map[string]string{}, Nodes: map[string]*node{},
	}
	for name, session := range s.Sessions {
		view.Sessions[name] = session.ID
	}
	for _, v := range s.Visits {
		n := view.Nodes[v.Node]
		if n == nil {
			n = &node{VisitCounter: s.Count(v.Node)}
			view.Nodes[v.Node] = n
		}
		entry := visit{StartedAt: Time(v.StartedAt), EndedAt: Time(v.EndedAt)}
		if !v.EndedAt.IsZero() {
			entry.ExitCode = v.Exit
		}
		if v.Launched() {
			entry.StdoutPath = orNull(folder.VisitPath(v.Index, v.Node, "stdout"))
			entry.StderrPath = orNull(folder.VisitPath(v.Index, v.Node, "stderr"))
		}
		n.Visits = append(n.Visits, entry)
	}
	return view
}
