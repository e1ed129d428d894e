package editor

import "strings"

// block is a Markdown fence or a YAML block scalar that is open.
type block struct {
	indent int  // 0 outside a block, 1 inside a fence, and the minimum indentation inside a block scalar
	shell  bool // it is the value of a cmd field
}

// blockAfter returns the block that is open after a line, given the one that was open before it.
func blockAfter(language Language, open block, text string) block {
	body := strings.TrimLeft(text, " ")
	switch {
	case language == Markdown && (strings.HasPrefix(body, "```") || strings.HasPrefix(body, "~~~")):
		return block{indent: 1 - open.indent}
	case language != YAML, open.indent > 0 && withinScalar(open.indent, text):
		return open
	case !opensScalar(text):
		return block{}
	case strings.Contains(text, ": "):
		body = strings.TrimLeft(body, "- ")
	}
	return block{len(text) - len(body) + 1, strings.HasPrefix(body, "cmd:")}
}

func withinScalar(indent int, text string) bool {
	n := len(indentation(text))
	return n >= indent || n == len(text)
}

func opensScalar(text string) bool {
	if !isContent(text) {
		return false
	}
	text, _, _ = strings.Cut(text, " #")
	text = strings.TrimRight(text, " +-123456789")
	if !strings.HasSuffix(text, " |") && !strings.HasSuffix(text, " >") {
		return false
	}
	text = strings.TrimRight(text[:len(text)-1], " ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, " -") || text == "-"
}
