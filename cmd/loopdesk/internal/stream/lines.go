package stream

import (
	"fmt"
	"io"
)

// lines lets the printer's own lines begin at the margin after output that did not end one.
type lines struct {
	to      io.Writer
	midLine bool
}

func (l *lines) Write(p []byte) (int, error) {
	if len(p) > 0 {
		l.midLine = p[len(p)-1] != '\n'
	}
	return l.to.Write(p)
}

func (l *lines) say(text string) {
	if l.midLine {
		text = "\n" + text
	}
	fmt.Fprintln(l, text)
}
