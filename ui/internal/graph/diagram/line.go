package diagram

import (
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// line writes words into one row from both ends.
type line struct {
	put         Put
	x, y, right int // the free cells are from x up to right
}

func (l *line) room() int { return l.right - l.x }

// add writes as much of a text as fits, after some spaces.
func (l *line) add(spaces int, text string, ink Ink) {
	if room := l.room() - spaces; text != "" && room >= min(paint.Width(text), minFact) {
		text = paint.Truncate(text, room)
		l.put(l.x, l.y, strings.Repeat(" ", spaces), Ink{Role: themes.Text})
		l.put(l.x+spaces, l.y, text, ink)
		l.x += spaces + paint.Width(text)
	}
}

// addRight writes as many facts of a list as fit in room at the right end.
func (l *line) addRight(text string, room int, ink Ink) {
	text = fitParts(text, factSeparator, min(room, l.room()-1))
	if text != "" {
		l.right -= paint.Width(text)
		l.put(l.right, l.y, text, ink)
		l.right--
	}
}

// addWords writes as many whole words as fit with spare cells left over.
func (l *line) addWords(text string, spare int, ink Ink) {
	words := fitParts(text, " ", l.room()-1-spare)
	if words == "" && l.room()-1-spare >= minFact {
		words = paint.Truncate(text, l.room()-1-spare)
	}
	l.add(1, words, ink)
}

// fitParts leaves out the last parts of a text until it fits.
func fitParts(text, separator string, width int) string {
	for text != "" && paint.Width(text) > width {
		text = text[:max(strings.LastIndex(text, separator), 0)]
	}
	return paint.Clean(text)
}
