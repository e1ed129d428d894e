package view

import "github.com/loopdesk/loopdesk/engine/internal/machine"

type summary struct {
	RunID      string            `json:"run_id"`
	LoopName   string            `json:"loop_name"`
	StartedAt  Time              `json:"started_at"`
	EndedAt    Time              `json:"ended_at"`
	ExitStatus *machine.Status   `json:"exit_status"`
	Path       []string          `json:"path"`
	Usage      usage             `json:"usage"`
	Supervisor supervision       `json:"supervisor"`
	Outputs    map[string]string `json:"outputs,omitempty"`
	Tree
}

type usage struct {
	InputTokens  int64    `json:"input_tokens"`
	OutputTokens int64    `json:"output_tokens"`
	CostUSD      *float64 `json:"cost_usd"` // null if a call reported none
}

func newUsage(u machine.Usage) usage {
	view := usage{InputTokens: u.InputTokens, OutputTokens: u.OutputTokens}
	if !u.CostUnknown {
		view.CostUSD = &u.CostUSD
	}
	return view
}

type supervision struct {
	Checks  int            `json:"checks"`
	Actions map[string]int `json:"actions"`
}

func newSummary(s *machine.State) summary {
	view := summary{
		RunID: s.ID, LoopName: s.LoopName, StartedAt: Time(s.StartedAt), Path: make([]string, len(s.Visits)), Outputs: s.Outputs,
		Usage: newUsage(s.Usage), Tree: newTree(s),
	}
	view.Supervisor = supervision{Checks: len(s.Advice), Actions: map[string]int{}}
	for _, a := range s.Advice {
		view.Supervisor.Actions[a.Action]++
	}
	if s.Phase() == machine.Ended {
		view.EndedAt, view.ExitStatus = Time(s.UpdatedAt), &s.End.Status
	}
	for i, v := range s.Visits {
		view.Path[i] = v.Node
	}
	return view
}
