package outline

import "strings"

const deepest = 100

type reader struct {
	text    string
	at      int
	depth   int
	anchors map[string]*Value
}

// Read outlines a text whose lines end in line feeds.
func Read(text string) *Value {
	r := &reader{text: text, anchors: map[string]*Value{}}
	r.skip()
	if strings.HasPrefix(text[r.at:], "---") {
		r.at += len("---")
	}
	return r.block(-1, false)
}

func (r *reader) peek(ahead int) byte {
	if r.at+ahead >= len(r.text) {
		return '\n'
	}
	return r.text[r.at+ahead]
}

func blank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func (r *reader) done() bool   { return r.at >= len(r.text) }
func (r *reader) column() int  { return r.at - strings.LastIndexByte(r.text[:r.at], '\n') - 1 }
func (r *reader) isDash() bool { return r.peek(0) == '-' && blank(r.peek(1)) }

func (r *reader) lineEnd() int {
	line, _, _ := strings.Cut(r.text[r.at:], "\n")
	return r.at + len(line)
}

// skip passes blanks and comments, and reports whether it came to a new line.
func (r *reader) skip() (crossed bool) {
	for !r.done() && (blank(r.peek(0)) || r.peek(0) == '#') {
		crossed = crossed || r.peek(0) == '\n'
		if r.peek(0) == '#' {
			r.at = r.lineEnd()
		} else {
			r.at++
		}
	}
	return crossed
}

// anchored reads a value with read, after its anchor or tag if it has one.
func (r *reader) anchored(read func() *Value) *Value {
	from := r.at
	if r.depth >= deepest {
		r.at = len(r.text)
		return &Value{Start: from, End: from}
	}
	r.depth++
	defer func() { r.depth-- }()
	for r.peek(0) == ' ' {
		r.at++
	}
	if sign := r.peek(0); sign != '&' && sign != '!' {
		r.at = from
		return read()
	}
	name := r.name()
	v := r.anchored(read)
	r.anchors[name] = v
	return v
}

// name reads a sign and the name that follows it.
func (r *reader) name() string {
	start := r.at + 1
	for r.at++; !blank(r.peek(0)) && !strings.ContainsRune(",]}", rune(r.peek(0))); {
		r.at++
	}
	return r.text[start:r.at]
}

// block reads the value that follows a key or a dash in the column parent.
func (r *reader) block(parent int, afterKey bool) *Value {
	return r.anchored(func() *Value {
		from := r.at
		crossed := r.skip()
		switch column := r.column(); {
		case r.done(), crossed && column <= parent && (column < parent || !afterKey || !r.isDash()):
			r.at = from
			return &Value{Start: from, End: from}
		case afterKey && !crossed:
		case r.isDash():
			return r.list(column)
		case r.isKey(), (crossed || parent < 0) && !r.opens() && !strings.ContainsRune(`"'|>*`, rune(r.peek(0))):
			return r.entries(column)
		}
		return r.inline(parent, false)
	})
}

func (r *reader) list(column int) *Value {
	v := &Value{Kind: List, Start: r.at}
	for !r.done() && r.column() >= column && r.isDash() {
		r.at++
		v.Items = append(v.Items, r.block(column, false))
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
		if r.colon() {
			p.Value = r.block(own, true)
		} else {
			r.at = r.lineEnd()
		}
		v.Pairs, v.End = append(v.Pairs, p), r.at
		r.skip()
	}
	r.at = v.End
	v.settle()
	return v
}

// colon passes the colon after a key, if it is there.
func (r *reader) colon() bool {
	n := 0
	for r.peek(n) == ' ' {
		n++
	}
	if r.peek(n) != ':' {
		return false
	}
	r.at += n + 1
	return true
}

func (r *reader) isKey() bool {
	ahead := *r
	if ahead.opens() {
		return false
	}
	ahead.scalar(len(r.text), ":")
	return ahead.colon()
}
