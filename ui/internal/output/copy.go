package output

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// maxCopy is the most text that one copy holds.
const maxCopy = 1 << 20

// Excerpt is a part of a log.
type Excerpt struct {
	path     string
	from, to spot
}

// Whole is all of the log.
func (v *View) Whole() Excerpt {
	v.mu.Lock()
	defer v.mu.Unlock()
	return Excerpt{path: v.asked.path, to: spot{offset: math.MaxInt64}}
}

// Chosen is what the mouse has selected, or else what is on the screen.
func (v *View) Chosen() Excerpt {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.selection.made {
		from, to := v.selection.bounds()
		return Excerpt{v.asked.path, from, to}
	}
	return Excerpt{v.asked.path, v.shown.start(), v.shown.end()}
}

// Text reads the excerpt from disk as plain text, with its lines unwrapped.
func (e Excerpt) Text(ctx context.Context) (string, error) {
	var text strings.Builder
	err := withLog(e.path, func(l *log) {
		for at := e.from.offset; at < l.size && at <= e.to.offset && text.Len() <= maxCopy && ctx.Err() == nil; {
			end := l.pieceEnd(at)
			piece := l.plain(at, end)
			if at == e.to.offset {
				piece = piece[:min(e.to.index, len(piece))]
			} else if !l.continued(end) && !l.redrawn(end) {
				piece += "\n"
			}
			if at == e.from.offset {
				piece = piece[min(e.from.index, len(piece)):]
			}
			text.WriteString(piece)
			at = end
		}
	})
	switch {
	case err != nil:
		return "", err
	case text.Len() > maxCopy:
		return "", fmt.Errorf("a copy holds at most %d MiB: select less, or take it from %s", maxCopy>>20, e.path)
	}
	return strings.ToValidUTF8(text.String(), "�"), ctx.Err()
}
