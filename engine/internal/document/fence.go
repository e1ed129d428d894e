package document

import "strings"

// LastJSONFence returns the content of the last Markdown code fence that is marked json, or is unmarked and holds an object or a list.
func LastJSONFence(text string) (string, bool) {
	var last, body strings.Builder
	var info string
	inside, found := false, false
	for line := range strings.Lines(text) {
		mark, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		mark = strings.TrimSpace(strings.TrimLeft(mark, "`"))
		switch {
		case fence && !inside:
			inside, info = true, strings.ToLower(mark)
			body.Reset()
		case fence && mark == "":
			inside = false
			if start := strings.TrimSpace(body.String()); info == "json" || info == "" && strings.IndexAny(start, "{[") == 0 {
				last.Reset()
				last.WriteString(start)
				found = true
			}
		case inside:
			body.WriteString(line)
		}
	}
	return last.String(), found
}
