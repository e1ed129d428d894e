package dashboard

import (
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// fitToTerminal cuts a line at the margin. Left to itself, a terminal that does not wrap would put the line's last
// character in its last column, and so garble the word there.
func fitToTerminal(line string) string {
	if !term.IsTerminal(unix.Stdout) {
		return line
	}
	width, _ := size()
	return cut(line, width)
}

// cut ends a line that is wider than width with an ellipsis. The only escape sequences in the line are those for colours.
func cut(line string, width int) string {
	const tabStop = 8
	column, kept := 0, 0
	for rest := line; rest != ""; {
		if strings.HasPrefix(rest, "\x1b") {
			_, rest, _ = strings.Cut(rest, "m")
			continue
		}
		cluster, after, cells, _ := uniseg.FirstGraphemeClusterInString(rest, -1)
		if cluster == "\t" {
			cells = tabStop - column%tabStop
		}
		column, rest = column+cells, after
		if column > width {
			return line[:kept] + "…"
		}
		if column < width {
			kept = len(line) - len(rest)
		}
	}
	return line
}
