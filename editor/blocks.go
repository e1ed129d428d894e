package editor

import "strings"

// blockAfter returns the block that is open after a line, given the one that was open before it. The result is 0
// outside a block, 1 inside a Markdown fence, and the minimum indentation inside a YAML block scalar.
func blockAfter(language Language, open int, text string) int {
	body := strings.TrimLeft(text, " ")
	switch {
	case language == Markdown && (strings.HasPrefix(body, "```") || strings.HasPrefix(body, "~~~")):
		return 1 - open
	case language != YAML, open > 0 && withinScalar(open, text):
		return open
	case !opensScalar(text):
		return 0
	case strings.Contains(text, ": "):
		body = strings.TrimLeft(body, "- ")
	}
	return len(text) - len(body) + 1
}

func withinScalar(indent int, text string) bool {
	n := len(indentation(text))
	return n >= indent || n == len(text)
}

func opensScalar(text string) bool {
	if strings.HasPrefix(text, "#") {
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
