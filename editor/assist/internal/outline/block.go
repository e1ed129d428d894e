package outline

import "strings"

const maxDepth = 100

type reader struct {
	text    string
	at      int
	depth   int
	anchors map[string]*Value
}

// Read outlines a text whose lines end in line feeds.
func Read(text string) *Value {
	r := &reader{text: text, anchors: map[string]*Value{}}
	for r.skip(); r.peek(0) == '%'; r.skip() { // A directive, such as %YAML 1.1.
		r.at = r.lineEnd()
	}
	if strings.HasPrefix(text[r.at:], "---") {
		r.at += len("---")
	}
	for _, marker := range []string{"\n...", "\n---"} {
		if i := strings.Index(r.text[r.at:], marker); i >= 0 && isBlank(r.peek(i+len(marker))) {
			r.text = r.text[:r.at+i+1] // The first document ends here.
		}
	}
	return r.block(-1, false)
}

func (r *reader) peek(ahead int) byte {
	if r.at+ahead >= len(r.text) {
		return '\n'
	}
	return r.text[r.at+ahead]
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func (r *reader) done() bool   { return r.at >= len(r.text) }
func (r *reader) column() int  { return r.at - strings.LastIndexByte(r.text[:r.at], '\n') - 1 }
func (r *reader) isDash() bool { return r.peek(0) == '-' && isBlank(r.peek(1)) }

func (r *reader) lineEnd() int {
	line, _, _ := strings.Cut(r.text[r.at:], "\n")
	return r.at + len(line)
}

// skip skips white space and comments, and reports whether it reached a new line.
func (r *reader) skip() (crossed bool) {
	for !r.done() && (isBlank(r.peek(0)) || r.peek(0) == '#') {
		crossed = crossed || r.peek(0) == '\n'
		if r.peek(0) == '#' {
			r.at = r.lineEnd()
		} else {
			r.at++
		}
	}
	return crossed
}

// withAnchor reads a value with read, after its anchor or tag if it has one.
func (r *reader) withAnchor(read func() *Value) *Value {
	from := r.at
	if r.depth >= maxDepth {
		r.at = len(r.text)
		return &Value{Start: from, End: from}
	}
	r.depth++
	defer func() { r.depth-- }()
	for r.peek(0) == ' ' || r.peek(0) == '\t' {
		r.at++
	}
	sign := r.peek(0)
	if sign != '&' && sign != '!' {
		r.at = from
		return read()
	}
	name := r.name()
	v := r.withAnchor(read)
	if sign == '&' {
		r.anchors[name] = v
	}
	return v
}

// name reads the name after a &, ! or *.
func (r *reader) name() string {
	start := r.at + 1
	for r.at++; !isBlank(r.peek(0)) && !strings.ContainsRune(",]}", rune(r.peek(0))); {
		r.at++
	}
	return r.text[start:r.at]
}

// block reads the value that follows a key or a dash in the column parent.
func (r *reader) block(parent int, afterKey bool) *Value {
	return r.withAnchor(func() *Value {
		from := r.at
		crossed := r.skip()
		switch column := r.column(); {
		case r.done(), crossed && column <= parent && (column < parent || !afterKey || !r.isDash()):
			r.at = from
			return &Value{Start: from, End: from}
		case afterKey && !crossed:
		case r.atAnchoredValue():
			return r.block(parent, true)
		case r.isDash():
			return r.list(column)
		case r.isKey(), (crossed || parent < 0) && !r.atBracket() && !strings.ContainsRune(`"'|>*`, rune(r.peek(0))):
			return r.entries(column)
		}
		return r.inline(parent, false)
	})
}

func (r *reader) list(column int) *Value {
	v := &Value{Kind: List, Start: r.at}
	for !r.done() && r.column() >= column && r.isDash() {
		dash := r.at
		r.at++
		r.add(v, dash, Pair{Value: r.block(column, false)})
		v.End = r.at
		r.skip()
	}
	r.at = v.End
	return v
}

func (r *reader) entries(column int) *Value {
	v := &Value{Kind: Map, Start: r.at}
	for !r.done() && r.column() >= column {
		own := r.column()
		p := Pair{Key: r.scalar(len(r.text), ":")}
		if r.skipColon() {
			p.Value = r.block(own, true)
		} else {
			r.at = r.lineEnd()
		}
		r.add(v, p.Key.outerStart(), p)
		v.End = r.at
		r.skip()
	}
	r.at = v.End
	v.resolveMerges()
	return v
}

// add appends the item or entry that began at start and has just been read.
func (r *reader) add(in *Value, start int, p Pair) {
	m := Member{Pair: p, Start: start, ValueStart: r.at, End: r.at}
	if p.Value != nil {
		m.ValueStart = p.Value.outerStart()
	}
	if m.ValueStart < start { // The value is that of an earlier anchor.
		m.ValueStart = strings.LastIndexByte(r.text[:r.at], '*')
	}
	in.Members = append(in.Members, m)
	if p.Key == nil {
		in.Items = append(in.Items, p.Value)
	} else {
		in.Pairs = append(in.Pairs, p)
	}
}

// skipColon skips the colon after a key, and reports whether there was one.
func (r *reader) skipColon() bool {
	n := 0
	for r.peek(n) == ' ' || r.peek(n) == '\t' {
		n++
	}
	if r.peek(n) != ':' {
		return false
	}
	r.at += n + 1
	return true
}

// atAnchoredValue reports whether an anchor or a tag comes next, and belongs to a value and not to a key.
func (r *reader) atAnchoredValue() bool {
	if r.peek(0) != '&' && r.peek(0) != '!' {
		return false
	}
	ahead := *r
	ahead.name()
	return ahead.skip() || !ahead.isKey()
}

func (r *reader) isKey() bool {
	ahead := *r
	if ahead.atBracket() {
		return false
	}
	ahead.scalar(len(r.text), ":")
	return ahead.skipColon()
}
