package assist

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
)

// textRules are for text that is not valid YAML or JSON.
func textRules() []rule {
	return []rule{
		{"syntax", `indented with a tab`, indentWithSpaces},
		{"syntax", `Markdown fence`, func(f finding, _ []string) []repair {
			return rewriting("Remove the Markdown fences", f.doc.eachMatch("(?m)^(?:```|~~~).*\n?", func(string) string { return "" })...)
		}},
		{"syntax unknown-field bad-name", `no-break space|\\u00a0`, func(f finding, _ []string) []repair {
			// Only those before a value are replaced: one inside a text may be meant.
			edits := f.doc.eachMatch(`(?m)^[ \x{a0}-]*(?:[\w-]+:[ \x{a0}]+)?`, func(lead string) string { return strings.ReplaceAll(lead, "\u00a0", " ") })
			const title = "Use ordinary spaces"
			return append(rewriting(title, edits...), rewriting(title, splice.Edit{Start: f.start, End: f.end, Text: " "})...)
		}},
		{"syntax", `no comma after the last entry`, func(f finding, _ []string) []repair {
			return rewriting("Remove the comma", splice.Edit{Start: f.start, End: f.end})
		}},
		{"syntax", `JSON has no comments`, removeComment},
		{"syntax", `double the backslash`, func(f finding, _ []string) []repair {
			at := max(strings.LastIndexByte(f.doc.text[:f.end], '\\'), 0)
			return rewriting("Double the backslash", splice.Edit{Start: at, End: at, Text: `\`})
		}},
		{"syntax", `not valid YAML`, quoteRestOfLine},
		{"syntax", `not valid YAML`, lineUp},
		{"bad-encoding", `\| remove it`, func(f finding, _ []string) []repair {
			return rewriting("Remove the character", splice.Edit{Start: f.start, End: f.end})
		}},
		{"second-document", ``, func(f finding, _ []string) []repair {
			return rewriting("Remove the ---", splice.Edit{Start: f.start, End: min(f.end+1, len(f.doc.text))})
		}},
		{"duplicate-key", ``, removeDuplicateKey},
	}
}

// eachMatch returns the edits that put replace's result in place of each match of a pattern.
func (s source) eachMatch(pattern string, replace func(string) string) (edits []splice.Edit) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringIndex(s.text, -1) {
		if text := replace(s.text[m[0]:m[1]]); text != s.text[m[0]:m[1]] {
			edits = append(edits, splice.Edit{Start: m[0], End: m[1], Text: text})
		}
	}
	return edits
}

// indentWithSpaces leaves a tab that follows spaces alone, since that may be the text of a script or a makefile.
func indentWithSpaces(f finding, _ []string) (repairs []repair) {
	for _, width := range []int{2, 4} {
		edits := f.doc.eachMatch(`(?m)^\t+`, func(tabs string) string { return strings.Repeat(" ", width*len(tabs)) })
		repairs = append(repairs, rewriting(fmt.Sprintf("Indent with %d spaces for each tab", width), edits...)...)
	}
	return repairs
}

// lineUp is for a key whose indentation is that of no key above it. It offers those of the keys that it could stand beside.
func lineUp(f finding, _ []string) (repairs []repair) {
	keyPattern := regexp.MustCompile(`^( *)([\w-]+):(?: |$)`)
	keyOn := func(line int) []string {
		_, text := f.doc.splitLine(f.doc.lines[line-1])
		return keyPattern.FindStringSubmatch(text)
	}
	line := min(f.Span.Start.Line, len(f.doc.lines))
	own, deepest := keyOn(line), len(f.doc.text)
	for above := line - 1; own != nil && above > 0 && deepest > len(own[1]); above-- {
		key := keyOn(above)
		if key == nil || len(key[1]) >= deepest {
			continue
		}
		deepest = len(key[1])
		if key[1] == own[1] {
			return nil
		}
		start := f.doc.lines[line-1]
		repairs = append(repairs, rewriting("Line it up with "+key[2], splice.Edit{Start: start, End: start + len(own[1]), Text: key[1]})...)
	}
	return repairs
}

func removeComment(f finding, _ []string) []repair {
	before, _ := f.doc.splitLine(f.start)
	comment := regexp.MustCompile(`^(?:/\*(?s:.*?)\*/|.*)`).FindString(f.doc.text[f.start:])
	edit := splice.Edit{Start: f.start - len(before) + len(strings.TrimRight(before, " \t")), End: f.start + len(comment)}
	if strings.TrimSpace(before) == "" && strings.HasPrefix(f.doc.text[edit.End:], "\n") {
		edit.End++
	}
	return rewriting("Remove the comment", edit)
}

// quoteRestOfLine quotes a value that begins with a character which means something to YAML, as "$tool" --fix
// does. The YAML reader places some of these mistakes on an earlier line, so the first such value from there on is taken.
func quoteRestOfLine(f finding, _ []string) (repairs []repair) {
	pattern := regexp.MustCompile("(?m)^ *(?:- +)?[\\w-]+: +([@`%].*?|\\*[^\\w\\s].*?|\\[ .* \\] +[^#\\s].*?|\"[^\"\\\\\n]*\" +[^#\\s].*?)(?: +# .*| *)$")
	from := f.doc.lines[max(f.Span.Start.Line-2, 0)]
	if m := pattern.FindStringSubmatchIndex(f.doc.text[from:]); m != nil {
		start, end := from+m[2], from+m[3]
		quoted := "'" + strings.ReplaceAll(f.doc.text[start:end], "'", "''") + "'"
		return rewriting("Quote the value", splice.Edit{Start: start, End: end, Text: quoted})
	}
	return nil
}

func removeDuplicateKey(f finding, _ []string) (repairs []repair) {
	drop := func(which string, m member) {
		if m.Key != nil {
			repairs = append(repairs, one("Remove the "+which+" "+m.name(), func(g *graphEdit) { g.RemoveMember(m.path, m.index) })...)
		}
	}
	drop("second", f.member)
	for _, first := range f.Notes {
		drop("first", f.doc.memberAt(first.Span))
	}
	return repairs
}
