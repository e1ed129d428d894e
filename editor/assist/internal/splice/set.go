package splice

import (
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
)

// Placement chooses the member of a map after which a new key goes, given the map's path and its keys as they are
// written. It returns -1 to put the key first.
type Placement func(in Path, keys []string, key string) int

// Set writes a value at a path, and creates the maps that lead there. A key that comes from a merge is written again
// in the map itself, which leaves the other users of the anchor as they are.
func (f *File) Set(path Path, v Value, place Placement) {
	if f.Err != nil {
		return
	}
	in := f.Get(path.Parent())
	switch i := indexOf(in, path.last()); {
	case i >= 0:
		f.writeChecked(path, v, func(v Value, quoted bool) []Edit { return f.replace(in, i, v, quoted) })
	case in.IsNull() && len(path) > 1:
		f.Set(path.Parent(), Map(v.Named(path.last())).LaidOutLike(f.ModelFor(path.Parent())), place)
	case in.Kind != outline.Map || in.IsProse():
		f.Fail("%s is not a map of names to values: correct it in the text first", append(Path{"the loop"}, path.Parent()...).last())
	default:
		after := place(path.Parent(), writtenKeys(in), path.last())
		f.writeChecked(path, v.Named(path.last()), func(v Value, quoted bool) []Edit {
			if quoted {
				v = Verbatim(doubleQuoted(v.Text)).Named(v.Key)
			}
			return f.insert(in, after, v, len(path) <= 2)
		})
	}
}

func writtenKeys(in *outline.Value) (keys []string) {
	for _, m := range in.Members {
		keys = append(keys, m.Key.Text)
	}
	return keys
}

// AddToEach adds an entry to each of several maps, in one step. A map that is shared through an anchor gets it once.
func (f *File) AddToEach(maps []Path, entries []Value, place Placement) {
	var edits []Edit
	var added []Path
	done := map[*outline.Value]bool{}
	for i, path := range maps {
		in, entry := f.Get(path), entries[i]
		if in == nil || in.Kind != outline.Map {
			f.Err = errUnsafe
			return
		}
		if !done[in] {
			edits = append(edits, f.insert(in, place(path, writtenKeys(in), entry.Key), entry, false)...)
		}
		done[in], added = true, append(added, path.To(entry.Key))
	}
	f.step(edits, added...)
	for i, path := range added {
		if f.String(path) != entries[i].Text {
			f.Fail("%s shares its text with a node that needs another value: make the change in the text", path.Parent())
		}
	}
}

// writeChecked makes the edits that write a value, and reads a text back. If the lines that follow have become part of
// a block scalar, it writes the text in quotes instead.
func (f *File) writeChecked(path Path, v Value, edits func(v Value, quoted bool) []Edit) {
	before := f.copy()
	f.step(edits(v, false), path)
	if v.Kind != outline.Scalar || v.Verbatim || f.Err == nil && f.String(path) == v.Text {
		return
	}
	*f = before
	f.step(edits(v, true), path)
	if f.Err == nil && f.String(path) != v.Text {
		f.Err = errUnsafe
	}
}

// ModelFor returns the list or map whose layout a new one at a path should copy: the same field of the nearest
// neighbour that has it, or for a top-level section the file itself.
func (f *File) ModelFor(path Path) *outline.Value {
	if len(path) == 1 {
		return f.Root
	}
	neighbours := f.Get(path.Parent().Parent())
	own, distance := indexOf(neighbours, path.Parent().last()), len(f.Text)
	var model *outline.Value
	for i, p := range neighbours.Entries() {
		if v := p.Value.Get(path.last()); v != nil && len(v.Members) > 0 && max(i-own, own-i) < distance {
			model, distance = v, max(i-own, own-i)
		}
	}
	return model
}

// SetAll gives scalars that exist the same name, in one step. Paths that share a value through an anchor change together.
func (f *File) SetAll(paths []Path, name string) {
	var edits []Edit
	done := map[int]bool{}
	for _, path := range paths {
		in, i := f.writtenIn(f.Get(path.Parent()), path.last())
		if i >= 0 && !done[in.Members[i].Start] {
			done[in.Members[i].Start] = true
			edits = append(edits, f.replace(in, i, Text(name), false)...)
		}
	}
	f.step(edits, paths...)
}

// writtenIn returns the map in which a key of in is written, which may be one that it merges, and its index there.
func (f *File) writtenIn(in *outline.Value, key string) (*outline.Value, int) {
	if i := indexOf(in, key); i >= 0 {
		return in, i
	}
	if merge := indexOf(in, "<<"); merge >= 0 {
		for _, base := range in.Members[merge].Value.Elements() {
			if base.Get(key) != nil {
				return f.writtenIn(base, key)
			}
		}
	}
	return nil, -1
}

// Append adds an item to the list at a path. A single value in the place of a list becomes the list's first item.
func (f *File) Append(path Path, item Value, place Placement) {
	switch list := f.Get(path); {
	case f.Err != nil:
	case list.IsNull():
		model := f.ModelFor(path)
		if model != nil && model.Kind != outline.List {
			model = nil
		}
		f.Set(path, List(item).LaidOutLike(model), place)
	case list.Kind == outline.List:
		f.InsertAfter(path.To(strconv.Itoa(len(list.Items)-1)), item)
	case list.Kind == outline.Scalar || list.Flow:
		start, end := list.Start, list.End
		if list.Quoted {
			start, end = start-1, min(end+1, len(f.Text))
		}
		f.Set(path, List(Verbatim(f.Text[start:end]), item), place)
	default:
		first := "- " + strings.ReplaceAll(f.Source(path), "\n", "\n  ")
		f.Set(path, Verbatim(first+"\n"+f.blockItem(item.LaidOutLike(list), "")), place)
	}
}

// InsertAfter adds an item to a list, after the item at a path.
func (f *File) InsertAfter(path Path, item Value) {
	list := f.Get(path.Parent())
	after := indexOf(list, path.last())
	if after >= 0 {
		item.Like = list.Items[after]
	}
	f.step(f.insert(list, after, item, false), path.Parent())
}

// replace returns the edits that give a member another value. Its anchor, its quotes and the comment on its line stay.
func (f *File) replace(in *outline.Value, i int, v Value, quoted bool) []Edit {
	m, at := in.Members[i], site{f.margin(in.Members[i].Start), in.Flow}
	if in.Flow {
		at.indent = f.indent(m.Start)
	}
	old := f.Text[m.ValueStart:m.End]
	wasBlock := m.Value != nil && m.Value.Header != "" && m.Value.Start > m.Start
	text := f.replacement(m, v, at, wasBlock, quoted)
	head, body, _ := strings.Cut(text, "\n")
	start, end := m.ValueStart, m.End
	switch {
	case m.Value == nil:
		head = strings.TrimRight(": "+head, " ")
	case old == "":
		head = strings.TrimRight(" "+head, " ")
		if isBlank(f.Text[end:f.lineEnd(end)]) {
			end = f.lineEnd(end)
		}
	case wasBlock:
		head += m.Value.Header[len(strings.Fields(m.Value.Header)[0]):]
	case m.Key != nil && !in.Flow && f.startsLine(start) && f.replacesLines(m, body != ""):
		return f.replaceLines(m, head, body)
	case head == "":
		start = f.skipSpacesBack(start)
	}
	if body == "" {
		return []Edit{{start, end, head}}
	}
	if in.Flow || strings.HasPrefix(head, "{") || strings.HasPrefix(head, "[") {
		return []Edit{{start, end, head + "\n" + body}}
	}
	return []Edit{{start, end, head}, f.linesAt(f.lineEnd(end), body, v)}
}

// replacement formats a value in the style of the one that it replaces.
func (f *File) replacement(m outline.Member, v Value, at site, wasBlock, quoted bool) string {
	switch isText := v.Kind == outline.Scalar && !v.Verbatim; {
	case quoted, isText && strings.Contains(v.Text, "\n") && !wasBlock && f.startsLine(m.ValueStart) && !f.replacesLines(m, true):
		return doubleQuoted(v.Text)
	case isText && wasBlock && fitsBlock(v.Text):
		inner := at.indent + f.indentUnit()
		if rest := strings.TrimLeft(m.Value.Text, " \n"); rest != "" && !strings.ContainsAny(strings.Fields(m.Value.Header)[0], "123456789") {
			inner = f.indent(m.End - len(rest))
		}
		header, body := blockScalar(v.Text, at.indent, inner)
		return header + body
	case isText && m.Value != nil && m.Value.Quoted && m.Value.Start > m.Start && !strings.Contains(v.Text, "\n"):
		return f.scalar(v.Text, at.flow, f.Text[m.ValueStart])
	}
	return f.format(v, at)
}

// replacesLines reports whether a value that begins below its key is replaced with its whole lines. A block list or
// map always is. Another value is if the new one has several lines and no comment would be lost.
func (f *File) replacesLines(m outline.Member, multiline bool) bool {
	if v := m.Value; v != nil && v.Start >= m.Start && !v.Flow && len(v.Members) > 0 && !v.IsProse() {
		return true
	}
	return multiline && f.commentsAbove(m.ValueStart) == f.lineStart(m.ValueStart) && isBlank(f.Text[m.End:f.lineEnd(m.End)])
}

// replaceLines returns the edits that replace a value which stands on lines of its own, below its key.
func (f *File) replaceLines(m outline.Member, head, body string) []Edit {
	colon := m.Key.End + strings.IndexByte(f.Text[m.Key.End:], ':') + 1
	if body != "" {
		body = "\n" + body
	}
	// The comments at the ends of a list or a map are part of its Source, so the new text says what becomes of them.
	return []Edit{{colon, colon, strings.TrimRight(" "+head, " ")}, {f.commentsAbove(m.ValueStart) - 1, f.lineEnd(m.End), body}}
}

// linesAt returns the edit that adds lines after the end of a line.
func (f *File) linesAt(end int, lines string, v Value) Edit {
	if end == len(f.Text) && strings.HasSuffix(v.Text, "\n") {
		lines += "\n" // A block scalar's last line feed must be in the file.
	}
	return Edit{end, end, "\n" + lines}
}
