package output

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// maxCopyBytes is the most text that can be copied at once.
const maxCopyBytes = 1 << 20

// Excerpt is a part of a log.
type Excerpt struct {
	path     string
	from, to textPos
}

// All returns an excerpt of the whole log.
func (v *View) All() Excerpt {
	v.mu.Lock()
	defer v.mu.Unlock()
	return Excerpt{path: v.request.path, to: textPos{offset: math.MaxInt64}}
}

// SelectedOrVisible returns the selected text or, if nothing is selected, the text on the screen.
func (v *View) SelectedOrVisible() Excerpt {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.selection.active {
		from, to := v.selection.bounds()
		return Excerpt{v.request.path, from, to}
	}
	return Excerpt{v.request.path, v.shown.start(), v.shown.end()}
}

// Text reads the excerpt from disk as plain text, with its lines unwrapped.
func (e Excerpt) Text(ctx context.Context) (string, error) {
	var text strings.Builder
	err := withLog(e.path, func(l *log) {
		for at := e.from.offset; at < l.size && at <= e.to.offset && text.Len() <= maxCopyBytes && ctx.Err() == nil; {
			end := l.pieceEnd(at)
			piece := l.plainText(at, end)
			if at == e.to.offset {
				piece = piece[:min(e.to.index, len(piece))]
			} else if !l.lineContinues(end) && !l.overwritten(end) {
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
	case text.Len() > maxCopyBytes:
		return "", fmt.Errorf("cannot copy more than %d MiB: select less, or open %s", maxCopyBytes>>20, e.path)
	}
	return strings.ToValidUTF8(text.String(), "�"), ctx.Err()
}
