package condition

import (
	"slices"
	"strings"
	"unicode"
)

// Name is a dotted name, such as nodes.sign-off.json.ok or nodes["sign-off"].json.items[0].
type Name struct {
	Range
	Words []Word
	// Optional is set if the condition provides for a missing value: the name has a ?. in or after it,
	// stands before ??, or is compared with nil.
	Optional bool
}

// Word is one part of a name, without dots, brackets or quotes.
type Word struct {
	Range
	Text string
}

// scan finds the names, and masks them. The library's own lexer would take a hyphen in a name for a minus.
func (c *Condition) scan(roots []string) *Problem {
	masked := slices.Clone(c.text)
	for i := 0; i < len(c.text); {
		switch r := c.text[i]; {
		case r == '"' || r == '\'' || r == '`':
			end := c.stringEnd(i)
			if p := c.checkQuotedBraces(Range{i, end}, roots); p != nil {
				return p
			}
			i = end
		case c.has(i, "//"):
			i = c.after(i, "\n")
		case c.has(i, "/*"):
			i = c.after(i+len("/*"), "*/")
		case c.has(i, "{{"):
			return c.bracesProblem(Range{i, c.after(i, "}}")})
		case isWordRune(r):
			root := c.word(i, isWordRune)
			isMember := i > 0 && (c.text[i-1] == '#' || c.text[i-1] == '.' && !c.has(i-2, ".."))
			i = root.End
			if !isMember && slices.Contains(roots, root.Text) {
				name := c.name(root)
				copy(masked[name.Start:], slices.Repeat([]rune{'_'}, name.End-name.Start))
				c.Names, i = append(c.Names, name), name.End
			}
		default:
			i++
		}
	}
	c.masked = string(masked)
	return nil
}

// name reads the name that begins with root.
func (c *Condition) name(root Word) Name {
	name := Name{Range: root.Range, Words: []Word{root}}
	for {
		at := name.End
		if c.has(at, "?.") {
			name.Optional = true
			at++
		}
		w, end := c.member(at)
		if end == 0 {
			return name
		}
		name.Words, name.End = append(name.Words, w), end
	}
}

// member reads .key, ["key"] or [0], and returns the key and the end. The end is zero if there is none of those.
func (c *Condition) member(at int) (Word, int) {
	if c.has(at, ".[") && c.text[at-1] == '?' {
		at++
	}
	switch {
	case c.has(at, "."):
		if w := c.word(at+1, func(r rune) bool { return isWordRune(r) || r == '-' }); w.Text != "" {
			return w, w.End
		}
	case c.has(at, `["`), c.has(at, `['`):
		quote := c.text[at+1]
		if w := c.word(at+2, func(r rune) bool { return r != quote && r != '\\' && r != '\n' }); c.has(w.End, string(quote)+"]") {
			return w, w.End + 2
		}
	case c.has(at, "["):
		if w := c.word(at+1, unicode.IsDigit); w.Text != "" && c.has(w.End, "]") {
			return w, w.End + 1
		}
	}
	return Word{}, 0
}

func isWordRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// word reads the runes from start on that belong to it.
func (c *Condition) word(start int, belongs func(rune) bool) Word {
	at := Range{start, start}
	for at.End < len(c.text) && belongs(c.text[at.End]) {
		at.End++
	}
	return Word{at, c.Slice(at)}
}

// has reports whether the text has those ASCII characters at an offset.
func (c *Condition) has(at int, want string) bool {
	return at >= 0 && at+len(want) <= len(c.text) && c.Slice(Range{at, at + len(want)}) == want
}

// after returns the offset after the next closer, or the end of the text.
func (c *Condition) after(at int, closer string) int {
	for at < len(c.text) && !c.has(at, closer) {
		at++
	}
	return min(at+len(closer), len(c.text))
}

// stringEnd returns the offset after the string that begins at start.
func (c *Condition) stringEnd(start int) int {
	quote := c.text[start]
	for i := start + 1; i < len(c.text); i++ {
		if c.text[i] == quote {
			return i + 1
		} else if c.text[i] == '\\' && quote != '`' {
			i++
		}
	}
	return len(c.text)
}

// checkQuotedBraces refuses a placeholder in a string, where it would be compared letter by letter.
func (c *Condition) checkQuotedBraces(quoted Range, roots []string) *Problem {
	for i := quoted.Start; i < quoted.End; i++ {
		if !c.has(i, "{{") {
			continue
		}
		padding := c.word(i, func(r rune) bool { return r == '{' || r == ' ' })
		if at := (Range{i, c.after(i, "}}")}); at.End < quoted.End && slices.Contains(roots, c.word(padding.End, isWordRune).Text) {
			p := c.bracesProblem(at)
			if at == (Range{quoted.Start + 1, quoted.End - 1}) {
				p.Range = quoted
			} else {
				p.Cure, p.Replacement = "write the name without braces outside the quotes, and join the parts with +", ""
			}
			return p
		}
	}
	return nil
}

func (c *Condition) bracesProblem(at Range) *Problem {
	if c.has(at.Start, "{{{") && c.has(at.End, "}") {
		at.End++
	}
	name, optional := strings.CutSuffix(strings.Trim(c.Slice(at), "{ }"), "?")
	if optional {
		name = "(" + name + " ?? '')"
	}
	p := &Problem{Range: at, Message: "a condition takes no {{…}}", Cure: "write the name as it is: " + name}
	if c.has(at.End-2, "}}") && !optional {
		p.Replacement = name
	}
	return p
}
