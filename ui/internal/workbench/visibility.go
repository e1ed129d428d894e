package workbench

import (
	"time"

	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// In a window smaller than this, nothing is drawn but a request to enlarge it.
const minWidth, minHeight = 30, 10

// visibility remembers what the last frame showed, so that no input acts on something that the user could not see.
type visibility struct {
	tooSmall   bool
	dialog     *dialog.Box
	appearedAt time.Time // when a dialog last came up by itself
	afterInput bool      // the next frame answers the user's input, so they expect its dialog and may type ahead
}

// record notes a frame that is about to be drawn in window, with top as its dialog.
func (v *visibility) record(window widget.Rect, top *dialog.Box) {
	v.tooSmall = window.W < minWidth || window.H < minHeight
	if v.tooSmall {
		top = nil
	}
	if top != nil && top != v.dialog && !v.afterInput {
		v.appearedAt = time.Now()
	}
	v.dialog, v.afterInput = top, false
}

// admit reports whether input that was made at that time may act while top is the open dialog.
func (v *visibility) admit(made time.Time, top *dialog.Box) bool {
	if v.tooSmall || top != nil && (top != v.dialog || made.Before(v.appearedAt)) {
		return false
	}
	v.afterInput = true
	return true
}
