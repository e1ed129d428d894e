package engine

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// MissingPrograms returns an error for each agent that a node would launch from workDir and that is not installed.
// It includes the agents of subloops. One whose default agent is known only in the run is checked when each child starts.
func MissingPrograms(l *loop.Loop, workDir string) []loop.Diagnostic {
	for _, n := range l.Nodes {
		if n.Kind == loop.Prompt && n.Agent == "" {
			return []loop.Diagnostic{{
				Severity: loop.Error, Code: "missing-field", Span: n.Span,
				Message:    fmt.Sprintf("the subloop's agent is empty, and %s has no default agent for %s", filepath.Base(l.Path), n.ID),
				Suggestion: "give the subloop the name of an agent, or set defaults.agent in that file",
			}}
		}
	}
	search := programSearch{workDir: workDir, loops: map[*loop.Loop]bool{}, variants: map[loopWithAgent]bool{}, agents: map[launchedAgent]bool{}}
	return search.inLoop(l)
}

// programSearch looks for the programs of a tree of loops. It visits each loop and each agent once.
type programSearch struct {
	workDir  string
	loops    map[*loop.Loop]bool
	variants map[loopWithAgent]bool
	agents   map[launchedAgent]bool
}

type loopWithAgent struct{ path, agent string }

type launchedAgent struct{ name, bin string }

func (s programSearch) inLoop(l *loop.Loop) (missing []loop.Diagnostic) {
	s.loops[l] = true
	for _, n := range l.Nodes {
		caller := n
		if resolve := l.StepNode(n.ID, loop.StepResolve); resolve != nil {
			caller = resolve
		}
		for _, a := range l.AgentsOf(caller) {
			missing = append(missing, s.ofAgent(a, n.Cwd != nil)...)
		}
	}
	if l.Supervisor != nil {
		missing = append(missing, s.ofAgent(l.Agents[l.Supervisor.Agent], false)...)
	}
	for _, n := range l.Nodes {
		if n.Sub == nil {
			continue
		}
		for _, d := range s.inChildren(l, n) {
			d.Notes = append([]loop.Note{{Span: d.Span, Message: "here in the children's loop"}}, d.Notes...)
			d.Span, d.Message = n.Span, "in "+filepath.Base(n.Sub.Loop.Path)+": "+d.Message
			missing = append(missing, d)
		}
	}
	return missing
}

func (s programSearch) inChildren(l *loop.Loop, n *loop.Node) (missing []loop.Diagnostic) {
	if n.Sub.Agent.Refs() == nil {
		if s.loops[n.Sub.Loop] {
			return nil
		}
		return s.inLoop(n.Sub.Loop)
	}
	for _, name := range listedAgents(l, n) {
		key := loopWithAgent{n.Sub.Loop.Path, name}
		if s.variants[key] {
			continue
		}
		s.variants[key] = true
		child, found := n.Sub.Loop.WithDefaultAgent(name)
		if child != nil {
			missing = append(missing, s.inLoop(child)...)
		} else {
			missing = append(missing, slices.DeleteFunc(found, func(d loop.Diagnostic) bool { return d.Severity != loop.Error })...)
		}
	}
	return missing
}

// listedAgents returns the items of a subloop whose agent is its item, as far as they are written out in the loop.
func listedAgents(l *loop.Loop, n *loop.Node) (names []string) {
	if parts := n.Sub.Agent.Parts; len(parts) != 1 || !slices.Equal(parts[0].Ref.Path, []string{"nodes", n.ID, "item"}) {
		return nil
	}
	scope := render.Scope{Loop: l, State: &machine.State{}}
	for _, item := range n.Items {
		if name, known := textAtStart(scope, item); known {
			names = append(names, name)
		}
	}
	if n.Text != nil {
		if text, known := textAtStart(scope, n.Text); known {
			names, _ = document.Items(text) // The run reports a list that cannot be read.
		}
	}
	return names
}

func (s programSearch) ofAgent(a *loop.Agent, hasOwnDir bool) []loop.Diagnostic {
	if a == nil || a.External || s.agents[launchedAgent{a.Name, a.Bin}] {
		return nil
	}
	s.agents[launchedAgent{a.Name, a.Bin}] = true
	bin, where := a.Bin, "on PATH"
	if strings.ContainsRune(bin, filepath.Separator) {
		where = "there"
		if !filepath.IsAbs(bin) {
			if hasOwnDir { // The node's own directory is known only when it runs.
				return nil
			}
			bin, _ = filepath.Abs(filepath.Join(s.workDir, bin))
		}
	}
	if _, err := exec.LookPath(bin); err == nil {
		return nil
	}
	return []loop.Diagnostic{{
		Severity: loop.Error, Code: "missing-program", Span: a.Span,
		Message:    fmt.Sprintf("the agent %q needs the program %q, which is not %s or cannot be run", a.Name, a.Bin, where),
		Suggestion: fmt.Sprintf("install it, or set agents.%s.bin to its path", a.Name),
	}}
}
