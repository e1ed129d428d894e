package document

import "strings"

const sectionMark = " § "

// Group puts lines of the form "FILE § SECTION: TEXT" under one heading for each
// section, in order of first mention, and the rest under "other:".
func Group(lines []string) []string {
	var order, other []string
	items := map[string][]string{}
	for _, line := range lines {
		file, rest, _ := strings.Cut(line, sectionMark)
		section, text, ok := strings.Cut(rest, ": ")
		if !ok {
			other = append(other, "  - "+line)
			continue
		}
		heading := file + sectionMark + section + ":"
		if items[heading] == nil {
			order = append(order, heading)
		}
		items[heading] = append(items[heading], "  - "+text)
	}
	var grouped []string
	for _, heading := range order {
		grouped = append(append(grouped, heading), items[heading]...)
	}
	if len(other) > 0 {
		grouped = append(append(grouped, "other:"), other...)
	}
	return grouped
}
