package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/testfile"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// trial is one case being played.
type trial struct {
	Walk
	testfile.Case
	left    map[string][]testfile.Line // the results still to play, by node
	prompts map[string]string          // each node's last
}

// runCase plays a case, marks the edges that it took, and returns its failures. Once a run has
// gone astray the rest follows from that, so only the first cause is reported.
func runCase(l *loop.Loop, c testfile.Case, taken map[loop.Step]bool) []loop.Diagnostic {
	if unknown := unknownNodes(l, c); unknown != nil {
		return unknown
	}
	w, err := Start(l, c.Input, c.Inputs)
	if err != nil {
		return []loop.Diagnostic{fault(c.Name.Span, "the run cannot start: "+err.Error(), "")}
	}
	t := trial{Walk: *w, Case: c, left: map[string][]testfile.Line{}, prompts: map[string]string{}}
	for _, s := range c.Play {
		t.left[s.Node.Value] = s.Results
	}
	stuck := t.play()
	for _, step := range t.state.History {
		taken[loop.Step{From: step.From, Edge: step.Edge, To: step.To}] = true
	}
	if astray := t.wrongPath(stuck == nil); astray != nil {
		return astray
	} else if stuck != nil {
		return stuck
	}
	return slices.Concat(t.wrongStatus(), t.wrongPrompts(), t.unused())
}

func unknownNodes(l *loop.Loop, c testfile.Case) []loop.Diagnostic {
	names := slices.Clone(c.Path)
	for _, s := range c.Play {
		names = append(names, s.Node)
	}
	for _, p := range c.Prompts {
		names = append(names, p.Node)
	}
	i := slices.IndexFunc(names, func(name testfile.Text) bool { return l.Node(name.Value) == nil })
	if i < 0 {
		return nil
	}
	var ids []string
	for _, n := range l.Nodes {
		ids = append(ids, n.ID)
	}
	return []loop.Diagnostic{fault(names[i].Span, fmt.Sprintf("the loop has no node %q", names[i].Value), "use one of "+excerpt(strings.Join(ids, ", ")))}
}

// play plays results until the run needs none. It returns the failure that kept it from that.
func (t *trial) play() []loop.Diagnostic {
	for {
		node, phase := t.at(), t.state.Phase()
		lines := t.left[node]
		moves := len(lines) > 0 && lines[0].Move != ""
		if !moves && t.open() != nil || phase == machine.AtGate {
			prompt, err := t.Prompt()
			t.prompts[node] = prompt
			if err != nil {
				return t.explained(t.placeOf(node), fmt.Sprintf("the text of %s cannot be made: %v", node, err), "", len(t.state.Visits))
			}
		}
		needs := t.open() != nil || phase == machine.AtGate || phase == machine.Asking
		switch {
		case !needs && !moves, len(lines) == 0 && t.Status.Value == t.status():
			return nil
		case len(lines) == 0:
			cure := fmt.Sprintf("add one to %s under play, or expect status: %s", node, t.status())
			return t.explained(t.placeOf(node), t.standing()+", and the script has none left", cure, len(t.state.Visits))
		}
		next, err := t.after(lines[0].Result)
		if err != nil {
			return t.explained(lines[0].Span, "this cannot be played: "+err.Error(), "", len(t.state.Visits))
		}
		t.frame, t.left[node] = next, lines[1:]
	}
}

// placeOf returns a node's line under play, or else the case's.
func (t *trial) placeOf(node string) loop.Span {
	if i := slices.IndexFunc(t.Case.Play, func(s testfile.Script) bool { return s.Node.Value == node }); i >= 0 {
		return t.Case.Play[i].Node.Span
	}
	return t.Name.Span
}

func (t *trial) unused() []loop.Diagnostic {
	var failures []loop.Diagnostic
	for _, s := range t.Case.Play {
		if left := t.left[s.Node.Value]; len(left) > 0 {
			message := fmt.Sprintf("result %d of %s was never played; %s", len(s.Results)-len(left)+1, s.Node.Value, t.standing())
			cure := "remove it, or script the results that lead there"
			if v := t.state.Latest(s.Node.Value); v != nil && v.Outcome == machine.Cancelled {
				cure = "remove it: an earlier branch failed, so fail_fast cancelled " + v.Node
			} else if kind := t.loop.Node(s.Node.Value).Kind; left[0].Move == "" && kind.Traits().Container {
				cure = "remove it: a node of type " + string(kind) + " has no result of its own"
			}
			failures = append(failures, fault(left[0].Span, message, cure))
		}
	}
	return failures
}
