package output

import (
	"errors"
	"io/fs"
	"os"
)

type jump int

const (
	noJump jump = iota
	toStart
	toEnd
	toMatch
)

// request is what the user wants to see.
type request struct {
	path          string
	width, height int
	jump          jump
	scroll        int     // rows to move, after the jump
	hold          bool    // new output must not move the text
	query         string  // in lower case
	match         textPos // the current match, if matched is true
	matched       bool
}

// rowPos identifies a screen row as one of the rows of the piece that starts at offset.
type rowPos struct {
	offset int64
	row    int
}

func (p rowPos) before(q rowPos) bool {
	return p.offset < q.offset || p.offset == q.offset && p.row < q.row
}

// viewport holds the scroll position in the file.
type viewport struct {
	top      rowPos
	scrolled bool
	file     fs.FileInfo
}

func (v *viewport) load(r request) frame {
	if r.jump == toStart || r.jump == toEnd {
		v.top, v.scrolled = rowPos{}, r.jump == toStart
	}
	if r.path == "" || r.width <= 0 || r.height <= 0 {
		return frame{}
	}
	rows, err := v.read(r)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return frame{loaded: true, errorText: "Cannot read the output: " + err.Error()}
	}
	return frame{loaded: true, rows: rows, match: r.match, scrolled: v.scrolled && len(rows) > 0}
}

func (v *viewport) read(r request) ([]row, error) {
	file, info, err := openLog(r.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if r.jump == noJump && (!os.SameFile(info, v.file) || info.Size() < v.file.Size()) {
		v.scrolled = false // The file was rewritten, so the old position is meaningless.
	}
	v.file = info

	l := layout{log: newLog(file, info.Size()), width: r.width}
	last := l.up(rowPos{offset: info.Size()}, r.height)
	if r.jump == toMatch {
		v.revealMatch(l, r, last)
	}
	switch {
	case !v.scrolled && !r.hold:
		v.top = l.up(last, -r.scroll)
	case r.scroll < 0:
		v.top = l.up(v.top, -r.scroll)
	default:
		v.top = l.down(v.top, r.scroll)
	}
	v.scrolled = v.top.before(last)
	if !v.scrolled {
		v.top = last
	}
	rows := l.screenful(v.top, r.height)
	frame{rows: rows}.markMatches(l.log, r)
	return rows, l.log.err
}

// revealMatch scrolls the current match to the middle of the pane, unless it is already visible.
func (v *viewport) revealMatch(l layout, r request, last rowPos) {
	if r.match.offset >= l.log.size {
		return
	}
	if !v.scrolled {
		v.top = last
	}
	at := rowPos{offset: r.match.offset}
	for i, cells := range l.rows(at.offset, l.log.pieceEnd(at.offset), &textStyle{}) {
		if len(cells) > 0 && !r.match.before(cells[0].at) {
			at.row = i
		}
	}
	// The last row does not count as visible, because the End hint is drawn over it.
	v.scrolled = true
	if at.before(v.top) || !at.before(l.down(v.top, r.height-1)) {
		v.top = l.up(at, (r.height-1)/2)
	}
}
