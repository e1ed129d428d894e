package tree

import (
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"
)

// syntaxProblem finds the place of a parser error. The line that the parser reports is often that of the
// enclosing block, so this searches for the shortest prefix of the file that gives the same error.
func (r *reader) syntaxProblem(err error) Problem {
	message, from := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, text, _ := strings.Cut(rest, ": ")
		from, _ = strconv.Atoi(number)
		message = text
	}
	last := len(r.src.lines)
	from = max(1, min(from, last))
	line := from + sort.Search(last-from, func(i int) bool {
		_, _, again := decodeDocuments(r.masked.runes[:r.src.lines[from+i]])
		return again != nil && again.Error() == err.Error()
	})
	for line > 1 && strings.TrimSpace(r.src.Line(line)) == "" {
		line--
	}
	if p, ok := r.colonProblem(line); ok {
		return p
	}
	if p, ok := r.bangProblem(line); ok {
		return p
	}
	text, at := r.src.Line(line), r.src.lineRange(line)
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	if strings.Contains(indent, "\t") {
		at.End = at.Start + len(indent)
		return Problem{Range: at, Message: "this line is indented with a tab", Suggestion: "indent with spaces"}
	}
	at.Start += len(indent)
	if strings.HasPrefix(text, "\uFEFF") {
		at.End = at.Start + 1
		return Problem{
			Range: at, Message: "this line begins with an invisible byte order mark, as where two files were joined",
			Suggestion: "remove it", Fix: "Remove the byte order mark",
		}
	}
	if strings.HasPrefix(text, "```") {
		return Problem{Range: at, Message: "this line is a Markdown fence, not YAML", Suggestion: "remove it, and the one at the other end"}
	}
	for _, near := range []int{line, max(line-1, 1)} {
		if before, _, found := strings.Cut(r.src.Line(near), "\u00a0"); found && (strings.HasSuffix(before, ":") || strings.TrimSpace(before) == "") {
			start := r.src.lines[near-1] + utf8.RuneCountInString(before)
			return Problem{Range: Range{start, start + 1}, Message: "this is a no-break space, which YAML does not count as a space", Suggestion: "type an ordinary space in its place"}
		}
	}
	return Problem{Range: at, Message: "this is not valid YAML: " + r.masked.unmask(message), Suggestion: syntaxSuggestion(message)}
}

func syntaxSuggestion(message string) string {
	switch {
	case strings.Contains(message, "end of stream"):
		return "close the quote"
	case strings.Contains(message, "escape"), strings.Contains(message, "hexdecimal"):
		return "double the backslash, or use single quotes"
	case strings.Contains(message, "expected ','"):
		return "close the bracket, separate entries with commas, and quote a value that holds , : ? [ ] { or }"
	case strings.Contains(message, "anchor"):
		return "declare the anchor with &name above its first use, or quote a value that starts with *"
	case strings.Contains(message, "expected ':'"):
		return "write the line as key: value"
	case strings.Contains(message, "cannot start any token"):
		return "quote a value that starts with @, % or `"
	}
	return "line it up with the keys beside it, and quote the whole of a value that starts with a quote or a bracket"
}

// colonProblem recognises a line such as `cmd: git commit -m "loop: auto"`.
func (r *reader) colonProblem(line int) (Problem, bool) {
	// After the key: a plain value up to its comment, where a # in quotes starts none.
	entry := regexp.MustCompile(`^( *(?:- +)*[\pL\d_.{}-]+: +)((?:\{\{|[^\s"'\[{|>&*!#])(?:"[^"]*"|'[^']*'|\S|\s+(?:"[^"]*"|'[^']*'|[^\s#]))*)`)
	m := entry.FindStringSubmatch(r.src.Line(line))
	if m == nil || !strings.Contains(m[2]+" ", ": ") {
		return Problem{}, false
	}
	start := r.src.lines[line-1] + utf8.RuneCountInString(m[1])
	at := Range{start, start + utf8.RuneCountInString(m[2])}
	if !strings.Contains(string(r.masked.runes[at.Start:at.End]), ":") {
		return Problem{}, false // already reported and hidden, so something else is wrong
	}
	return Problem{
		Range:       at,
		Fault:       ColonInValue,
		Message:     "a colon and a space in an unquoted value: YAML reads them as the start of another key",
		Suggestion:  "put the whole value in quotes",
		Fix:         quoteFix,
		Replacement: Quote(m[2]),
	}, true
}
