package tasklist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// patterns are the expressions that take a Markdown task apart.
type patterns struct {
	taskHeading, numberedBox, bullet, id, parallel, anyBox, needs, neededID, rule *regexp.Regexp
}

func newPatterns() patterns {
	const (
		named = `(?i:task|iteration|story) #?\d+(?:\.\d+)*[a-z]?`
		coded = `(?:T|[A-Z]{1,8}-)\d+(?:\.\d+)*[a-z]?`
		id    = `(?:` + named + `|` + coded + `)\b`
	)
	return patterns{
		taskHeading: regexp.MustCompile(`^(?:\[[ xXP]\]|[^\pL\d])*(?:` + named + `|(?:T|T-|TASK-|US-)\d+)\b`),
		numberedBox: regexp.MustCompile(`^[ *\[]*T\d{3}\b[^.]`),
		bullet:      regexp.MustCompile(`^[ \t>]*` + bullet + `?`),
		id:          regexp.MustCompile(`^(?:\*\*|\[)?(` + id + `)(?:\]|:?\*\*)?[:.]?(?:$|\s+(?:[-–—]\s+)?)`),
		parallel:    regexp.MustCompile(`(?:^|\s)\[P\](?:\s|$)|^\[P\]`),
		anyBox:      regexp.MustCompile(`\[[ \x{A0}xX]*\]`),
		needs:       regexp.MustCompile(`\b(?i:needs|depends ?on|dependencies)\b([*: ]+)(` + id + `(?:(?:,|,? and| &) *` + id + `)*)`),
		neededID:    regexp.MustCompile(id),
		rule:        regexp.MustCompile(`\n\s*\n(?:---+|\*\*\*+)$`),
	}
}

// entries reads the task of each span, and gives it its stage.
func (p patterns) entries(lines []line, spans []span) []entry {
	marked := func(s span) bool { return p.parallel.MatchString(lines[s.first].text) }
	anyMarked := slices.ContainsFunc(spans, marked)
	signs := newDoneSigns()
	inDoneSection := signs.sections(lines)
	var entries []entry
	stage, previous := 0, span{}
	for _, s := range spans {
		e := p.entry(lines[s.first:s.end])
		if e.Text == "" {
			continue
		}
		if len(e.tick) == 0 { // An open box counts for more than any other sign.
			e.done = e.done || inDoneSection[s.first] || signs.title.MatchString(e.Title) || signs.title.MatchString(firstLine(e.Text))
		}
		newSection := slices.ContainsFunc(lines[previous.end:s.first], func(l line) bool { return l.level > 0 })
		alone := (anyMarked || lines[s.first].level > 0) && (!marked(s) || !marked(previous))
		if len(entries) > 0 && (newSection || alone) {
			stage++
		}
		e.line, e.Stage, previous = s.first+1, stage, s
		entries = append(entries, e)
	}
	return entries
}

// entry reads the lines of one task.
func (p patterns) entry(lines []line) entry {
	var e entry
	first, hasBox := lines[0], false
	for _, l := range lines {
		hasBox = hasBox || l.box != nil
		if l.box != nil && l.box.open {
			e.tick = append(e.tick, edit{l.start + l.box.from + 1, l.start + l.box.to - 1, "x"})
		}
	}
	head := cmp.Or(first.heading, first.text[len(p.bullet.FindString(first.text)):])
	e.done = hasBox && len(e.tick) == 0
	if first.box != nil {
		head, e.done = first.text[first.box.to:], !first.box.open
	}
	e.Text = p.rule.ReplaceAllString(strings.TrimSpace(strings.TrimSpace(head)+"\n"+dedent(first, lines[1:])), "")
	e.Sum = hash(p.anyBox.ReplaceAllString(e.Text, ""))
	e.Title = strings.TrimSpace(p.parallel.ReplaceAllString(firstLine(e.Text), " "))
	if m := p.id.FindStringSubmatch(e.Title); m != nil {
		title := e.Title[len(m[0]):]
		if strings.Count(m[0], "**") == 1 {
			title = strings.Replace(title, "**", "", 1)
		}
		e.ID, e.Title = m[1], cmp.Or(title, m[1])
	}
	for _, m := range p.needs.FindAllStringSubmatch(e.Text, -1) {
		for _, id := range p.neededID.FindAllString(m[2], -1) {
			e.needs = append(e.needs, need{name: id, inProse: !strings.Contains(m[1], ":")})
		}
	}
	return e
}

// dedent joins the lines below a task's first, without the margin that they share.
func dedent(first line, lines []line) string {
	_, rest := margin(first.text)
	quotes := strings.Count(first.text[:len(first.text)-len(rest)], ">")
	var texts []string
	shared, found := "", false
	for _, l := range lines {
		text := l.text
		for range quotes {
			text = strings.TrimPrefix(strings.TrimLeft(text, " \t"), ">")
		}
		texts = append(texts, text)
		if trimmed := strings.TrimLeft(text, " \t"); trimmed != "" && (!found || len(text)-len(trimmed) < len(shared)) {
			shared, found = text[:len(text)-len(trimmed)], true
		}
	}
	for i, text := range texts {
		texts[i] = strings.TrimPrefix(text, shared)
	}
	return strings.Join(texts, "\n")
}
