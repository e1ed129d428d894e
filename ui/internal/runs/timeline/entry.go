package timeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

const timeLayout = "Jan 2 15:04:05"

// entry is a row of the timeline: a visit, one of the run's outputs, or else a notice.
type entry struct {
	visit  *engine.Visit
	notice engine.Notice // of a gate's visit, its decision
	result string        // the name of an output
}

func entriesOf(snap engine.Snapshot) []entry {
	entries, visits := []entry{}, 0
	upTo := func(count int) {
		for ; visits < count; visits++ {
			if v := snap.Visits[visits]; v.Child == 0 { // The board leads to the steps of the merge queue.
				entries = append(entries, entry{visit: v})
			}
		}
	}
	for _, notice := range snap.Notices {
		if notice.Kind == engine.NoticeChild { // The board says the same.
			continue
		}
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
	if len(snap.Outputs) > 0 {
		for _, o := range snap.Loop.Outputs {
			if _, has := snap.Outputs[o.Name]; has {
				entries = append(entries, entry{result: o.Name})
			}
		}
	}
	return entries
}

// in returns the entry with its visit as snap has it.
func (e entry) in(snap engine.Snapshot) entry {
	if e.visit != nil {
		e.visit = snap.Visit(e.visit.Index)
	}
	return e
}

func (e entry) hasOutput() bool {
	return e.visit != nil && e.visit.Launched() && !e.visit.WasSkipped()
}

func (e entry) isSubloop() bool { return e.visit != nil && e.visit.Kind == loop.Subloop }

func (e entry) isParallel() bool { return e.visit != nil && e.visit.Kind == loop.Parallel }

func (e entry) row(snap engine.Snapshot, width int) widget.Row {
	if e.visit != nil {
		return display.VisitRow(snap, e.visit, width)
	}
	if e.result != "" {
		first, _, _ := strings.Cut(strings.TrimSpace(snap.Outputs[e.result]), "\n")
		return widget.Styled(themes.Accent, "= ").Add(themes.Title, e.result+" ").Add(themes.Text, first)
	}
	mark := widget.Styled(themes.Dim, "· ")
	switch kind := e.notice.Kind; {
	case e.notice.Human(), kind == engine.NoticeMessage:
		mark = widget.Styled(themes.Waiting, "» ")
	case kind == engine.NoticeRequest:
		mark = widget.Styled(themes.Waiting, "◆ ")
	case kind == engine.NoticeWait:
		mark = widget.Styled(themes.Warning, "◷ ")
	case kind == engine.NoticeSupervisor:
		mark = widget.Styled(themes.Active, "◇ ")
	case kind != engine.NoticeControl:
		mark = widget.Styled(themes.Warning, "! ")
	}
	// The text of a decision with comments sums them up, and its note has them in full.
	if e.notice.Note == "" || e.notice.Kind == engine.NoticeDecision && !strings.HasSuffix(e.notice.Text, e.notice.Note) {
		return mark.Add(themes.Dim, e.notice.Text)
	}
	return mark.Add(themes.Dim, strings.TrimSuffix(e.notice.Text, e.notice.Note)).Add(themes.Text, e.notice.Note)
}

// figures returns a visit's figures in full.
func figures(snap engine.Snapshot, v *engine.Visit) string {
	return display.Join(" · ", display.Exit(v), display.Duration(display.Elapsed(snap, v)), v.Usage.Cost(),
		display.Tokens(v.Usage.InputTokens, " in"), display.Tokens(v.Usage.OutputTokens, " out"), v.StartedAt.Local().Format(timeLayout))
}

// description is what stands in for output where an entry has none.
func (e entry) description(snap engine.Snapshot) string {
	if e.result != "" {
		return "The output " + e.result + ":\n" + snap.Outputs[e.result]
	}
	var opened, noticed string
	if v := e.visit; v != nil {
		opened = v.StartedAt.Local().Format(timeLayout) + "  " + display.Join(": ", string(v.Kind)+" "+v.Node, v.Outcome)
		if v.Item != nil {
			opened += fmt.Sprintf("\nItem %d of %d: %s", v.Item.Index, v.Item.Count, v.Item.Text)
		}
		opened = display.Join("\n", opened, conditionOf(snap, v), strings.Join(v.Problems, "\n"))
	}
	if !e.notice.At.IsZero() {
		noticed = e.notice.At.Local().Format(timeLayout) + "  " + e.notice.Text
	}
	return display.Join("\n", opened, strings.TrimSuffix(noticed, ": "+e.notice.Note), e.notice.Note)
}

// conditionOf returns the test or the when that decided a visit, if it has one.
func conditionOf(snap engine.Snapshot, v *engine.Visit) string {
	switch n := snap.Loop.Node(v.Node); {
	case n != nil && n.Test != nil:
		return "test: " + n.Test.Text
	case n != nil && n.When != nil:
		return "when: " + n.When.Text
	}
	return ""
}
