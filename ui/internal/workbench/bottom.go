package workbench

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// bottomState says whether the bottom pane of the writing layout is open, or is only its row of tabs.
type bottomState struct {
	open bool
	// held is set while the user works in the upper panes. Problems come and go with nearly every key, and a pane that
	// followed them would move the text and the graph, so it stays as it is until a command such as Save.
	held bool
	// dismissed is set when the user has closed the pane on its content. It lasts until that content is gone.
	dismissed bool
}

func (b *bottomState) focusMoved(from, to Pane) {
	if from == Bottom || to == Bottom {
		b.held = false
	}
}

// holdBottom keeps the bottom pane as it is, if the user is at work above it.
func (l *layout) holdBottom() { l.bottom.held = l.focused.Pane != Bottom }

// settleBottom opens the bottom pane if it has the focus or something to show, and closes it otherwise.
func (l *layout) settleBottom() {
	b := &l.bottom
	if l.focused.Pane == Bottom {
		b.open, b.dismissed = true, false
		return
	}
	if b.held {
		return
	}
	if !l.front[Bottom].hasContent() {
		l.front[Bottom] = l.firstBottomTab()
	}
	hasContent := l.front[Bottom].hasContent()
	b.dismissed = b.dismissed && hasContent
	b.open = hasContent && !b.dismissed
}

// toggleBottom goes to the bottom pane if it is closed, and closes it otherwise.
func (l *layout) toggleBottom() {
	if !l.bottom.open {
		l.focus(l.front[Bottom])
		return
	}
	if l.focused.Pane == Bottom {
		l.focus(l.mainTab(Writing))
	}
	l.front[Bottom], l.bottom = l.firstBottomTab(), bottomState{dismissed: true}
}

func (l *layout) whyNoBottom() string {
	if l.current == Watching {
		return "only the writing layout has one"
	}
	return l.whyNoBorders()
}

func (l *layout) drawClosedBottom(pen widget.Pen, spots *widget.ClickAreas) {
	row := l.frames[Bottom]
	pen.Row(row.X, row.Y, row.W, widget.Styled(themes.Border, strings.Repeat("─", row.W)))
	l.drawTabs(pen, Bottom, spots)
}
