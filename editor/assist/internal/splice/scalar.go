package splice

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// scalar formats a text on one line. It uses quote if that is not zero, and otherwise quotes only where needed.
func (f *File) scalar(text string, flow bool, quote byte) string {
	needsEscapes := strings.ContainsFunc(text, isUnprintable)
	switch {
	case f.json || needsEscapes || quote == '"':
	case quote == 0 && isPlain(text, flow):
		return text
	case quote == '\'' || strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return doubleQuoted(text)
}

// isUnprintable reports whether a rune is one that YAML parsers refuse or take for white space.
func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || strings.ContainsRune("\u2028\u2029\uFEFF\uFFFE\uFFFF", r)
}

// isPlain reports whether any YAML parser reads a text without quotes as that same text.
func isPlain(text string, flow bool) bool {
	entry := "key: " + text
	if flow {
		entry = "{" + entry + "}"
	}
	var read struct{ Key yaml.Node }
	if flow && strings.ContainsAny(text, ",[]{}?") || strings.HasSuffix(text, ":") || yaml.Unmarshal([]byte(entry), &read) != nil {
		return false
	}
	return read.Key.Tag == "!!str" && read.Key.Style == 0 && read.Key.Value == text
}

// doubleQuoted uses only the escapes that YAML and JSON share.
func doubleQuoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		if i := strings.IndexRune("\"\\\n\t\r", r); i >= 0 {
			out.WriteString(`\` + `"\ntr`[i:i+1])
		} else if isUnprintable(r) {
			fmt.Fprintf(&out, `\u%04X`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// fitsBlock reports whether a block scalar can hold a text. One that ends in blank lines cannot be told from the
// blank lines after it, so it goes in quotes.
func fitsBlock(text string) bool {
	body := strings.TrimSuffix(text, "\n")
	return !isBlank(body[strings.LastIndexByte(body, '\n')+1:]) &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && isUnprintable(r) })
}

// blockScalar formats a text as a literal block, whose key is indented by outer and whose lines by inner.
func blockScalar(text, outer, inner string) (header, body string) {
	header = "|"
	if first := strings.TrimLeft(text, "\n")[0]; first == ' ' || first == '\t' {
		inner = inner[:min(len(inner), len(outer)+9)] // The header has room for one digit.
		header += strconv.Itoa(len(inner) - len(outer))
	}
	text, endsLine := strings.CutSuffix(text, "\n")
	if !endsLine {
		header += "-"
	}
	var lines strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		lines.WriteString("\n")
		if line != "" {
			lines.WriteString(inner + line)
		}
	}
	return header, lines.String()
}
