package list

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// rank is the group of rows that a run is listed in.
type rank int

const (
	waits rank = iota
	stopped
	works
	resting
	unreadable
	finished
)

func rankOf(l engine.Listing) rank {
	switch {
	case l.Err != nil:
		return unreadable
	case l.Snapshot.Finished():
		return finished
	case l.Snapshot.Interrupted():
		return stopped
	case l.Snapshot.Condition().Tone == engine.ToneWaiting:
		return waits
	case l.Snapshot.Phase() == engine.Resting:
		return resting
	}
	return works
}

// stateWidthOf returns the width of a column that has room for the label of each row.
func stateWidthOf(rows []*branch) int {
	width := 16
	for _, l := range rows {
		if l.Err == nil {
			width = max(width, paint.Width(l.label().Text)+1)
		}
	}
	return width
}

func columns(width, stateWidth int, state widget.Span, role themes.Role, loop, node, age, cost, mark, id string) widget.Row {
	const figures, ids = 16, 27
	name := min(max((width-stateWidth-figures-ids)/2, 12), 28)
	cell := func(text string) string { return widget.Pad(paint.Truncate(text, name-1), name) }
	// Ids differ at their ends, so a long one loses its start.
	if letters, room := []rune(id), max(width-stateWidth-2*name-figures-2, 2); len(letters) > room {
		id = "…" + string(letters[len(letters)-room+1:])
	}
	return widget.Styled(state.Role, widget.Pad(state.Text, stateWidth)).Add(role, cell(loop)+cell(node)).
		Add(themes.Dim, fmt.Sprintf("%6s %8s %s%s", age, cost, mark, id))
}

// label says in one word where the run stands, and has the mark of a wait if one of its children waits.
func (b *branch) label() widget.Span {
	label := display.Label(b.Snapshot)
	if rankOf(b.Listing) != b.rank() {
		return widget.Span{Role: themes.Waiting, Text: "◆ " + b.Snapshot.Condition().Label}
	}
	return label
}
