package editor

import "slices"

// change replaces whole lines, which makes it exactly reversible.
type change struct {
	firstLine     int
	before, after []line
}

// undoStep is the group of changes that one undo reverts.
type undoStep struct {
	id                          int
	changes                     []change
	anchor, cursor, cursorAfter Point
}

// edit calls do, which changes the text and returns the new cursor. The changes form a new undo step, or are added to
// the last one if join is true.
func (b *Buffer) edit(join bool, do func() Point) {
	if !join {
		b.undoStack = append(b.undoStack, undoStep{id: b.version + 1, anchor: b.anchor, cursor: b.cursor})
	}
	b.Move(do(), false)
	last := len(b.undoStack) - 1
	b.undoStack[last].cursorAfter = b.cursor
	if len(b.undoStack[last].changes) == 0 {
		b.undoStack = b.undoStack[:last]
	}
}

func (b *Buffer) record(c change) {
	if slices.Equal(c.before, c.after) {
		return
	}
	b.replaceLines(c.firstLine, c.before, c.after)
	b.redoStack = nil
	s := &b.undoStack[len(b.undoStack)-1]
	if n := len(s.changes) - 1; n >= 0 && s.changes[n].firstLine == c.firstLine && len(s.changes[n].after) == len(c.before) {
		s.changes[n].after = c.after
		return
	}
	s.changes = append(s.changes, c)
}

func (b *Buffer) replaceLines(at int, before, after []line) {
	if len(before) == len(after) {
		copy(b.lines[at:], after)
	} else {
		b.lines = slices.Replace(b.lines, at, at+len(before), after...)
	}
	b.syntax.invalidateFrom(at)
	b.version++
}

// Undo reverts the last step, if there is one.
func (b *Buffer) Undo() {
	if n := len(b.undoStack) - 1; n >= 0 {
		s := b.undoStack[n]
		b.undoStack, b.redoStack = b.undoStack[:n], append(b.redoStack, s)
		for _, c := range slices.Backward(s.changes) {
			b.replaceLines(c.firstLine, c.after, c.before)
		}
		b.Select(s.anchor, s.cursor)
	}
}

// Redo repeats the last undone step, if there is one.
func (b *Buffer) Redo() {
	if n := len(b.redoStack) - 1; n >= 0 {
		s := b.redoStack[n]
		b.redoStack, b.undoStack = b.redoStack[:n], append(b.undoStack, s)
		for _, c := range s.changes {
			b.replaceLines(c.firstLine, c.before, c.after)
		}
		b.Move(s.cursorAfter, false)
	}
}

// Dirty reports whether the buffer has edits since it was last opened, saved or reloaded. Undoing them makes it clean
// again.
func (b *Buffer) Dirty() bool { return b.currentStep() != b.savedStep }

func (b *Buffer) currentStep() int {
	if len(b.undoStack) == 0 {
		return 0
	}
	return b.undoStack[len(b.undoStack)-1].id
}
