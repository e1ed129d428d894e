package supervisor

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// These limits keep the snapshot small enough for a prompt, however long the run or large the loop.
const (
	maxPathVisits = 200 // only the latest visits are shown
	maxNodes      = 300
	outputBudget  = 60_000 // bytes for all outputs together; the latest ones are served first
)

// snapshot is what the supervisor is shown.
type snapshot struct {
	RunID     string             `json:"run_id"`
	LoopName  string             `json:"loop_name"`
	RunDir    string             `json:"run_dir"`
	Input     string             `json:"input,omitempty"`
	Inputs    map[string]string  `json:"inputs,omitempty"`
	StartedAt time.Time          `json:"started_at"`
	Now       time.Time          `json:"now"`
	Matter    machine.Consult    `json:"matter"`
	At        string             `json:"current_node"`
	Path      []pathStep         `json:"path"`
	Visits    map[string][]visit `json:"visits"`
	Graph     []node             `json:"graph"`
	Sessions  map[string]string  `json:"sessions"`
	Decisions []machine.Advice   `json:"your_earlier_decisions"`
}

type pathStep struct {
	Node string    `json:"node"`
	At   time.Time `json:"at"`
}

type visit struct {
	Number   int    `json:"visit"`
	ExitCode *int   `json:"exit_code"`
	Outcome  string `json:"outcome,omitempty"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	LogPath  string `json:"log_path"`
}

type node struct {
	ID        string    `json:"id"`
	Type      loop.Kind `json:"type"`
	Session   string    `json:"session,omitempty"`
	Visits    int       `json:"visit_counter"`
	MaxVisits int       `json:"max_visits,omitempty"`
	Edges     []string  `json:"edges"`
}

func takeSnapshot(folder store.Folder, l *loop.Loop, s *machine.State) snapshot {
	limit := l.Supervisor.SnapshotChars
	snap := snapshot{
		RunID: s.ID, LoopName: s.LoopName, RunDir: string(folder), Input: truncate(s.Input, limit), Inputs: map[string]string{},
		StartedAt: s.StartedAt, Now: time.Now().UTC().Truncate(time.Second), Matter: *s.Consult, At: s.At,
		Visits: map[string][]visit{}, Sessions: map[string]string{}, Decisions: append([]machine.Advice{}, s.Advice...),
	}
	for name, value := range s.Inputs {
		snap.Inputs[name] = truncate(value, limit)
	}
	for name, session := range s.Sessions {
		snap.Sessions[name] = session.ID
	}
	recent := s.Visits[max(len(s.Visits)-maxPathVisits, 0):]
	for _, v := range recent {
		snap.Path = append(snap.Path, pathStep{Node: v.Node, At: v.StartedAt})
	}
	budget := max(outputBudget, 2*limit)
	tail := func(v *machine.Visit, stream string) string {
		// An output that cannot be read is shown as empty. The snapshot still gives the path of its log.
		data, _ := store.Tail(folder.VisitPath(v.Index, v.Node, stream), int64(min(limit, budget)))
		budget -= len(data)
		return strings.ToValidUTF8(string(data), "")
	}
	for _, v := range slices.Backward(recent) {
		if v.Launched() && len(snap.Visits[v.Node]) < l.Supervisor.SnapshotVisits {
			snap.Visits[v.Node] = slices.Insert(snap.Visits[v.Node], 0, visit{
				Number: v.Number, ExitCode: v.Exit, Outcome: v.Outcome, Stdout: tail(v, "stdout"), Stderr: tail(v, "stderr"),
				LogPath: folder.VisitPath(v.Index, v.Node, "log"),
			})
		}
	}
	snap.Graph = graph(l, s)
	return snap
}

// graph lists the loop's nodes. In a large loop it lists only those declared near the current node.
func graph(l *loop.Loop, s *machine.State) []node {
	from := max(min(slices.Index(l.Nodes, l.Node(s.At))-maxNodes/2, len(l.Nodes)-maxNodes), 0)
	var nodes []node
	for _, n := range l.Nodes[from:min(from+maxNodes, len(l.Nodes))] {
		edges := []string{}
		for _, e := range n.Edges {
			edges = append(edges, e.Label+" -> "+cmp.Or(e.To, "park"))
		}
		nodes = append(nodes, node{ID: n.ID, Type: n.Kind, Session: n.Session, Visits: s.Count(n.ID), MaxVisits: n.MaxVisits, Edges: edges})
	}
	return nodes
}

func truncate(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
