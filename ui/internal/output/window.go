package output

import (
	"errors"
	"io/fs"
	"os"
)

type jump int

const (
	stay jump = iota
	toStart
	toEnd
	toMatch
)

// request is what the user wants to see.
type request struct {
	path          string
	width, height int
	jump          jump
	scroll        int    // rows to move, after the jump
	hold          bool   // new output must not move the text
	query         string // folded
	match         spot   // the current one, if matched
	matched       bool
}

// position is a row of the piece that starts at offset.
type position struct {
	offset int64
	row    int
}

func (p position) before(q position) bool {
	return p.offset < q.offset || p.offset == q.offset && p.row < q.row
}

// window remembers where in the file the user is.
type window struct {
	top      position
	scrolled bool
	file     fs.FileInfo
}

func (w *window) load(r request) frame {
	if r.jump == toStart || r.jump == toEnd {
		w.top, w.scrolled = position{}, r.jump == toStart
	}
	if r.path == "" || r.width <= 0 || r.height <= 0 {
		return frame{}
	}
	rows, err := w.read(r)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return frame{loaded: true, problem: "Cannot read the output: " + err.Error()}
	}
	return frame{loaded: true, rows: rows, match: r.match, scrolled: w.scrolled && len(rows) > 0}
}

func (w *window) read(r request) ([]row, error) {
	file, info, err := openLog(r.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if r.jump == stay && (!os.SameFile(info, w.file) || info.Size() < w.file.Size()) {
		w.scrolled = false // the old place means nothing in a file that was written anew
	}
	w.file = info

	l := layout{log: newLog(file, info.Size()), width: r.width}
	last := l.up(position{offset: info.Size()}, r.height)
	if r.jump == toMatch {
		w.reveal(l, r, last)
	}
	switch {
	case !w.scrolled && !r.hold:
		w.top = l.up(last, -r.scroll)
	case r.scroll < 0:
		w.top = l.up(w.top, -r.scroll)
	default:
		w.top = l.down(w.top, r.scroll)
	}
	w.scrolled = w.top.before(last)
	if !w.scrolled {
		w.top = last
	}
	rows := l.screenful(w.top, r.height)
	frame{rows: rows}.mark(l.log, r)
	return rows, l.log.err
}

// reveal puts the current match in the middle of the pane, unless it shows already.
func (w *window) reveal(l layout, r request, last position) {
	if r.match.offset >= l.log.size {
		return
	}
	if !w.scrolled {
		w.top = last
	}
	at := position{offset: r.match.offset}
	for i, cells := range l.rows(at.offset, l.log.pieceEnd(at.offset), &pen{}) {
		if len(cells) > 0 && !r.match.before(cells[0].at) {
			at.row = i
		}
	}
	// The last row is no place for it: the hint that there is more stands there.
	w.scrolled = true
	if at.before(w.top) || !at.before(l.down(w.top, r.height-1)) {
		w.top = l.up(at, (r.height-1)/2)
	}
}
