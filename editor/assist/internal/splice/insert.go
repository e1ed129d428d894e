package splice

import (
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
)

// insert returns the edits that add a member after the one with that index, or first if that is -1. A section is a map
// at or near the top, which gets a line for each member if it has none yet.
func (f *File) insert(in *outline.Value, after int, v Value, section bool) []Edit {
	switch {
	case len(in.Members) == 0:
		return f.insertOnly(in, v, section)
	case in.Flow:
		return f.insertInFlow(in, after, v)
	}
	m := in.Members[max(after, 0)]
	indent := f.margin(m.Start)
	text := f.entry(v, site{indent: indent})
	if in.Kind == outline.List {
		text = f.blockItem(v, indent)
	}
	if after >= 0 {
		return []Edit{f.linesAt(f.commentsBelow(m.Start, m.End), f.gap(in, after, v)+indent+text, v)}
	}
	if in == f.Root || !f.startsLine(m.Start) {
		return []Edit{{m.Start, m.Start, text + "\n" + indent}}
	}
	start := f.commentsAbove(m.Start)
	return []Edit{{start, start, indent + text + "\n"}}
}

// gap returns a blank line to go before a new map, if blank lines part the members on both sides of its neighbour.
func (f *File) gap(in *outline.Value, after int, v Value) string {
	if len(in.Members) < 2 || v.Kind != outline.Map {
		return ""
	}
	for _, m := range in.Members[max(after, 1):min(after+2, len(in.Members))] {
		if !f.blankAbove(f.commentsAbove(m.Start)) {
			return ""
		}
	}
	return "\n"
}

// insertOnly returns the edit that fills empty brackets.
func (f *File) insertOnly(in *outline.Value, v Value, section bool) []Edit {
	start, end, indent := in.Start+1, max(in.End-1, in.Start+1), f.indent(in.Start)
	inner := indent + f.indentUnit()
	if strings.Contains(f.Text[start:end], "\n") {
		at := f.lineEnd(start)
		return []Edit{{at, at, "\n" + inner + f.entry(v, site{inner, true})}}
	}
	if section && (in == f.Root || f.isSpread(f.Root)) {
		return []Edit{{start, end, "\n" + inner + f.entry(v, site{inner, true}) + "\n" + indent}}
	}
	pad := ""
	if in.Kind == outline.Map {
		pad = f.padding()
	}
	return []Edit{{start, end, pad + f.entry(v, site{indent, true}) + pad}}
}

func (f *File) insertInFlow(in *outline.Value, after int, v Value) []Edit {
	m := in.Members[max(after, 0)]
	indent := f.indent(m.Start)
	text := f.entry(v, site{indent, true})
	if after < 0 && f.startsLine(m.Start) {
		return []Edit{{m.Start, m.Start, text + ",\n" + indent}}
	} else if after < 0 {
		return []Edit{{m.Start, m.Start, text + "," + f.space()}}
	}
	end, hasComma := f.pastComma(m)
	if !f.startsLine(m.Start) || !f.endsLine(end) || !hasComma && f.commaAfter(end) >= 0 {
		if f.Text[m.End-1] == ':' {
			// YAML would read a comma that touches the colon as part of the key.
			return []Edit{{m.End, m.End, " ," + f.space() + text}}
		}
		return []Edit{{m.End, m.End, "," + f.space() + text}}
	}
	end, text = f.lineEnd(end), "\n"+f.gap(in, after, v)+indent+text
	if hasComma {
		return []Edit{{end, end, text + ","}}
	}
	return []Edit{{m.End, m.End, ","}, {end, end, text}}
}

// pastComma returns the end of a member, with the comma that follows it on its line if there is one.
func (f *File) pastComma(m outline.Member) (end int, hasComma bool) {
	if at := f.skipSpaces(m.End); strings.HasPrefix(f.Text[at:], ",") {
		return at + 1, true
	}
	return m.End, false
}
