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
			v.Aliased = true
			return v
		}
		return &Value{Start: start, End: r.at}
	case inFlow:
		return r.flowScalar(parent)
	case c == '"' || c == '\'':
		return r.scalar(parent, "")
	case c == '|' || c == '>':
		return r.blockScalar(parent)
	default:
		r.scalar(parent, "")
		r.skipContinuation(parent, "")
	}
	return &Value{Kind: Scalar, Start: start, End: r.at, Text: r.text[start:r.at]}
}

// flowScalar reads a scalar inside brackets.
func (r *reader) flowScalar(parent int) *Value {
	const stops = ":,]}"
	v := r.scalar(parent, stops)
	if !v.Quoted && v.Text != "" {
		r.skipContinuation(parent, stops)
		v.End, v.Text = r.at, r.text[v.Start:r.at]
	}
	return v
}

// skipContinuation skips the remaining lines of a plain value. A key, a comment or one of stops ends it.
func (r *reader) skipContinuation(parent int, stops string) {
	for ahead := *r; ; r.at = ahead.at {
		for !ahead.done() && isBlank(ahead.peek(0)) {
			ahead.at++
		}
		if ahead.done() || !strings.Contains(r.text[r.at:ahead.at], "\n") || ahead.column() <= parent || ahead.peek(0) == '#' {
			return
		}
		line := ahead.plain(stops + ":")
		if line.Text == "" || ahead.skipColon() {
			return
		}
	}
}

// blockScalar reads a value that begins with | or >. Its first line or a digit in its header says how deep its lines
// are indented, and a line that is indented less is not part of it.
func (r *reader) blockScalar(parent int) *Value {
	v := &Value{Kind: Scalar, Header: r.text[r.at:r.lineEnd()], Indent: max(parent, 0)}
	r.at = r.lineEnd()
	v.Start = r.at
	indicators, depth := strings.Fields(v.Header)[0], 0
	if i := strings.IndexAny(indicators, "123456789"); i >= 0 {
		depth = v.Indent + int(indicators[i]-'0')
	}
	for ahead := *r; ahead.at+1 < len(r.text); {
		ahead.at++
		line := r.text[ahead.at:ahead.lineEnd()]
		ahead.at += len(line)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if indent == len(line) && (depth == 0 || indent <= depth) {
			if strings.Contains(indicators, "+") && !ahead.done() {
				r.at = ahead.at
			}
			continue
		}
		// A line of text that is indented too little is a slip in typing, and still belongs to the value.
		if indent <= parent || indent < depth && line[indent] == '#' {
			break
		}
		if depth == 0 {
			depth = indent
		}
		r.at = ahead.at
	}
	v.End, v.Text = r.at, r.text[v.Start:r.at]
	return v
}

// scalar reads a quoted value, or a plain one up to a comment, the line's end or one of stops.
func (r *reader) scalar(parent int, stops string) *Value {
	if c := r.peek(0); c == '"' || c == '\'' {
		return r.quoted(parent, c)
	}
	return r.plain(stops)
}

func (r *reader) plain(stops string) *Value {
	start, open := r.at, 0
	for ; r.peek(0) != '\n' && (!isBlank(r.peek(0)) || r.peek(1) != '#'); r.at++ {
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
		if c == quote && (!wrapped || strings.IndexByte(" \t\n,]}", ahead.peek(1)) >= 0) {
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
		start := r.at
		r.add(in, start, Pair{Value: r.withAnchor(value)})
		return
	}
	p := Pair{Key: r.scalar(len(r.text), ":,]}")}
	if ahead := *r; p.Key.Quoted && ahead.skip() && ahead.peek(0) == ':' {
		r.at = ahead.at // JSON allows a line break before the colon.
	}
	if r.skipColon() {
		p.Value = r.withAnchor(value)
	}
	r.add(in, p.Key.outerStart(), p)
}
