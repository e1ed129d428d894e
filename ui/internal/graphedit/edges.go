package graphedit

import (
	"cmp"
	"errors"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// park is the target of an edge that leaves the run to a person.
const park = "park"

var labelHelp = map[string]string{
	"next":           "Unless another edge applies",
	"exit_0":         "On success",
	"exit_non_zero":  "On failure",
	"stdout_matches": "If the output matches a pattern",
	"stderr_matches": "If the error output matches",
	"default":        "On any other result",
	"on_cap":         "Once the node has reached its cap",
	"human":          "A move that a person may make",
	loop.Approve:     "If the person approves",
	loop.Reject:      "If the person rejects",
	"item":           "For each item",
	"done":           "After the last item",
	"unchanged":      "If there is nothing to commit",
	"then":           "If the test holds",
	"else":           "If the test does not hold",
	"branch":         "A node that runs beside the others",
}

func edgeText(edge graph.Edge) string {
	return edge.From + " ─" + edge.Label + "→ " + cmp.Or(edge.To, park)
}

// edgesOf returns the edges that a node has of its own. Those from the loop's defaults are left out.
func (e *Editor) edgesOf(id string) (edges []graph.Edge) {
	n := e.node(id)
	if n == nil {
		return nil
	}
	for _, edge := range n.Edges {
		line := edge.Span.Start.Line
		written := edge.Span != n.Span && n.Span.Start.Line <= line && line <= n.Body.End.Line
		if written || edge.Kind != loop.OnError && edge.Kind != loop.OnCap {
			edges = append(edges, graph.Edge{From: id, Label: edge.Label, To: edge.To})
		}
	}
	for _, branch := range n.Branches {
		edges = append(edges, graph.Edge{From: id, Label: "branch", To: branch})
	}
	return edges
}

// withEdge calls use with the chosen edge, or else with an edge of the selected node. It asks if there are several.
func (e *Editor) withEdge(question string, use func(graph.Edge)) {
	edges := e.edgesOf(e.pane.Selected())
	if edge, chosen := e.pane.SelectedEdge(); chosen {
		edges = []graph.Edge{edge}
	}
	if len(edges) == 1 {
		use(edges[0])
		return
	}
	var choices []dialog.Choice
	for _, edge := range edges {
		choices = append(choices, dialog.Choice{Name: edge.Label + " → " + cmp.Or(edge.To, park), Detail: labelHelp[edge.Label], Do: func() { use(edge) }})
	}
	e.window.OpenDialog(dialog.Pick(question, choices))
}

func (e *Editor) removeEdge(edge graph.Edge) {
	e.apply(e.newEdit(edge.From, "Removed "+edgeText(edge)+". Ctrl-Z brings it back.", func(d *assist.Document) (assist.Change, error) {
		return d.RemoveEdge(edge.From, d.EdgeName(edge.From, edge.Label, edge.To))
	}), e.sayRefusal)
}

func (e *Editor) chooseNewTarget(edge graph.Edge) { e.chooseTarget(redirecting(edge)) }

// looseEdge is an edge that waits for its target.
type looseEdge struct {
	from, label string
	leadTo      func(target string) step
	asked       *dialog.Box // where the user typed the label, if they did; a refusal opens it again
}

func redirecting(edge graph.Edge) looseEdge {
	return looseEdge{from: edge.From, label: edge.Label, leadTo: func(target string) step {
		return func(d *assist.Document) (assist.Change, error) {
			return d.Redirect(edge.From, d.EdgeName(edge.From, edge.Label, edge.To), target)
		}
	}}
}

// connect leads an edge to its target.
func (e *Editor) connect(edge looseEdge, target string) {
	e.apply(e.newEdit(edge.from, "", edge.leadTo(target)), func(err error) {
		if err == nil || edge.asked == nil {
			e.sayRefusal(err)
			return
		}
		e.window.OpenDialog(edge.asked)
		edge.asked.Done(err)
	})
}

// connectToNew leads an edge to a node that the user first describes.
func (e *Editor) connectToNew(edge looseEdge, name string) {
	e.chooseKind(placement{where: " for " + edge.from + "'s " + edge.label, name: name, steps: func(id string, kind loop.Kind) []step {
		// The edge comes first, so that the node is written beside its source.
		return append([]step{edge.leadTo(id)}, unconnected(id).steps(id, kind)...)
	}})
}

// addEdge asks for the label of a new edge, and then for its target, unless that is given.
func (e *Editor) addEdge(from, target string) {
	withLabel := func(label string, asked *dialog.Box) {
		edge := looseEdge{from: from, label: label, asked: asked, leadTo: func(target string) step {
			return func(d *assist.Document) (assist.Change, error) { return d.AddEdge(from, label, target) }
		}}
		if target == "" {
			e.chooseTarget(edge)
		} else {
			e.connect(edge, target)
		}
	}
	labels, anyName := e.snapshot().document().FreeEdgeLabels(from)
	var choices []dialog.Choice
	for _, label := range labels {
		choice := dialog.Choice{Name: label, Detail: labelHelp[label], Do: func() { withLabel(label, nil) }}
		if strings.HasSuffix(label, "_matches") {
			choice.Do = func() {
				e.ask(label, "A JavaScript regular expression:", func(pattern string, asked *dialog.Box) { withLabel(label+" "+pattern, asked) })
			}
		}
		choices = append(choices, choice)
	}
	if anyName {
		choices = append(choices, dialog.Choice{Name: "another name…", Detail: "An outcome, or a gate's choice", Do: func() {
			e.ask("Add an edge", "The name of the outcome or choice:", withLabel)
		}})
	}
	if len(choices) == 0 {
		e.sayRefusal(errors.New(from + " takes no further edge"))
		return
	}
	title := "Add an edge from " + from
	if target != "" {
		title += " to " + target
	}
	e.window.OpenDialog(dialog.Pick(title, choices))
}

// ask asks for one line of text.
func (e *Editor) ask(title, question string, use func(text string, asked *dialog.Box)) {
	var box *dialog.Box
	box = dialog.Prompt(title, question, "", func(text string) {
		box.Done(nil)
		use(text, box)
	})
	e.window.OpenDialog(box)
}
