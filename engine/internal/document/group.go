package document

import "strings"

const (
	sectionMark  = " § "
	otherHeading = "other"
)

// Group puts lines of the form "FILE § SECTION: TEXT" under one heading for each
// section, in order of first mention, and the rest under "other:".
func Group(lines []string) []string {
	return group(lines, func(line string) (string, string, bool) {
		file, rest, _ := strings.Cut(line, sectionMark)
		section, text, ok := strings.Cut(rest, ": ")
		return file + sectionMark + section, text, ok
	})
}

// GroupByPrefix is like Group, but takes whatever comes before a line's first ": " as its heading, as Iterward does.
func GroupByPrefix(lines []string) []string {
	return group(lines, func(line string) (string, string, bool) { return strings.Cut(line, ": ") })
}

func group(lines []string, split func(line string) (heading, text string, ok bool)) []string {
	var order, rest []string
	items := map[string][]string{}
	add := func(heading, text string) {
		if items[heading] == nil {
			order = append(order, heading)
		}
		items[heading] = append(items[heading], "  - "+Indent(text, "    "))
	}
	for _, line := range lines {
		if heading, text, ok := split(line); ok {
			add(heading, text)
		} else {
			rest = append(rest, line)
		}
	}
	for _, line := range rest {
		add(otherHeading, line)
	}
	var grouped []string
	for _, heading := range order {
		grouped = append(append(grouped, Indent(heading, "  ")+":"), items[heading]...)
	}
	return grouped
}

// Indent puts a margin before every line of a text but the first, whichever kind of line end it has.
func Indent(text, margin string) string {
	const lineEnds = "\n\r\u2028\u2029"
	if !strings.ContainsAny(text, lineEnds) {
		return text
	}
	pairs := []string{"\r\n", "\r\n" + margin}
	for _, end := range lineEnds {
		pairs = append(pairs, string(end), string(end)+margin)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
