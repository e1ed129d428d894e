package dashboard

import (
	"os"
	"regexp"
	"sync"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// The terminal's own colours, since its background is unknown.
const (
	bold   = "1"
	faint  = "2"
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

var (
	markColours = map[string]string{"✓": green, "✗": red, "▶": cyan, "◆": yellow, "‖": yellow, "!": yellow, "■": bold}
	leadingMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^( ?)([✓✗▶◆‖!■]) `)
	})
)

func paint(style, text string) string {
	if os.Getenv("NO_COLOR") != "" || !term.IsTerminal(unix.Stdout) {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// paintMarks colours the mark that a line begins with.
func paintMarks(text string) string {
	return leadingMark().ReplaceAllStringFunc(text, func(lead string) string {
		m := leadingMark().FindStringSubmatch(lead)
		return m[1] + paint(markColours[m[2]], m[2]) + " "
	})
}
