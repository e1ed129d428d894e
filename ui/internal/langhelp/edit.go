package langhelp

import (
	"strings"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/code"
)

// edit makes edits, which are in order, as one undo step.
// The cursor goes to the place given or, if that is zero, stays with its text.
func edit(pane *code.Pane, edits []loop.Edit, cursor loop.Pos) (err error) {
	buffer := pane.Buffer()
	to := follow(buffer, edits)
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

// follow says where the cursor's text will be after edits.
func follow(buffer *editor.Buffer, edits []loop.Edit) editor.Point {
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
