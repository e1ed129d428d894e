package editor

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// change replaces some lines with others, and is exactly reversible. It leaves out the start of the first line and the
// end of the last line where they stay the same, so that a small edit of a long line takes little memory.
type change struct {
	firstLine      int
	prefix, suffix int // the number of bytes that are left out at the start and at the end
	before, after  []line
}

// undoStep is the group of changes that one undo reverts.
type undoStep struct {
	id            int
	changes       []change
	before, after cursorSet
}

// step calls do, which changes the text and sets the cursors. The changes form a new undo step, or are added to the
// last one if join is true.
func (b *Buffer) step(join bool, do func()) {
	if !join {
		b.undoStack = append(b.undoStack, undoStep{id: b.version + 1, before: b.cursors()})
	}
	do()
	last := len(b.undoStack) - 1
	b.undoStack[last].after = b.cursors()
	if len(b.undoStack[last].changes) == 0 {
		b.undoStack = b.undoStack[:last]
	}
}

// edit is like step for a change that leaves one cursor, at the point that do returns.
func (b *Buffer) edit(do func() Point) { b.step(false, func() { b.Move(do(), false) }) }

// record replaces count lines with after, as part of the current undo step. It modifies after.
func (b *Buffer) record(firstLine, count int, after []line) {
	before := slices.Clone(b.lines[firstLine : firstLine+count])
	if slices.Equal(before, after) {
		return
	}
	b.replaceLines(firstLine, before, after)
	c := change{firstLine: firstLine, before: before, after: after}
	c.prefix = commonPrefix(before[0].text, after[0].text)
	before[0].text, after[0].text = before[0].text[c.prefix:], after[0].text[c.prefix:]
	c.suffix = commonSuffix(before[len(before)-1].text, after[len(after)-1].text)
	for _, lines := range [][]line{before, after} {
		first, last := &lines[0], &lines[len(lines)-1]
		last.text = last.text[:len(last.text)-c.suffix]
		first.text, last.text = strings.Clone(first.text), strings.Clone(last.text) // A substring would keep the whole line alive.
	}
	b.redoStack = nil
	s := &b.undoStack[len(b.undoStack)-1]
	s.changes = append(s.changes, c)
}

// replay makes a recorded change again or, with from and to swapped, reverts it.
func (b *Buffer) replay(c change, from, to []line) {
	old, lines := b.lines[c.firstLine:c.firstLine+len(from)], slices.Clone(to)
	last := old[len(old)-1].text
	addEnds(lines, old[0].text[:c.prefix], last[len(last)-c.suffix:])
	b.replaceLines(c.firstLine, old, lines)
}

// addEnds puts head before the first line and tail after the last.
func addEnds(lines []line, head, tail string) {
	first, last := &lines[0], &lines[len(lines)-1]
	if first == last {
		first.text = head + first.text + tail
		return
	}
	// Adding an empty string makes no copy, and a short part of a long line would keep all of it alive.
	first.text, last.text = strings.Clone(head+first.text), strings.Clone(last.text+tail)
}

func (b *Buffer) replaceLines(at int, before, after []line) {
	if len(before) == len(after) {
		copy(b.lines[at:], after)
	} else {
		b.lines = slices.Replace(b.lines, at, at+len(before), after...)
	}
	b.syntax.invalidateFrom(at)
	b.version++
	b.text, b.lastPos = "", loop.Pos{}
}

// Undo reverts the last step, if there is one.
func (b *Buffer) Undo() {
	if n := len(b.undoStack) - 1; n >= 0 {
		s := b.undoStack[n]
		b.undoStack, b.redoStack = b.undoStack[:n], append(b.redoStack, s)
		for _, c := range slices.Backward(s.changes) {
			b.replay(c, c.after, c.before)
		}
		b.setCursors(s.before.carets, s.before.main)
	}
}

// Redo repeats the last undone step, if there is one.
func (b *Buffer) Redo() {
	if n := len(b.redoStack) - 1; n >= 0 {
		s := b.redoStack[n]
		b.redoStack, b.undoStack = b.redoStack[:n], append(b.undoStack, s)
		for _, c := range s.changes {
			b.replay(c, c.before, c.after)
		}
		b.setCursors(s.after.carets, s.after.main)
	}
}

// Dirty reports whether the buffer has edits since it was last opened, saved or reloaded. Undoing them makes it clean
// again.
func (b *Buffer) Dirty() bool { return b.currentStep() != b.savedStep }

// Steps identifies the steps that Undo and Redo would take next. Each step has a number of its own, and zero means
// that there is none.
func (b *Buffer) Steps() (undo, redo int) {
	if n := len(b.redoStack); n > 0 {
		redo = b.redoStack[n-1].id
	}
	return b.currentStep(), redo
}

func (b *Buffer) currentStep() int {
	if len(b.undoStack) == 0 {
		return 0
	}
	return b.undoStack[len(b.undoStack)-1].id
}
