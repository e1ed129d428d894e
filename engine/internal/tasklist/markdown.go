package tasklist

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// span is the lines of one task.
type span struct{ first, end int }

// markdownEntries reads the task headings of a text, or else its boxes, or else its list items.
func markdownEntries(text string) ([]entry, error) {
	lines, err := markdownLines(text)
	if err != nil {
		return nil, err
	}
	p := newPatterns()
	hasBox := func(l line) bool { return l.box != nil }
	anyBox := slices.ContainsFunc(lines, hasBox)
	spans := p.taskHeadings(lines)
	if anyBox && !slices.ContainsFunc(spans, func(s span) bool { return slices.ContainsFunc(lines[s.first:s.end], hasBox) }) {
		spans = outermost(lines, hasBox)
		if err := checkIndented(lines, spans); err != nil {
			return nil, err
		}
	}
	if len(spans) == 0 {
		if err := checkTables(lines); err != nil {
			return nil, err
		}
		spans = outermost(lines, func(l line) bool { return l.item && !l.hidden })
	}
	if len(spans) == 0 {
		return unlistedEntries(text, lines)
	}
	if len(spans) > maxTasks {
		return nil, tooManyTasks()
	}
	return p.entries(lines, spans), nil
}

// taskHeadings returns the sections with headings such as "Task 3: …". Where boxes have ids such as T001, headings only group them.
func (p patterns) taskHeadings(lines []line) []span {
	if slices.ContainsFunc(lines, func(l line) bool { return l.box != nil && l.level == 0 && p.numberedBox.MatchString(l.text[l.box.to:]) }) {
		return nil
	}
	var spans []span
	for i := 0; i < len(lines); i++ {
		if lines[i].level == 0 || !p.taskHeading.MatchString(lines[i].heading) {
			continue
		}
		end := sectionEnd(lines, i)
		// A title such as "# Task 12: Search" may stand above the tasks.
		if !slices.ContainsFunc(lines[i+1:end], func(l line) bool { return lines[i].level == 1 && p.taskHeading.MatchString(l.heading) }) {
			spans, i = append(spans, span{i, end}), end-1
		}
	}
	return spans
}

func sectionEnd(lines []line, heading int) int {
	end := heading + 1
	for end < len(lines) && (lines[end].level == 0 || lines[end].level > lines[heading].level) {
		end++
	}
	return end
}

// outermost returns the lines that begin a task, each with all that is indented under it.
func outermost(lines []line, begins func(line) bool) []span {
	var spans []span
	for i := 0; i < len(lines); i++ {
		if !begins(lines[i]) {
			continue
		}
		column, rest := margin(lines[i].text)
		end := i + 1
		if strings.HasPrefix(rest, "#") {
			end = sectionEnd(lines, i)
		}
		for next := end; next < len(lines); next++ {
			l := lines[next]
			indent, text := margin(l.text)
			quoted := strings.Count(l.text[:len(l.text)-len(text)], ">") > strings.Count(lines[i].text[:len(lines[i].text)-len(rest)], ">")
			inside := indent >= column+2 && (!quoted || strings.Index(l.text, ">") >= column+2)
			if text != "" && !inside && (!l.follows || begins(l) || strings.HasPrefix(text, "</")) {
				break
			} else if text != "" {
				end = next + 1
			}
		}
		spans, i = append(spans, span{i, end}), end-1
	}
	return spans
}

// checkIndented refuses an open box that Markdown shows as code, if there are ordinary ones too. It may be a task or a sample.
func checkIndented(lines []line, spans []span) error {
	i := slices.IndexFunc(spans, func(s span) bool { return lines[s.first].code && lines[s.first].box.open })
	if i >= 0 && slices.ContainsFunc(spans, func(s span) bool { return !lines[s.first].code }) {
		return fmt.Errorf("line %d has a box that is indented so far that Markdown shows it as code; indent it less, or put it in a code fence if it is no task", spans[i].first+1)
	}
	return nil
}

// checkTables refuses a text that keeps its boxes in a table. Its list items would be notes, and not the tasks.
func checkTables(lines []line) error {
	boxInCell := regexp.MustCompile(`\|\s*(?:- )?\[[ xX]\](?:\s|\||$)`)
	i := slices.IndexFunc(lines, func(l line) bool { return !l.hidden && !l.code && boxInCell.MatchString(l.text) })
	if i >= 0 {
		return fmt.Errorf(`line %d has a box in a table, and tables are not read; begin the line of each task with "- [ ] "`, i+1)
	}
	return nil
}

// unlistedEntries reads Markdown that has no list. Headings alone hold no task, and bare lines that are not sentences are a plain list.
func unlistedEntries(text string, lines []line) ([]entry, error) {
	if !slices.ContainsFunc(lines, func(l line) bool { return l.level == 0 && !l.hidden && strings.TrimSpace(l.text) != "" }) {
		return nil, nil
	}
	prose := regexp.MustCompile("(?m)[.,:;!?。](?: *$| +\\p{Lu})|^ *[|<>`]")
	if prose.MatchString(text) || slices.ContainsFunc(lines, func(l line) bool { return l.level > 0 || l.hidden }) {
		return nil, errors.New(`it is Markdown with no task boxes and no list; begin the line of each task with "- [ ] "`)
	}
	return lineEntries(text)
}
