package stream

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/loopdesk/loopdesk/engine"
)

// Ending says how a run ended, and how to take it on if that can be done.
func Ending(ctx context.Context, r *engine.Run, s engine.Snapshot) string {
	visits := fmt.Sprintf("%d visits", len(s.Visits))
	if len(s.Visits) == 1 {
		visits = "1 visit"
	}
	text := fmt.Sprintf("■ %s after %s%s", s.End.Status, visits, Spend(s.Usage))
	if s.End.Reason != "" {
		text += ": " + s.End.Reason
	}
	if s.End.Status == engine.StatusMaxVisits {
		text += fmt.Sprintf("\n  to go on, raise the cap, then: loopdesk run %s --resume %s", Quote(s.Source.Path), Quote(r.Path("")))
		moves, _ := r.Moves(ctx, s) // They are only a further hint.
		for _, m := range moves {
			text += "\n  or: " + command(m, Quote(r.Path("")))
		}
	} else if s.End.Resumable {
		text += "\n  to go on: loopdesk resume " + Quote(r.Path(""))
	}
	return text
}

// Waiting says what a run waits for, and the exact commands that move it on.
func Waiting(ctx context.Context, r *engine.Run, s engine.Snapshot) string {
	lines := WaitsFor(r, s)
	moves, err := r.Moves(ctx, s)
	if err != nil {
		lines = append(lines, "  "+err.Error())
	}
	run := Quote(r.Path(""))
	for _, m := range moves {
		lines = append(lines, "    "+command(m, run))
	}
	if s.Phase() == engine.External {
		lines = append(lines, fmt.Sprintf("    loopdesk result --run %s --id %d", run, s.Dispatch().Dispatch))
	}
	if s.Phase() == engine.Paused {
		lines = append(lines, "    loopdesk resume "+run, "    loopdesk resume "+run+" --step")
	} else if !s.Driven {
		lines = append(lines, "  then: loopdesk resume "+run)
	}
	return strings.Join(lines, "\n")
}

// WaitsFor says what a run waits for. The first line can stand alone.
func WaitsFor(r *engine.Run, s engine.Snapshot) []string {
	switch s.Phase() {
	case engine.AtGate:
		return gateLines(r, s)
	case engine.Asking:
		return questionLines(r, s)
	case engine.Parked:
		lines := []string{fmt.Sprintf("◆ parked at %s: %s", s.At, s.Park.Reason)}
		for _, fix := range s.Park.Fixes {
			lines = append(lines, indent(fix))
		}
		return lines
	case engine.Paused:
		return []string{"◆ paused at " + s.At}
	case engine.External:
		v := s.Dispatch()
		return []string{fmt.Sprintf("◆ waiting for %s to write %s", v.Agent, r.Path(v.Document)), indent(r.Message(s, v))}
	}
	return []string{"◆ resting at " + s.At}
}

func gateLines(r *engine.Run, s engine.Snapshot) []string {
	gate := s.Loop.Node(s.At)
	lines := []string{strings.TrimSuffix(fmt.Sprintf("◆ waiting at the gate %s: %s", gate.ID, gate.Label), ": ")}
	if shown, err := r.Show(s); err != nil {
		lines = append(lines, indent(err.Error()))
	} else if shown != "" {
		lines = append(lines, indent(shown))
	}
	for _, name := range gate.Freezes {
		lines = append(lines, "  read: "+r.Path(s.Loop.Artifact(name).File))
	}
	return lines
}

func questionLines(r *engine.Run, s engine.Snapshot) []string {
	lines := []string{"◆ waiting for answers"}
	questions, err := r.Questions(s)
	if err != nil {
		lines = append(lines, indent(err.Error()))
	}
	for _, q := range questions {
		lines = append(lines, indent(q.ID+": "+cmp.Or(q.Text, r.Path(q.File))))
		for _, o := range q.Options {
			lines = append(lines, indent("  "+o.Key+". "+o.Text))
		}
	}
	return lines
}

func command(m engine.Move, run string) string {
	var text string
	switch {
	case m.Kind == engine.MoveAnswer:
		return fmt.Sprintf("loopdesk answer --run %s --id %s --answer 'YOUR ANSWER'", run, Quote(m.Question))
	case m.Kind == engine.MoveTransition:
		text = fmt.Sprintf("loopdesk transition --run %s --to %s --note 'WHY'", run, Quote(m.To))
	case m.Approve:
		text = fmt.Sprintf("loopdesk gate %s --run %s --decision approved", Quote(m.Gate), run)
	default:
		text = fmt.Sprintf("loopdesk gate %s --run %s --decision rejected --note 'WHAT TO CHANGE'", Quote(m.Gate), run)
	}
	if m.DropsGate != "" {
		text += "  # drops the approval at " + m.DropsGate
	}
	return text
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ")
}

// Quote spells a word for a command line that the user can paste.
func Quote(word string) string {
	quoted, err := syntax.Quote(word, syntax.LangBash)
	if err != nil {
		return word
	}
	return quoted
}
