package report

import (
	"regexp"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// longestLine is how many characters of a title, a reason or a warning are shown.
const longestLine = 240

// oneLine returns text as one line of limited length that cannot steer a terminal.
func oneLine(text string) string {
	return clip(strings.Join(strings.Fields(machine.Visible(text)), " "), longestLine)
}

func clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

var (
	// markup matches what Markdown, or a site that shows it, would act on inside a line. That includes mentions, issues and links.
	markup = lazyPattern("[\\\\`*\\[\\]<>|~&@#]|\\$($|[^0-9])|(^|[^\\pL\\pN])_|_($|[^\\pL\\pN])|://|(?i:www\\.)|:[\\w+-]+:")
	// blockStart matches a word that would begin a list or a rule at the start of a line.
	blockStart = lazyPattern(`^([-+=]+|[0-9]+[.)])$`)
)

// lazyPattern compiles a pattern when it is first used, so that it costs nothing at the start of the program.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// inline returns someone's text as one line of Markdown that shows just that text.
// Words with markup become code spans, which read better in a terminal than backslashes do.
func inline(text string) string {
	var parts, quoted []string
	flush := func() {
		if len(quoted) > 0 {
			parts, quoted = append(parts, span(strings.Join(quoted, " "))), nil
		}
	}
	for i, word := range strings.Fields(oneLine(text)) {
		if markup().MatchString(word) || i == 0 && blockStart().MatchString(word) {
			quoted = append(quoted, word)
		} else {
			flush()
			parts = append(parts, word)
		}
	}
	flush()
	return strings.Join(parts, " ")
}

var lineEnds = strings.NewReplacer("\r", `\r`, "\n", `\n`)

// span returns a name, a path or a command as a code span. It is never cut.
func span(text string) string {
	text = lineEnds.Replace(machine.Visible(text))
	if strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	ticks := backticks(text, 1)
	return ticks + text + ticks
}

// fenced returns text as a code block that nothing in the text can close.
func fenced(language, text string) string {
	text = strings.Trim(strings.ReplaceAll(machine.Visible(text), "\r\n", "\n"), "\n")
	ticks := backticks(text, 3)
	return ticks + language + "\n" + text + "\n" + ticks
}

// backticks returns a row of at least that many backticks, which is longer than any in text.
func backticks(text string, least int) string {
	ticks := strings.Repeat("`", least)
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}

// excerpt returns the first lines of a text, and says how many more there are.
func excerpt(text string, most int) string {
	const widest = 600
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	shown := lines[:min(len(lines), most)]
	for i, line := range shown {
		shown[i] = clip(line, widest)
	}
	text = strings.Join(shown, "\n")
	if len(lines) > most {
		text += "\n… " + plural(len(lines)-most, "more line")
	}
	return text
}
