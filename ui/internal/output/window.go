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
	if w.scrolled = w.top.before(last); !w.scrolled {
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
	if w.scrolled = true; at.before(w.top) || !at.before(l.down(w.top, r.height-1)) {
		w.top = l.up(at, (r.height-1)/2)
	}
}

// layout moves through a log by rows of one width.
type layout struct {
	log   *log
	width int
}

func (l layout) rows(start, end int64, p *pen) []row {
	if l.log.redrawn(end) {
		return nil
	}
	return wrap(cells(decode(l.log.read(start, end), p), start), l.width)
}

func (l layout) up(p position, rows int) position {
	p.row -= max(rows, 0)
	for p.row < 0 && p.offset > 0 && l.log.err == nil {
		start := l.log.pieceStart(p.offset)
		p = position{start, p.row + len(l.rows(start, p.offset, &pen{}))}
	}
	p.row = max(p.row, 0)
	return p
}

func (l layout) down(p position, rows int) position {
	p.row += rows
	for p.offset < l.log.size && l.log.err == nil {
		end := l.log.pieceEnd(p.offset)
		count := len(l.rows(p.offset, end, &pen{}))
		if p.row < count {
			break
		}
		if rows == 0 && count > 0 {
			// The pane has grown wider: stay within the same line.
			return position{p.offset, count - 1}
		}
		p = position{end, p.row - count}
	}
	return p
}

func (l layout) screenful(top position, height int) []row {
	// A colour may have been set above the screen. Looking back one block keeps the cost flat.
	var p pen
	decode(l.log.read(max(top.offset-blockSize, 0), top.offset), &p)
	var rows []row
	for at, skip := top.offset, top.row; at < l.log.size && len(rows) < height && l.log.err == nil; skip = 0 {
		end := l.log.pieceEnd(at)
		more := l.rows(at, end, &p)
		if last := len(more) - 1; last >= 0 {
			closing := cell{at: spot{offset: at}}
			if n := len(more[last]); n > 0 {
				closing.at = more[last][n-1].end()
			}
			more[last] = append(more[last], closing)
		}
		rows, at = append(rows, more[min(skip, len(more)):]...), end
	}
	return rows[:min(len(rows), height)]
}
