package timeline

import (
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestTimelineRows(t *testing.T) {
	start, failed := time.Unix(1e9, 0), 2
	end := start.Add(3 * time.Second)
	snap := engine.Snapshot{State: &engine.State{
		Visits: []*engine.Visit{
			{Node: "fix", Kind: loop.Prompt, StartedAt: start, EndedAt: end, Busy: 3 * time.Second, Exit: &failed, Edited: "hash", Usage: engine.Usage{InputTokens: 12000, CostUSD: 0.004}},
			{Node: "review", Kind: loop.Gate, StartedAt: end, EndedAt: end, Outcome: loop.Reject},
		},
		Notices: []engine.Notice{
			{Kind: engine.NoticeSupervisor, After: 1, Text: "supervisor: retry: a flaky test", Note: "a flaky test"},
			{Kind: engine.NoticeDecision, After: 2, Subject: "review", Value: "rejected", Text: "rejected review: too\nlong", Note: "too\nlong"},
		},
	}}
	var got []string
	for _, e := range entriesOf(snap) {
		var text strings.Builder
		for _, span := range e.row(snap, 50) {
			text.WriteString(span.Text)
		}
		got = append(got, strings.Join(strings.Fields(text.String()), " "))
	}
	const want = "✗ ✎ fix exit 2 12k tok $0.004 3s|◇ supervisor: retry: a flaky test|✗ review rejected|» rejected review: too long"
	if strings.Join(got, "|") != want {
		t.Errorf("the rows are %q", got)
	}
}

func TestTheRowOfADecisionGivesItsCommentsOnce(t *testing.T) {
	notice := engine.Notice{Kind: engine.NoticeDecision, Text: "rejected ship: a.go:3 Drop this", Note: "Comment on a.go:3\nDrop this"}
	if row := (entry{notice: notice}).row(engine.Snapshot{}, 80); len(row) != 2 || row[1].Text != notice.Text {
		t.Errorf("the row is %+v", row)
	}
}
