package editor

import "slices"

// change swaps whole lines, which makes it exactly reversible.
type change struct {
	at            int
	before, after []line
}

// step is what one undo takes back.
type step struct {
	id                    int
	changes               []change
	anchor, cursor, after Point
}

// edit runs do, which returns the new cursor, as one step or as more of the last one.
func (b *Buffer) edit(join bool, do func() Point) {
	if !join {
		b.done = append(b.done, step{id: b.version + 1, anchor: b.anchor, cursor: b.cursor})
	}
	b.Move(do(), false)
	last := len(b.done) - 1
	b.done[last].after = b.cursor
	if len(b.done[last].changes) == 0 {
		b.done = b.done[:last]
	}
}

func (b *Buffer) record(c change) {
	if slices.Equal(c.before, c.after) {
		return
	}
	b.swap(c.at, c.before, c.after)
	b.undone = nil
	s := &b.done[len(b.done)-1]
	if n := len(s.changes) - 1; n >= 0 && s.changes[n].at == c.at && len(s.changes[n].after) == len(c.before) {
		s.changes[n].after = c.after
		return
	}
	s.changes = append(s.changes, c)
}

func (b *Buffer) swap(at int, before, after []line) {
	if len(before) == len(after) {
		copy(b.lines[at:], after)
	} else {
		b.lines = slices.Replace(b.lines, at, at+len(before), after...)
	}
	b.syntax.forget(at)
	b.version++
}

// Undo takes back the last step, if there is one.
func (b *Buffer) Undo() {
	if n := len(b.done) - 1; n >= 0 {
		s := b.done[n]
		b.done, b.undone = b.done[:n], append(b.undone, s)
		for _, c := range slices.Backward(s.changes) {
			b.swap(c.at, c.after, c.before)
		}
		b.Select(s.anchor, s.cursor)
	}
}

// Redo repeats the last undone step, if there is one.
func (b *Buffer) Redo() {
	if n := len(b.undone) - 1; n >= 0 {
		s := b.undone[n]
		b.undone, b.done = b.undone[:n], append(b.done, s)
		for _, c := range s.changes {
			b.swap(c.at, c.before, c.after)
		}
		b.Move(s.after, false)
	}
}

// Dirty reports whether the history stands elsewhere than at the last open, save or reload.
func (b *Buffer) Dirty() bool { return b.position() != b.saved }

func (b *Buffer) position() int {
	if len(b.done) == 0 {
		return 0
	}
	return b.done[len(b.done)-1].id
}
