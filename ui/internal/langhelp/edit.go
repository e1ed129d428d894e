package langhelp

import (
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/code"
)

// applyEdits makes edits, which must be sorted, as one undo step. It then moves the cursor to the given position or,
// if that is zero, keeps it on the same text.
func applyEdits(pane *code.Pane, edits []loop.Edit, cursor loop.Pos) (err error) {
	buffer := pane.Buffer()
	to := cursorAfterEdits(buffer, edits)
	pane.Do(func() {
		err = buffer.Apply(edits)
		if err != nil {
			return
		}
		if cursor.Line > 0 {
			to = buffer.Point(cursor)
		}
		buffer.Move(to, false)
	})
	return err
}

// cursorAfterEdits returns the position that the text under the cursor will have after edits.
func cursorAfterEdits(buffer *editor.Buffer, edits []loop.Edit) editor.Point {
	at := buffer.Cursor()
	for i := len(edits) - 1; i >= 0; i-- {
		from, to, text := buffer.Point(edits[i].Span.Start), buffer.Point(edits[i].Span.End), edits[i].Text
		if at.Compare(from) <= 0 {
			continue
		}
		end := editor.Point{Line: from.Line + strings.Count(text, "\n"), Byte: from.Byte + len(text)}
		if last := strings.LastIndexByte(text, '\n'); last >= 0 {
			end.Byte = len(text) - last - 1
		}
		switch {
		case at.Compare(to) <= 0:
			at = end
		case at.Line == to.Line:
			at = editor.Point{Line: end.Line, Byte: end.Byte + at.Byte - to.Byte}
		default:
			at.Line += end.Line - to.Line
		}
	}
	return at
}
