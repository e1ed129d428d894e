package assist

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// caret is a private-use rune that marks a cursor position in a text: where completion was requested, or where a
// value is still to be typed.
const caret = "\U0010FFFD"

// Change is a completion or a fix, to be applied as one undo step.
type Change struct {
	Title  string
	Detail string
	Edits  []loop.Edit
	Cursor loop.Pos // where the cursor goes afterwards; zero leaves it in place
	Line   int      // the line of the problem that a fix is for; zero for any other change
	// Files are created, with their folders, before the edits are made. If one of them exists, nothing is changed.
	// A change without edits is meant to be followed by showing its first file.
	Files []NewFile
}

// NewFile is a file that a change creates.
type NewFile struct {
	Path string // absolute
	Text string
}

// replace makes the change that puts text in a range. The cursor goes to its first caret.
func (s source) replace(title string, start, end int, text string) Change {
	c := Change{Title: title, Edits: []loop.Edit{{Span: s.span(start, end), Text: strings.ReplaceAll(text, caret, "")}}}
	if before, _, found := strings.Cut(text, caret); found {
		c.Cursor = s.pos(start)
		if i := strings.LastIndexByte(before, '\n'); i >= 0 {
			c.Cursor, before = loop.Pos{Line: c.Cursor.Line + strings.Count(before, "\n"), Col: 1}, before[i+1:]
		}
		c.Cursor.Col += utf8.RuneCountInString(before)
	}
	return c
}

// draft is an entry that is yet to be written: a key with text, or with entries.
type draft struct {
	key     string
	text    string
	entries []draft
}

func (d *Document) quote(text string) string {
	if d.json {
		return `"` + text + `"`
	}
	return text
}

// draft returns the smallest valid entry for a field, with a caret for each value. kind is the object's type, if
// it has a type field.
func (d *Document) draft(key string, f *loop.Field, kind string) draft {
	out := draft{key: key}
	switch f.Form {
	case loop.FormObject:
		for _, sub := range d.usualFields(f, kind) {
			entry := d.draft(sub.Name, sub, "")
			if sub.Name == "type" && kind != "" {
				entry.text = kind
			}
			out.entries = append(out.entries, entry)
		}
	case loop.FormMap:
	case loop.FormList:
		out.text = "[" + d.quote(caret) + "]"
		if f.Elem.Form == loop.FormObject {
			out.text = "[" + d.value(d.draft("", f.Elem, ""), "", true) + "]"
		}
	case loop.FormLiteral:
		out.text = caret
	case loop.FormExpression: // Without quotes, YAML would give a meaning to a leading ! or to a comma.
		out.text = `"` + caret + `"`
	default:
		out.text = d.quote(caret)
	}
	return out
}

// usualFields lists an object's required fields and, for a node type, the fields that such a node almost always
// has.
func (d *Document) usualFields(f *loop.Field, kind string) (fields []*loop.Field) {
	first := true
	for _, sub := range fieldsOf(f, kind) {
		own := len(sub.Kinds) == 1
		shared, inherits := strings.CutPrefix(sub.Default, "defaults.")
		if sub.Required || own && first && sub.Words == nil || sub.Name == "next" ||
			inherits && sub.Refers != "" && d.root.Get("defaults").Get(shared) == nil {
			fields = append(fields, sub)
		}
		first = first && !own
	}
	return fields
}

// entry formats a draft as a key and its value, at the given indentation.
func (d *Document) entry(e draft, indent string, flow bool) string {
	value := d.value(e, indent, flow)
	if !strings.HasPrefix(value, "\n") {
		value = " " + value
	}
	return d.quote(e.key) + ":" + value
}

func (d *Document) value(e draft, indent string, flow bool) string {
	var parts []string
	inner := indent + "  "
	for _, sub := range e.entries {
		parts = append(parts, d.entry(sub, inner, flow))
	}
	switch {
	case e.text != "":
		return e.text
	case parts == nil && (flow || d.json):
		return "{" + caret + "}"
	case parts == nil:
		return "\n" + inner + caret
	case flow || d.json:
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return "\n" + inner + strings.Join(parts, "\n"+inner)
}

// addEntry returns the change that appends an entry to the map at path below v, which is the value of key. It
// creates any missing maps along the path.
func (d *Document) addEntry(title string, key, v *outline.Value, path []string, e draft) Change {
	for ; len(path) > 0 && v.Get(path[0]) != nil; path = path[1:] {
		p := v.Pairs[slices.IndexFunc(v.Pairs, func(p outline.Pair) bool { return p.Key.Text == path[0] })]
		key, v = p.Key, p.Value
	}
	for _, name := range slices.Backward(path) {
		e = draft{key: name, entries: []draft{e}}
	}
	_, rest := d.splitLine(v.End)
	switch {
	case v.Flow:
		at, text := d.appendIn(v, func(indent string) string { return d.entry(e, indent, true) })
		return d.replace(title, at, at, text)
	case v.Kind == outline.Map:
		indent := strings.Repeat(" ", d.pos(v.Start).Col-1)
		if i := slices.IndexFunc(v.Pairs, func(p outline.Pair) bool { return p.Key.Text == "nodes" }); v == d.root && i > 0 {
			at := d.lines[d.pos(v.Pairs[i].Key.Start).Line-1]
			return d.replace(title, at, at, indent+d.entry(e, indent, false)+"\n")
		}
		return d.replace(title, v.End+len(rest), v.End+len(rest), "\n"+indent+d.entry(e, indent, false))
	case d.json || key == nil || strings.ContainsAny(rest, ",}") && !strings.Contains(rest, "#"):
		return d.replace(title, v.Start, v.End, " "+d.value(draft{entries: []draft{e}}, "", true))
	}
	return d.replace(title, v.End+len(rest), v.End+len(rest), d.value(draft{entries: []draft{e}}, d.indentAt(key.Start), false))
}

// appendIn returns the offset and the text for one more entry in a bracketed list or map.
func (d *Document) appendIn(v *outline.Value, entry func(indent string) string) (int, string) {
	inside := strings.TrimRight(d.text[v.Start:max(v.End-1, v.Start+1)], " \t\n")
	at, comma := v.Start+len(inside), ","
	if strings.ContainsAny(inside[len(inside)-1:], ",{[") {
		comma = ""
	}
	if first := strings.TrimLeft(inside[1:], " \t"); strings.HasPrefix(first, "\n") {
		indent := d.indentAt(at - len(strings.TrimLeft(first, " \t\n")))
		return at, comma + "\n" + indent + entry(indent)
	}
	if len(inside) == 1 {
		return at, entry("")
	}
	return at, comma + " " + entry("")
}

// unusedName returns base, with a number if a node has that name.
func (d *Document) unusedName(base string) string {
	name, taken := base, d.declared(node)
	for n := 2; slices.Contains(taken, name); n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	return name
}

// NextBlank finds the next value that is still to be typed, if the cursor is at the end of a value near it.
func (d *Document) NextBlank(pos loop.Pos) (loop.Pos, bool) {
	const near = 8 // lines
	at := d.offset(pos)
	if p := d.placeAt(at); p == nil || p.isKey || p.value.End != at || strings.Contains(p.value.Text, "\n") {
		return pos, false
	}
	for _, p := range d.places {
		if v := p.value; v.Start > at && !p.isKey && v.Text == "" && v.Kind <= outline.Scalar && (p.field.Form < loop.FormObject || p.isExpression()) {
			blank := d.pos(v.Start)
			if !v.Quoted {
				blank.Col++
			}
			return blank, blank.Line <= pos.Line+near
		}
	}
	return pos, false
}
