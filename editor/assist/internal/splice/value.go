package splice

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
)

// Value is something to write.
type Value struct {
	Key      string // if it is an entry of a map
	Kind     outline.Kind
	Text     string
	Verbatim bool    // Text is YAML or JSON already, as a number is
	Parts    []Value // of a list or a map
	// Like is a list or a map of the file whose layout this one copies. With none, it is written on one line.
	Like *outline.Value
}

// Text returns a value that means exactly that text.
func Text(text string) Value { return Value{Kind: outline.Scalar, Text: text} }

// Verbatim returns a value that is written as it is given.
func Verbatim(source string) Value { return Value{Kind: outline.Scalar, Text: source, Verbatim: true} }

// Map returns a map of entries, which have keys.
func Map(entries ...Value) Value { return Value{Kind: outline.Map, Parts: entries} }

// List returns a list of items.
func List(items ...Value) Value { return Value{Kind: outline.List, Parts: items} }

// Named returns the value as an entry of a map.
func (v Value) Named(key string) Value {
	v.Key = key
	return v
}

// LaidOutLike returns the value with the layout of another.
func (v Value) LaidOutLike(model *outline.Value) Value {
	v.Like = model
	return v
}

// site is where a value is written.
type site struct {
	indent string // of its key or dash
	flow   bool   // inside brackets or braces
}

// isSpread reports whether each member of a list or a map has a line of its own.
func (f *File) isSpread(v *outline.Value) bool {
	return v != nil && len(v.Members) > 0 && (!v.Flow || v.Members[0].Start <= len(f.Text) && f.startsLine(v.Members[0].Start))
}

// entry formats a value with its key, if it has one.
func (f *File) entry(v Value, at site) string {
	text := f.format(v, at)
	if v.Key == "" {
		return text
	}
	if !strings.HasPrefix(text, "\n") {
		text = f.space() + text
	}
	return f.scalar(v.Key, at.flow, 0) + ":" + text
}

// format returns a value's text. One that stands on lines of its own begins with a line feed.
func (f *File) format(v Value, at site) string {
	inner := site{at.indent + f.indentUnit(), at.flow}
	switch {
	case v.Verbatim:
		return f.verbatim(v.Text, at)
	case v.Kind == outline.Scalar && !at.flow && strings.Contains(v.Text, "\n") && fitsBlock(v.Text):
		header, body := blockScalar(v.Text, at.indent, inner.indent)
		return header + body
	case v.Kind == outline.Scalar:
		return f.scalar(v.Text, at.flow, 0)
	}
	spread := len(v.Parts) > 0 && f.isSpread(v.Like)
	inner.flow = at.flow || !spread || v.Like.Flow
	var parts []string
	for _, part := range v.Parts {
		if v.Kind == outline.List && !inner.flow {
			parts = append(parts, f.blockItem(part, inner.indent))
		} else {
			parts = append(parts, f.entry(part, inner))
		}
	}
	opener, closer, pad := "[", "]", ""
	if v.Kind == outline.Map {
		opener, closer, pad = "{", "}", f.padding()
	}
	newLine := "\n" + inner.indent
	switch {
	case parts == nil:
		return opener + closer
	case !inner.flow:
		return newLine + strings.Join(parts, newLine)
	case spread:
		return opener + newLine + strings.Join(parts, ","+newLine) + "\n" + at.indent + closer
	}
	return opener + pad + strings.Join(parts, ","+f.space()) + pad + closer
}

// blockItem formats an item with its dash. A map that is not in braces begins on the line of the dash.
func (f *File) blockItem(item Value, indent string) string {
	if item.Kind != outline.Map || item.Like == nil || item.Like.Flow {
		return "- " + f.format(item, site{indent: indent})
	}
	var entries []string
	for _, part := range item.Parts {
		entries = append(entries, f.entry(part, site{indent: indent + "  "}))
	}
	return "- " + strings.Join(entries, "\n"+indent+"  ")
}

// verbatim indents a source text for its site.
func (f *File) verbatim(source string, at site) string {
	if v := outline.Read(source); !v.Flow && len(v.Members) > 0 && !v.IsProse() {
		if at.flow {
			f.Fail("this node is written in braces, so a list or a map in it needs brackets or braces too")
		}
		source, at.indent = "\n"+source, at.indent+f.indentUnit()
	}
	lines := strings.Split(source, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = at.indent + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// Source returns the text of the list or map at a path, without the indentation of its place. Verbatim takes it back.
func (f *File) Source(path Path) string {
	v := f.Get(path)
	start, end, indent := v.Start, v.End, f.indent(v.Start)
	if !v.Flow {
		start, end = f.commentsAbove(start), f.lineEnd(end)
	}
	return strings.TrimPrefix(strings.ReplaceAll(f.Text[start:end], "\n"+indent, "\n"), indent)
}

// find returns the first value that satisfies match, in the order of the text and without following aliases.
func find(v *outline.Value, match func(*outline.Value) bool) *outline.Value {
	if v == nil || match(v) {
		return v
	}
	for _, m := range v.Members {
		if m.Value != nil && m.Value.Start >= m.Start {
			if found := find(m.Value, match); found != nil {
				return found
			}
		}
	}
	return nil
}

// indentUnit returns the white space by which the file indents a map inside another.
func (f *File) indentUnit() string {
	unit := "  "
	find(f.Root, func(v *outline.Value) bool {
		return slices.ContainsFunc(v.Members, func(m outline.Member) bool {
			if m.Key == nil || m.Value == nil || m.Value.Kind != outline.Map || m.Value.Start < m.Start || !f.isSpread(m.Value) {
				return false
			}
			deeper, ok := strings.CutPrefix(f.indent(m.Value.Members[0].Start), f.margin(m.Start))
			if ok && deeper != "" {
				unit = deeper
			}
			return ok && deeper != ""
		})
	})
	return unit
}

// padding returns the space that the file leaves inside braces on one line, if it does.
func (f *File) padding() string {
	v := find(f.Root, func(v *outline.Value) bool { return v.Flow && len(v.Pairs) > 0 && !f.isSpread(v) })
	if v != nil && f.Text[v.Start+1] != ' ' {
		return ""
	}
	return " "
}

// space returns what follows a colon or a comma, which is nothing in compact JSON.
func (f *File) space() string {
	if f.json && len(f.Root.Members) > 0 && f.Text[f.Root.Members[0].ValueStart-1] == ':' {
		return ""
	}
	return " "
}
