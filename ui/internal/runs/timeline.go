package runs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const (
	stamp      = "Jan 2 15:04:05"
	editedMark = "✎"
)

// entry is a row of the timeline: a visit or, where that is nil, a notice.
type entry struct {
	visit  *engine.Visit
	notice engine.Notice // of a gate's visit, its decision
}

func timeline(snap engine.Snapshot) []entry {
	entries, visits := []entry{}, 0
	upTo := func(count int) {
		for ; visits < count; visits++ {
			entries = append(entries, entry{visit: snap.Visits[visits]})
		}
	}
	for _, notice := range snap.Notices {
		upTo(notice.After)
		if notice.Kind == engine.NoticeDecision {
			for i, e := range slices.Backward(entries) {
				if e.visit != nil && e.visit.Node == notice.Subject {
					if e.notice.Kind != engine.NoticeDecision {
						entries[i].notice = notice
					}
					break
				}
			}
		}
		entries = append(entries, entry{notice: notice})
	}
	upTo(len(snap.Visits))
	return entries
}

func (e entry) hasOutput() bool { return e.visit != nil && e.visit.Launched() }

func (e entry) isParallel() bool { return e.visit != nil && e.visit.Kind == loop.Parallel }

func (e entry) row(snap engine.Snapshot, width int) widget.Row {
	if e.visit != nil {
		return visitRow(snap, e.visit, width)
	}
	mark := widget.Styled(themes.Dim, "· ")
	switch kind := e.notice.Kind; {
	case e.notice.Human():
		mark = widget.Styled(themes.Waiting, "» ")
	case kind == engine.NoticeWait:
		mark = widget.Styled(themes.Warning, "◷ ")
	case kind == engine.NoticeSupervisor:
		mark = widget.Styled(themes.Active, "◇ ")
	case kind != engine.NoticeControl:
		mark = widget.Styled(themes.Warning, "! ")
	}
	if e.notice.Note == "" {
		return mark.Add(themes.Dim, e.notice.Text)
	}
	return mark.Add(themes.Dim, strings.TrimSuffix(e.notice.Text, e.notice.Note)).Add(themes.Text, e.notice.Note)
}

func visitRow(snap engine.Snapshot, v *engine.Visit, width int) widget.Row {
	if v.Kind == loop.Each && v.Item != nil {
		return widget.Styled(themes.Accent, "≡ ").Add(themes.Title, v.Item.String())
	}
	name, margin := v.Node, inset(v)
	width -= len(margin)
	if v.Edited != "" {
		name = editedMark + " " + name
	}
	var result, took string
	switch {
	case v.Wait != nil && snap.End == nil:
		result = retryIn(v)
	case v.Kind == loop.Each:
		result = widget.Count(v.Items, "item")
	case v.EndedAt.IsZero() && v.Retries > 0:
		result = fmt.Sprint("retry ", v.Retries)
	case v.TimedOut, v.Exit != nil && *v.Exit != 0:
		result = exit(v)
	case v.Kind == loop.Gate && v.Outcome == loop.Approve:
		result = "approved"
	case v.Kind == loop.Gate && v.Outcome == loop.Reject:
		result = "rejected"
	case v.Dispatch > 0, nodeOf(snap, v).Route != "":
		result = v.Outcome
	}
	spent := engine.Usage{CostUSD: v.Usage.CostUSD}.Cost() // The row has no room to say that it is a floor.
	if v.Launched() || v.Kind == loop.Parallel {
		took = fmt.Sprintf("%3s", clock(elapsed(snap, v)))
	}
	facts := " " + join(" ", result, tokens(v.Usage.Tokens(), " tok"), spent, took) + " "
	if paint.Width(name+facts) > width-2 {
		facts = " " + join(" ", result, spent, took) + " "
	}
	_, mark := visitState(snap, v)
	mark.Text = margin + mark.Text
	return widget.Row{mark}.Add(themes.Text, widget.Pad(name, max(width-2-paint.Width(facts), width/4))).Add(themes.Dim, facts)
}

// facts is a visit's figures in full.
func facts(snap engine.Snapshot, v *engine.Visit) string {
	return join(" · ", exit(v), clock(elapsed(snap, v)), v.Usage.Cost(),
		tokens(v.Usage.InputTokens, " in"), tokens(v.Usage.OutputTokens, " out"), v.StartedAt.Local().Format(stamp))
}

// account is what stands in for output where an entry has none.
func (e entry) account() string {
	var opened, noticed string
	if v := e.visit; v != nil {
		opened = v.StartedAt.Local().Format(stamp) + "  " + join(": ", string(v.Kind)+" "+v.Node, v.Outcome)
		if v.Item != nil {
			opened += fmt.Sprintf("\nItem %d of %d: %s", v.Item.Index, v.Item.Count, v.Item.Text)
		}
		opened = join("\n", opened, strings.Join(v.Problems, "\n"))
	}
	if !e.notice.At.IsZero() {
		noticed = e.notice.At.Local().Format(stamp) + "  " + e.notice.Text
	}
	return join("\n", opened, strings.TrimSuffix(noticed, ": "+e.notice.Note), e.notice.Note)
}

func exit(v *engine.Visit) string {
	switch {
	case cancelled(v):
		return v.Outcome
	case v.TimedOut:
		return "timed out"
	case v.Exit != nil:
		return fmt.Sprint("exit ", *v.Exit)
	}
	return ""
}
