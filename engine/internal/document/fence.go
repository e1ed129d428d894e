package document

import "strings"

// fence is a Markdown code fence. One that is not closed runs to the end of the text.
type fence struct {
	line     int // of its opening marker, from 1
	start    int // the offset of that marker's line
	end      int // the offset after its last line
	language string
	body     string
	closed   bool
}

// holdsJSON reports whether the fence is marked json, or is unmarked and holds an object or a list.
func (f fence) holdsJSON() bool {
	return f.language == "json" || f.language == "" && strings.IndexAny(strings.TrimSpace(f.body), "{[") == 0
}

// fences returns the code fences of a text whose lines end in LF or CRLF.
func fences(text string) []fence {
	var all []fence
	var code fenceTracker
	at, number, bodyStart := 0, 0, 0
	for line := range strings.Lines(text) {
		start, inside := at, code != ""
		at, number = at+len(line), number+1
		switch {
		case !code.isCodeLine(line):
		case !inside:
			language, _, _ := strings.Cut(strings.TrimSpace(strings.TrimLeft(line, " \t`~")), " ")
			all, bodyStart = append(all, fence{line: number, start: start, end: at, language: strings.ToLower(language)}), at
		case code == "":
			all[len(all)-1].end, all[len(all)-1].closed = at, true
		default:
			all[len(all)-1].end, all[len(all)-1].body = at, text[bodyStart:at]
		}
	}
	return all
}

// LastJSONFence returns the content of the last Markdown code fence that is marked json, or is unmarked and holds an object or a list.
func LastJSONFence(text string) (string, bool) {
	last, found := "", false
	for _, f := range fences(Normalize([]byte(text))) {
		if f.holdsJSON() {
			last, found = strings.TrimSpace(f.body), true
		}
	}
	return last, found
}
