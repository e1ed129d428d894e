package runs

import (
	"fmt"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// standing says in a few words how a run stands.
func standing(snap engine.Snapshot) widget.Span {
	switch phase := snap.Phase(); {
	case snap.Interrupted():
		return widget.Span{Role: themes.Warning, Text: "■ stopped at " + snap.At + " (F5 resumes)"}
	case phase == engine.Ended && snap.End.Status == engine.StatusOK:
		return widget.Span{Role: themes.OK, Text: "✓ ended ok"}
	case phase == engine.Ended:
		return widget.Span{Role: themes.Error, Text: "✗ ended " + string(snap.End.Status)}
	case phase == engine.Asking:
		return widget.Span{Role: themes.Waiting, Text: "◆ waits for answers"}
	case phase == engine.Parked:
		return widget.Span{Role: themes.Waiting, Text: "◆ parked at " + snap.At}
	case phase == engine.Paused && snap.NextEdited():
		return widget.Span{Role: themes.Waiting, Text: "‖ paused before " + snap.At + ", edited"}
	case phase == engine.Paused:
		return widget.Span{Role: themes.Waiting, Text: "‖ paused before " + snap.At}
	case phase.Waits():
		return widget.Span{Role: themes.Waiting, Text: "◆ waits at " + snap.At}
	case len(snap.Waits()) > 0:
		return widget.Span{Role: themes.Warning, Text: "◷ " + countdown(snap.Waits()[0])}
	case snap.Pausing && phase == engine.Running:
		return widget.Span{Role: themes.Active, Text: "▶ pausing after " + snap.At}
	case phase == engine.Consulting:
		return widget.Span{Role: themes.Active, Text: "▶ the supervisor looks at " + snap.At}
	}
	return widget.Span{Role: themes.Active, Text: "▶ running " + snap.At}
}

func countdown(w engine.Wait) string {
	left := clock(max(time.Until(w.Until), 0))
	switch w.Cause {
	case engine.WaitRateLimit:
		return "rate limit: retry in " + left
	case engine.WaitRetry:
		return "retry in " + left
	case engine.WaitSupervisor:
	}
	return "supervisor: waits " + left
}

func statusLine(snap engine.Snapshot) widget.Row {
	busy := snap.Busy
	for _, v := range snap.Open() {
		if v.Launched() && v.Wait == nil {
			busy += elapsed(snap, v)
		}
	}
	facts := []string{"", join(" · ", itemInHand(snap), clock(busy))}
	if snap.End != nil && snap.End.Reason != "" && snap.End.Status != engine.StatusAborted {
		facts = append(facts, snap.End.Reason)
	}
	if used := tokens(snap.Usage.Tokens(), " tokens"); used != "" {
		facts = append(facts, used)
	}
	if spent := snap.Usage.Cost(); spent != "" {
		if limit := snap.Loop.Limits.CostUSD; limit > 0 {
			spent += fmt.Sprintf(" of $%g", limit)
		}
		facts = append(facts, spent)
	}
	if snap.Worktree != nil { // The branch is named after the run.
		facts = append(facts, "branch "+snap.Worktree.Branch)
	} else {
		facts = append(facts, snap.ID)
	}
	if snap.Fork != nil {
		facts = append(facts, "fork of "+snap.Fork.From)
	}
	return widget.Row{standing(snap)}.Add(themes.Dim, strings.Join(facts, " · "))
}

func cancelled(v *engine.Visit) bool { return v.Parent > 0 && v.Outcome == engine.Cancelled }

func retryIn(v *engine.Visit) string { return "retry in " + clock(max(time.Until(v.Wait.Until), 0)) }

// state says in a word or two how a run stands.
func state(snap engine.Snapshot) widget.Span {
	span, phase := standing(snap), snap.Phase()
	switch {
	case snap.Interrupted():
		span.Text = "■ interrupted"
	case phase == engine.Ended:
		span.Text = strings.Replace(span.Text, "ended ", "", 1)
	case phase.Waits():
		span.Text = "◆ " + string(phase)
	case len(snap.Waits()) > 0:
		span.Text = "◷ waits " + clock(max(time.Until(snap.Waits()[0].Until), 0))
	case phase == engine.Consulting:
		span.Text = "▶ supervisor"
	default:
		span.Text = "▶ running"
	}
	return span
}
