package outline

import "strings"

// atBracket reports whether a bracket or a brace comes next, other than a placeholder's.
func (r *reader) atBracket() bool { return r.peek(0) == '[' || r.peek(0) == '{' && r.peek(1) != '{' }

// inline reads a value that starts on the present line.
func (r *reader) inline(parent int, inFlow bool) *Value {
	start := r.at
	switch c := r.peek(0); {
	case r.atBracket():
		return r.flow(parent)
	case c == '*':
		if v := r.anchors[r.name()]; v != nil {
			return v
		}
		return &Value{Start: start, End: r.at}
	case inFlow:
		return r.scalar(parent, ":,]}")
	case c == '"' || c == '\'':
		return r.scalar(parent, "")
	case c == '|' || c == '>':
		r.at = r.lineEnd()
		start = r.at
		r.skipContinuation(parent, true)
	default:
		r.scalar(parent, "")
		r.skipContinuation(parent, false)
	}
	return &Value{Kind: Scalar, Start: start, End: r.at, Text: r.text[start:r.at]}
}

// skipContinuation skips the remaining lines of a multi-line value. Unless the value is a literal block, a key
// or a comment ends it.
func (r *reader) skipContinuation(parent int, literal bool) {
	for ahead := *r; ; r.at = ahead.at {
		for ahead.at = ahead.lineEnd(); !ahead.done() && isBlank(ahead.peek(0)); {
			ahead.at++
		}
		if ahead.done() || ahead.column() <= parent || !literal && (ahead.peek(0) == '#' || ahead.isKey()) {
			return
		}
		ahead.at = ahead.lineEnd()
	}
}

// scalar reads a quoted value, or a plain one up to a comment, the line's end or one of stops.
func (r *reader) scalar(parent int, stops string) *Value {
	if c := r.peek(0); c == '"' || c == '\'' {
		return r.quoted(parent, c)
	}
	start, open := r.at, 0
	for ; r.peek(0) != '\n' && (r.peek(0) != ' ' || r.peek(1) != '#'); r.at++ {
		if c := r.peek(0); c == '{' {
			open++
		} else if c == '}' && open > 0 && (r.peek(1) == '}' || r.text[r.at-1] == '}') {
			open--
		} else if strings.IndexByte(stops, c) >= 0 && (c != ':' || isBlank(r.peek(1))) {
			break
		}
	}
	text := strings.TrimRight(r.text[start:r.at], " \t")
	r.at = start + len(text)
	return &Value{Kind: Scalar, Start: start, End: r.at, Text: text}
}

// quoted reads a quoted value. If the quote is never closed, the value ends with its first line.
func (r *reader) quoted(parent int, quote byte) *Value {
	v := &Value{Kind: Scalar, Quoted: true, Start: r.at + 1}
	ahead, wrapped := *r, false
	for ahead.at++; !ahead.done(); ahead.at++ {
		c := ahead.peek(0)
		if c == '\\' && quote == '"' || quote == '\'' && c == quote && ahead.peek(1) == c {
			ahead.at++
			continue
		}
		if c == quote && (!wrapped || strings.IndexByte(" \n,]}", ahead.peek(1)) >= 0) {
			v.End, v.Text, r.at = ahead.at, r.text[v.Start:ahead.at], ahead.at+1
			return v
		}
		wrapped = wrapped || c == '\n'
		if c == quote || c == '\n' && ahead.dedents(parent) {
			break
		}
	}
	r.at = r.lineEnd()
	v.End, v.Text = r.at, r.text[v.Start:r.at]
	return v
}

// dedents reports whether the next text is on a later line, and no deeper than parent.
func (r *reader) dedents(parent int) bool {
	ahead := *r
	return ahead.skip() && ahead.column() <= parent && ahead.peek(0) != '}' && ahead.peek(0) != ']' || ahead.done()
}

func (r *reader) flow(parent int) *Value {
	v := &Value{Kind: List, Flow: true, Start: r.at}
	if r.peek(0) == '{' {
		v.Kind = Map
	}
	for r.at++; !r.dedents(parent); {
		r.skip()
		before := r.at
		if c := r.peek(0); c == '}' || c == ']' {
			if c == '}' == (v.Kind == Map) || c == ']' {
				r.at++
			}
			break
		} else if c != ',' && c != ':' {
			r.flowEntry(v, parent)
		}
		r.at = max(r.at, before+1)
	}
	v.End = r.at
	v.resolveMerges()
	return v
}

func (r *reader) flowEntry(in *Value, parent int) {
	value := func() *Value {
		from := r.at
		if !r.dedents(parent) {
			if crossed := r.skip(); strings.IndexByte(",]}", r.peek(0)) < 0 && (!crossed || !r.isKey()) {
				return r.inline(parent, true)
			}
		}
		r.at = from
		return &Value{Start: from, End: from}
	}
	if in.Kind == List {
		in.Items = append(in.Items, r.withAnchor(value))
		return
	}
	p := Pair{Key: r.scalar(len(r.text), ":,]}")}
	if r.skipColon() {
		p.Value = r.withAnchor(value)
	}
	in.Pairs = append(in.Pairs, p)
}
