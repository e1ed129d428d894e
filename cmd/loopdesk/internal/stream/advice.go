package stream

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/loopdesk/loopdesk/engine"
)

// Ending says how a run ended or was interrupted, what its outputs are, and how to take it on if that can be done.
func Ending(ctx context.Context, r *engine.Run, s engine.Snapshot) string {
	c, visits := s.Condition(), fmt.Sprintf("%d visits", len(s.Visits))
	if len(s.Visits) == 1 {
		visits = "1 visit"
	}
	text := fmt.Sprintf("■ %s after %s%s", c.Label, visits, Spend(s.Usage))
	if c.Tone != engine.ToneGood {
		text += ": " + c.Reason
	}
	for _, o := range s.Loop.Outputs {
		if value, rendered := s.Outputs[o.Name]; rendered {
			text += "\n" + indent(o.Name+": "+strings.ReplaceAll(strings.TrimRight(value, "\r\n"), "\n", "\n  "))
		}
	}
	needs, _ := r.Needs(ctx, s) // After an error there are only fewer choices.
	for _, n := range needs {
		if n.Run != s.ID { // Resuming the run lists what its children need.
			continue
		}
		lead := "to go on"
		if s.End != nil && s.End.Resumable && s.End.Status == engine.StatusMaxVisits {
			lead = "to go on, raise the cap, then"
		}
		for _, choice := range n.Choices {
			text += "\n  " + lead + ": " + choice.Command
			lead = "or"
		}
	}
	return text
}

// Waiting says what a run waits for, and the exact commands that move it on.
func Waiting(ctx context.Context, r *engine.Run, s engine.Snapshot) string {
	needs, err := r.Needs(ctx, s)
	lines := NeedLines(namingOthers(s.ID, needs))
	if s.Phase() == engine.AtChildren && !s.Interrupted() {
		lines = slices.Insert(lines, 0, "◆ "+s.Condition().Reason)
	}
	if len(needs) == 0 {
		lines = []string{"◆ " + s.Condition().Reason}
	}
	if err != nil {
		lines = append(lines, indent(err.Error()))
	}
	optional, _ := r.OptionalMoves(ctx, s) // Needs has reported the same error.
	for _, choice := range optional {
		lines = append(lines, "    "+choice.Command)
	}
	if !s.Driven && s.Phase() != engine.Paused {
		lines = append(lines, "  then: loopdesk resume "+Quote(r.Path("")))
	}
	return strings.Join(lines, "\n")
}

// NeedLines returns the needs of one run, each with the commands that answer it.
func NeedLines(needs []engine.Need) []string {
	var lines []string
	for i, n := range needs {
		if i == 0 || n.Heading != needs[i-1].Heading {
			lines = append(lines, "◆ "+n.Heading)
		}
		for _, detail := range n.Details {
			lines = append(lines, indent(detail))
		}
		for _, choice := range n.Choices {
			lines = append(lines, "    "+choice.Command)
		}
	}
	return lines
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.Trim(text, "\r\n"), "\n", "\n  ")
}

// Quote spells a word for a command line that the user can paste.
func Quote(word string) string {
	quoted, err := syntax.Quote(word, syntax.LangBash)
	if err != nil {
		return word
	}
	return quoted
}
