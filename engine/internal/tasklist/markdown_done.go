package tasklist

import "regexp"

// doneSigns are the ways in which people say that a task without a box is done.
type doneSigns struct{ title, heading *regexp.Regexp }

func newDoneSigns() doneSigns {
	const (
		tick = `[✅✓✔☑]\x{FE0F}?`
		word = `(?i:done|completed?|finished|fixed|resolved)`
		// A bare word counts only in capitals, since "Show when it is done" is an open task.
		mark = `(?:` + tick + `(?:[ *]*` + word + `)?|[(\[]` + word + `[)\]])`
		loud = `(?:DONE|COMPLETED|FIXED)`
	)
	return doneSigns{
		title:   regexp.MustCompile(`^[* ]*(?:` + mark + `|` + loud + `[*]*:)|(?:` + mark + `|[-–—:][ *]+` + loud + `)[* ]*$|^~~[^~]+~~$`),
		heading: regexp.MustCompile(`^\PL*(?i:(?:already|recently) )?` + word + `(?i: tasks| items| work)?\PL*$`),
	}
}

// sections reports for each line whether it stands under a heading such as "Completed".
func (d doneSigns) sections(lines []line) []bool {
	under := make([]bool, len(lines))
	level := 0 // that of the heading whose section the line is in, or 0
	for i, l := range lines {
		if l.level > 0 && l.level <= level {
			level = 0
		}
		if l.level > 0 && level == 0 && d.heading.MatchString(l.heading) {
			level = l.level
		}
		under[i] = level > 0
	}
	return under
}
