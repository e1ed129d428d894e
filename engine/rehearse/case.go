package rehearse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/testfile"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// caseRun is a test case while it is played.
type caseRun struct {
	Walk
	testfile.Case
	left    map[string][]testfile.Line // the results still to play, by node
	prompts map[string]string          // each node's last
}

// runCase plays a case, records the edges that it took, and returns its failures. After a wrong turn everything
// later is wrong too, so only the first cause is reported.
func runCase(l *loop.Loop, c testfile.Case, taken map[loop.Step]bool) []loop.Diagnostic {
	if unknown := unknownNodes(l, c); unknown != nil {
		return unknown
	}
	w, err := Start(l, c.Input, c.Inputs)
	if err != nil {
		return []loop.Diagnostic{newError(c.Name.Span, "the run cannot start: "+err.Error(), "")}
	}
	t := caseRun{Walk: *w, Case: c, left: map[string][]testfile.Line{}, prompts: map[string]string{}}
	for _, s := range c.Play {
		t.left[s.Node.Value] = s.Results
	}
	playFailure := t.play()
	for _, step := range t.state.History {
		taken[loop.Step{From: step.From, Edge: step.Edge, To: step.To}] = true
	}
	if wrongPath := t.wrongPath(playFailure == nil); wrongPath != nil {
		return wrongPath
	} else if playFailure != nil {
		return playFailure
	}
	return slices.Concat(t.wrongStatus(), t.wrongPrompts(), t.wrongOutputs(), t.unplayedResults())
}

// maxUnknownNodes limits how many uses of unknown nodes are reported for one case.
const maxUnknownNodes = 10

func unknownNodes(l *loop.Loop, c testfile.Case) []loop.Diagnostic {
	names := slices.Clone(c.Path)
	for _, s := range c.Play {
		names = append(names, s.Node)
	}
	for _, p := range c.Prompts {
		names = append(names, p.Node)
	}
	names = slices.DeleteFunc(names, func(name testfile.Text) bool { return scriptedNode(l, name.Value) != nil })
	if len(names) == 0 {
		return nil
	}
	var ids []string
	for _, n := range l.Nodes {
		ids = append(ids, n.ID)
	}
	suggestion := "use one of " + excerpt(strings.Join(ids, ", "))
	var failures []loop.Diagnostic
	for _, name := range names[:min(len(names), maxUnknownNodes)] {
		failures = append(failures, newError(name.Span, fmt.Sprintf("the loop has no node %q", name.Value), suggestion))
	}
	return failures
}

// play plays results until the run needs no more. If it cannot get that far, it returns the reason.
func (t *caseRun) play() []loop.Diagnostic {
	for {
		in, node := t.innermost(), t.scriptKey()
		lines, phase := t.left[node], in.state.Phase()
		moves := len(lines) > 0 && lines[0].Move != ""
		if c := in.condition; c != nil && !moves && (len(lines) == 0 || !c.isSide(lines[0].Result) && c.node.Kind != loop.If) {
			if failure := t.followCondition(); failure != nil {
				return failure
			}
			continue
		}
		hasPrompt := in.openVisit() != nil || in.awaitedChild() != nil
		if !moves && hasPrompt || phase == machine.AtGate {
			prompt, err := t.Prompt()
			t.prompts[node] = prompt
			if err != nil {
				return t.failureWithNotes(t.spanOf(node), fmt.Sprintf("the text of %s cannot be rendered: %v", node, err), "", len(t.state.Visits))
			}
		}
		if !moves {
			lines = t.withDefault(in, lines)
		}
		needs := hasPrompt || in.condition != nil || in.unlisted != nil || in.isHalted() ||
			phase == machine.AtGate || phase == machine.Asking || phase == machine.Picking
		switch {
		case !needs && !moves, len(lines) == 0 && t.Status.Value == t.status():
			return nil
		case len(lines) == 0:
			suggestion := fmt.Sprintf("add one to %s under play, or expect status: %s", node, t.status())
			if in.unlisted != nil {
				suggestion = fmt.Sprintf("add { tasks: [a, b] } or { tasks_file: PATH } to %s under play", node)
			}
			return t.failureWithNotes(t.spanOf(node), t.describePosition()+", and the script has none left", suggestion, len(t.state.Visits))
		}
		next, err := t.afterResult(withFixturePath(lines[0]))
		if err != nil {
			return t.failureWithNotes(lines[0].Span, "this cannot be played: "+err.Error(), "", len(t.state.Visits))
		}
		t.frame, t.left[node] = next, lines[1:]
	}
}

// withDefault returns a node's results, after the one that a script may leave out where the frame stands.
func (t *caseRun) withDefault(f *frame, lines []testfile.Line) []testfile.Line {
	switch {
	case len(lines) == 0 && (f.atFinally() || f.atStep()):
		return []testfile.Line{{Span: t.Name.Span}} // It succeeds.
	case len(lines) == 0 && f.unlisted != nil:
		return t.printedList(f)
	case f.isHalted() && (len(lines) == 0 || lines[0].Status != childWaiting):
		return append([]testfile.Line{{Result: Result{Status: childWaiting}, Span: t.Name.Span}}, lines...)
	}
	return lines
}

// spanOf returns the span of a node under play, or else that of the case's name.
func (t *caseRun) spanOf(node string) loop.Span {
	if i := slices.IndexFunc(t.Case.Play, func(s testfile.Script) bool { return s.Node.Value == node }); i >= 0 {
		return t.Case.Play[i].Node.Span
	}
	return t.Name.Span
}

// unplayedResults returns a failure for each node that has results left over.
func (t *caseRun) unplayedResults() []loop.Diagnostic {
	var failures []loop.Diagnostic
	for _, s := range t.Case.Play {
		if left := t.left[s.Node.Value]; len(left) > 0 {
			message := fmt.Sprintf("result %d of %s was never played; %s", len(s.Results)-len(left)+1, s.Node.Value, t.describePosition())
			suggestion := "remove it, or script the results that lead there"
			if v := t.state.Latest(s.Node.Value); v != nil && v.Outcome == machine.Cancelled {
				suggestion = "remove it: an earlier branch failed, so fail_fast cancelled " + v.Node
				if parent := t.loop.Node(t.loop.Node(v.Node).Parent); parent != nil && parent.Enough > 0 {
					suggestion = fmt.Sprintf("remove it: earlier branches decided %s, so %s was cancelled", parent.ID, v.Node)
				}
			} else if kind := scriptedNode(t.loop, s.Node.Value).Kind; left[0].Move == "" && kind != loop.Subloop && kind.Traits().Container {
				suggestion = "remove it: a node of type " + string(kind) + " has no result of its own"
			}
			failures = append(failures, newError(left[0].Span, message, suggestion))
		}
	}
	return failures
}
