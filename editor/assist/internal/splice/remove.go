package splice

import (
	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
)

// Remove removes the entry or item at a path, with the comment at the end of its line.
func (f *File) Remove(path Path) { f.remove(path, indexOf(f.Get(path.Parent()), path.last()), false) }

// RemoveMember is like Remove, for a key that is written twice. The index is among the members of its map.
func (f *File) RemoveMember(path Path, index int) { f.remove(path, index, false) }

// RemoveWithComments is like Remove, but also removes the comments directly above the entry and those indented below it.
func (f *File) RemoveWithComments(path Path) {
	f.remove(path, indexOf(f.Get(path.Parent()), path.last()), true)
}

func (f *File) remove(path Path, i int, comments bool) {
	in, changes := f.Get(path.Parent()), path
	if i >= 0 && in.Kind == outline.List {
		changes = path.Parent()
	}
	switch {
	case f.Err != nil || i < 0 || in == nil || i >= len(in.Members):
	case in.Flow:
		f.step(f.removeFromFlow(in, i, comments), changes)
	case f.startsLine(in.Members[i].Start):
		lines := f.removeLines(in, i, comments)
		if !f.try([]Edit{lines}, changes) {
			f.step(append(f.outdentComments(lines.End, f.margin(in.Members[i].Start)), lines), changes)
		}
	default:
		f.Err = errUnsafe
	}
	if now := f.Get(path.Parent()); f.Err == nil && indexOf(now, path.last()) < 0 && now.Get(path.last()) != nil {
		f.Fail("%s comes from a merge key (<<), and its anchor may serve other nodes: make the change in the text", path.last())
	}
}

// removeLines returns the edit that removes a member which has its lines to itself.
func (f *File) removeLines(in *outline.Value, i int, comments bool) Edit {
	m := in.Members[i]
	start, end := f.lineStart(m.Start), f.lineEnd(m.End)
	if comments {
		start, end = f.commentsAbove(m.Start), f.commentsBelow(m.Start, m.End)
		// Of the blank lines on both sides, one is left.
		blankBelow := end+1 < len(f.Text) && isBlank(f.line(end+1))
		if i > 0 && f.blankAbove(start) && (blankBelow || i == len(in.Members)-1) {
			start = f.lineStart(start - 1)
		} else if i == 0 && blankBelow && len(in.Members) > 1 {
			end = f.lineEnd(end + 1)
		}
	}
	endsBlockScalar := func(v *outline.Value) bool { return v.Header != "" && v.End == start-1 }
	if end == len(f.Text) && start > 0 && find(f.Root, endsBlockScalar) == nil {
		return Edit{Start: start - 1, End: end} // The file had no final line feed, and gets none.
	}
	return Edit{Start: start, End: min(end+1, len(f.Text))}
}

// outdentComments returns the edits that move the comment lines from an offset on out to a margin. Once the key above
// them is gone, a block scalar could otherwise take them for its own text.
func (f *File) outdentComments(at int, margin string) (edits []Edit) {
	for ; at < len(f.Text) && (isComment(f.line(at)) || isBlank(f.line(at))); at = f.lineEnd(at) + 1 {
		if depth := len(f.indent(at)); depth > len(margin) {
			edits = append(edits, Edit{Start: at + len(margin), End: at + depth})
		}
	}
	return edits
}

func (f *File) removeFromFlow(in *outline.Value, i int, comments bool) []Edit {
	m := in.Members[i]
	end, hasComma := f.pastComma(m)
	if len(in.Members) == 1 && end < in.End && isBlank(f.Text[in.Start+1:m.Start]+f.Text[end:in.End-1]) {
		return []Edit{{Start: in.Start + 1, End: in.End - 1}}
	}
	var edits []Edit
	if !hasComma {
		comma := f.commaAfter(end)
		if comma < 0 && i > 0 {
			comma = f.commaAfter(in.Members[i-1].End)
		}
		if comma >= 0 {
			edits = append(edits, Edit{Start: comma, End: comma + 1})
		}
	}
	switch {
	case f.startsLine(m.Start) && f.endsLine(end):
		return append(edits, f.removeLines(in, i, comments))
	case f.startsLine(m.Start) || i == 0 && !f.endsLine(end):
		return append(edits, Edit{Start: m.Start, End: f.skipSpaces(end)})
	}
	return append(edits, Edit{Start: f.skipSpacesBack(m.Start), End: end})
}

// RemoveRun removes neighbouring entries of the map at a path, with their comments and all that stands between them.
func (f *File) RemoveRun(in Path, keys []string) {
	start, _ := f.Lines(in.To(keys[0]))
	_, end := f.Lines(in.To(keys[len(keys)-1]))
	if f.Err != nil {
		return
	}
	var paths []Path
	for _, key := range keys {
		paths = append(paths, in.To(key))
	}
	if f.blankAbove(start) && end+1 < len(f.Text) && isBlank(f.line(end+1)) {
		end = f.lineEnd(end + 1) // Of the blank lines on both sides, one is left.
	}
	f.step([]Edit{{Start: start, End: min(end+1, len(f.Text))}}, paths...)
}
