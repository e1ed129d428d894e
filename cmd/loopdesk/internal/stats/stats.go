// Package stats lays out the figures of a loop's runs by node, and points at where the loop can be improved.
package stats

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Table holds the figures of one loop file.
type Table struct {
	File       string `json:"file"`
	Runs       int    `json:"runs"`
	Unreadable int    `json:"unreadable"`
	Nodes      []Row  `json:"nodes"`
	Hints      []Hint `json:"hints"`
}

// Row holds the figures of one node.
type Row struct {
	Node          string    `json:"node"`
	Type          loop.Kind `json:"type,omitempty"`
	Gone          bool      `json:"gone,omitempty"` // Gone is set if the file no longer has the node.
	Visits        int       `json:"visits"`
	Failures      int       `json:"failures"`
	MedianSeconds float64   `json:"median_seconds"`
	WorstSeconds  float64   `json:"worst_seconds"`
	CostUSD       float64   `json:"cost_usd"`
	MedianCostUSD float64   `json:"median_cost_usd"`
	CostUnknown   bool      `json:"cost_unknown"`
}

// New returns the table of a loop's runs, in the order of the file. The loop is nil if the file cannot be compiled.
func New(file string, l *loop.Loop, recorded engine.LoopStats) Table {
	t := Table{File: file, Runs: recorded.Runs, Unreadable: recorded.Unreadable, Nodes: []Row{}}
	rest := maps.Clone(recorded.Nodes)
	if l != nil && t.Runs > 0 {
		for _, n := range l.Nodes {
			figures, visited := rest[n.ID]
			if visited || n.Kind == loop.Prompt || n.Kind == loop.Command || n.Kind == loop.Gate {
				t.Nodes = append(t.Nodes, newRow(n.ID, n.Kind, figures))
			}
			delete(rest, n.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(rest)) {
		row := newRow(id, "", rest[id])
		if l != nil && l.Node(id) != nil { // It is a step of the merge queue.
			row.Type = l.Node(id).Kind
		}
		row.Gone = l != nil && row.Type == ""
		t.Nodes = append(t.Nodes, row)
	}
	t.Hints = hints(t.Nodes, t.Runs)
	return t
}

func newRow(id string, kind loop.Kind, n engine.NodeStats) Row {
	return Row{
		Node: id, Type: kind, Visits: n.Visits, Failures: n.Failures, MedianSeconds: n.MedianTime.Seconds(), WorstSeconds: n.WorstTime.Seconds(),
		CostUSD: n.TotalCost, MedianCostUSD: n.MedianCost, CostUnknown: n.CostUnknown,
	}
}

// Text returns the table and its hints for a terminal.
func (t Table) Text() string {
	var text strings.Builder
	switch t.Runs {
	case 0:
		fmt.Fprintf(&text, "%s has no runs yet.\n", t.File)
	case 1:
		fmt.Fprintf(&text, "%s: 1 run\n", t.File)
	default:
		fmt.Fprintf(&text, "%s: %d runs\n", t.File, t.Runs)
	}
	if t.Unreadable > 0 {
		fmt.Fprintf(&text, "Runs that cannot be read, and are left out: %d\n", t.Unreadable)
	}
	if len(t.Nodes) > 0 {
		columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintln(columns, "\nNODE\tVISITS\tFAILURES\tMEDIAN\tWORST\tCOST")
		for _, row := range t.Nodes {
			fmt.Fprintln(columns, strings.Join(row.cells(), "\t"))
		}
		_ = columns.Flush() // A string cannot fail to be written.
	}
	if len(t.Hints) > 0 {
		text.WriteString("\nWhere to look:\n")
	}
	for _, hint := range t.Hints {
		fmt.Fprintf(&text, "  %s\n", hint.Text)
	}
	return text.String()
}

func (r Row) cells() []string {
	name, failures := r.Node, "0"
	if r.Gone {
		name += " (gone)"
	}
	if r.Failures > 0 {
		failures = fmt.Sprintf("%d (%d%%)", r.Failures, percent(float64(r.Failures), float64(r.Visits)))
	}
	return []string{name, fmt.Sprint(r.Visits), failures, seconds(r.MedianSeconds), seconds(r.WorstSeconds), cmp.Or(r.cost(), "-")}
}

func (r Row) cost() string {
	return engine.Usage{CostUSD: r.CostUSD, CostUnknown: r.CostUnknown}.Cost()
}

func seconds(s float64) string {
	if s == 0 {
		return "-"
	}
	return stream.Duration(time.Duration(s * float64(time.Second)))
}

func percent(part, whole float64) int { return int(100*part/whole + 0.5) }
